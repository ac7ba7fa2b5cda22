"""Small things for a notebook's page: notes, columns, plurals, and a grid on which to pick cards."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from html import escape
from typing import Final

import marimo as mo
from babel import Locale

from thegame.engine.view import View
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Button, CardGrid, Row, cells_of
from thegame.ui.browser import Event
from thegame.ui.loop import OutsideChange, Page, PageElement, State
from thegame.ui.visit import Visit

_NOTHING: Final = "<span></span>"
"""Stands in for what is absent: marimo would draw every widget after a missing element anew."""


def note(visit: Visit, markdown: str) -> mo.Html | None:
    """Words for whoever reads the notebook in `marimo edit`. The tutor's page leaves them out."""
    return mo.md(markdown) if visit.editing else None


def bullets(sentences: Sequence[str]) -> mo.Html | None:
    """A list of plain sentences, which may hold players' names; None if there are none."""
    items = "".join(f"<li>{escape(sentence)}</li>" for sentence in sentences)
    return mo.Html(f'<div class="tg-prose"><ul>{items}</ul></div>') if items else None


def columns(*stacks: object, side: bool = False) -> mo.Html:
    """Things side by side, or one under the other on a narrow screen. A list is a column, and None is left out.

    With `side`, the last column is as narrow as the panel beside the card table.
    """
    drawn = (
        "".join(_NOTHING if part is None else f"<div>{mo.as_html(part).text}</div>" for part in parts)
        for parts in (stack if isinstance(stack, list) else [stack] for stack in stacks)
    )
    inner = "".join(f'<div class="tg-column">{column}</div>' for column in drawn)
    return mo.Html(f'<div class="tg-columns{" side" * side}">{inner}</div>')


_RUSSIAN = Locale("ru").plural_form


def plural(n: float, *forms: str) -> str:
    """The word that follows `n`: of two English forms (card, cards), or three Russian ones (карта, карты, карт)."""
    if len(forms) == 2:
        return forms[n != 1]
    if len(forms) != 3:
        raise ValueError(f"plural takes two English forms or three Russian ones, not {len(forms)}")
    return forms[{"one": 0, "many": 2}.get(_RUSSIAN(n), 1)]


@dataclass(frozen=True)
class Picks(State):
    view: View | None = None
    cards: frozenset[int] = frozenset()


class PickerPage(Page[Picks]):
    def arrive(self, blank: State) -> Picks:
        return Picks()

    def update(self, state: Picks, event: Event) -> Picks:
        if event.action == "pick" and state.view and event.card in state.view.unseen:
            return replace(state, cards=state.cards ^ {event.card})
        return replace(state, cards=frozenset()) if event.action == "clear" else state

    def informed(self, state: Picks, news: object) -> Picks:
        view = news if isinstance(news, View) else None
        # The gaps in one person's choice would show the next person a part of that hand.
        same_seat = view and state.view and view.seat == state.view.seat
        return replace(state, view=view, cards=state.cards if same_seat else frozenset())

    def scene(self, state: Picks) -> Scene:
        say, view = self.visit.say, state.view
        if view is None:
            return Scene(None)
        cells = cells_of(say, view.tops, view.hand, view.gone, pressed=state.cards, enabled=view.unseen)
        clear = Button(say("Clear the choice"), "clear", enabled=bool(state.cards))
        return Scene(None, panel=[CardGrid(say("Pick cards"), "pick", cells), Row([clear])])

    def read_by_cells(self, state: Picks) -> object:
        return state.cards


class CardPicker(PageElement[Picks]):
    """Make it in one cell, and ask `among` in another, which then runs again at every pick."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(PickerPage(visit))

    def among(self, view: View | None) -> tuple[int, ...]:
        """Show a view's cards, and return the picked ones that are still unseen. Another seat starts with none."""
        if view != self._state.view:
            self._loop.feed(OutsideChange(view))
        return tuple(card for card in view.unseen if card in self._state.cards) if view else ()
