"""A grid on which to pick unseen cards."""

from dataclasses import dataclass, replace

from thegame.engine.view import View
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Button, Row
from thegame.ui.board.card_grid import CardGrid, cells_of
from thegame.ui.browser import Event
from thegame.ui.loop import Live, News, Page, State
from thegame.ui.visit import Visit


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

    def followed(self, state: Picks) -> object:
        return state.cards


class CardPicker(Live[Picks]):
    """Make it in one cell, and ask `among` in another, which then runs again at every pick."""

    def __init__(self, visit: Visit) -> None:
        super().__init__(PickerPage(visit))

    def among(self, view: View | None) -> tuple[int, ...]:
        """Show a view's cards, and return the picked ones that are still unseen. Another seat starts with none."""
        if view != self._state.view:
            self._loop.feed(News(view))
        return tuple(card for card in view.unseen if card in self._state.cards) if view else ()
