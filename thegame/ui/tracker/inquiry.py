"""What the visitor asks about the unseen cards, and the answer. Pure: no widget is involved."""

from dataclasses import dataclass, replace
from typing import Any, Final, NamedTuple

from thegame.charts.chances import card_chances
from thegame.charts.drawing import Drawing
from thegame.engine.errors import phrase
from thegame.engine.rules import CARDS, PILES, Pile
from thegame.engine.view import View
from thegame.language import Translator
from thegame.language.tracking import pile_name, runs
from thegame.odds.clues import LikelyDeals, clues, likely_deals
from thegame.odds.questions import close_cards, closed_off, gentlest_play
from thegame.odds.whereabouts import whereabouts
from thegame.ui.card_grid import Cell, cells_of

MOST_DRAWS: Final = 20
PICKED: Final = "picked"
MODES: Final = {
    "ignore": phrase("Ignore requests"),
    "requests": phrase("Count requests"),
    "silence": phrase("Count requests and silence"),
}


class Question(NamedTuple):
    """A ready-made question. Its `key` stays the same while the pile, and so the cards, change."""

    key: str
    pile: Pile
    cards: tuple[int, ...]
    heading: str


@dataclass(frozen=True, slots=True)
class Inquiry:
    """`asked` is a question's key, `PICKED`, or empty for whichever question matters most."""

    asked: str = ""
    picked: frozenset[int] = frozenset()
    draws: int = 4
    mode: str = "ignore"

    def update(self, message: dict[str, Any]) -> "Inquiry":
        """The inquiry after a message from the browser; the same one if the message makes no sense."""
        match message:
            case {"ask": str(key)}:
                return replace(self, asked="" if key == self.asked else key[:20])
            case {"pick": int(card)} if card in CARDS:
                return replace(self, asked=PICKED, picked=self.picked ^ {card})
            case {"clear": True}:
                return replace(self, picked=frozenset())
            case {"draws": int(draws)} if 1 <= draws <= MOST_DRAWS:
                return replace(self, draws=draws)
            case {"mode": str(mode)} if mode in MODES:
                return replace(self, mode=mode)
        return self


def answer(
    say: Translator, view: View, inquiry: Inquiry, selected: int | None = None
) -> tuple[dict[str, Any], Drawing | None]:
    """The panel to draw, and its chart."""
    may_heed = bool(view.partners) and view.rules.requests
    silence = inquiry.mode == "silence"
    heeding = may_heed and inquiry.mode != "ignore" and bool(clues(view, silence))
    deals = likely_deals(view, silence) if heeding else None
    ready = _ready_questions(say, view)
    key, cards, heading = _question(say, view, inquiry, selected, ready)
    drawing = None
    if cards:
        estimate = deals.whereabouts(cards, inquiry.draws) if deals else None
        drawing = card_chances(say, view, inquiry.draws, whereabouts(view, cards, inquiry.draws), estimate)
    draws = min(inquiry.draws, view.deck_size)
    panel = {
        "title": say("Where are the unseen cards?"),
        "piles": [{"name": pile_name(pile), "rises": pile.rises} for pile in PILES],
        "kinds": [say("Backward card"), say("Close cards")],
        "questions": [_button(say, view, each, each.key == key, inquiry.draws, deals) for each in ready],
        "caption": _caption(say, view, key == PICKED, deals is not None),
        "pick": say("Pick cards"),
        "clear": say("Clear the choice"),
        "cells": _cells(say, view, cards, deals) if key == PICKED else None,
        "heading": heading,
        "draws": {"label": say("Your draws: {count}", count=draws), "value": draws}
        | {"most": min(MOST_DRAWS, view.deck_size)},
        "modes": {"label": say("Partners' requests"), "value": inquiry.mode}
        | {"options": {mode: say(name) for mode, name in MODES.items() if may_heed}},
        "method": _method(say, heeding, deals, silence),
    }
    return panel, drawing


def _ready_questions(say: Translator, view: View) -> list[Question]:
    backward, close = [], []
    for pile in PILES:
        card = pile.backward_card(view.tops[pile])
        heading = say("Where is {card}, the backward card of {pile}?", card=card, pile=pile)
        backward.append(Question(f"back-{pile.letter}", pile, () if card is None else (card,), heading))
        cards = close_cards(view, pile)
        heading = say("Close cards for {pile}: {cards}.", pile=pile, cards=runs(_unseen(view, cards)))
        close.append(Question(f"close-{pile.letter}", pile, cards, heading))
    return backward + close


def _unseen(view: View, cards: tuple[int, ...] | frozenset[int]) -> tuple[int, ...]:
    return tuple(card for card in view.unseen if card in cards)


def _question(
    say: Translator, view: View, inquiry: Inquiry, selected: int | None, ready: list[Question]
) -> tuple[str, tuple[int, ...], str]:
    """The key, the unseen cards and the heading of the question to answer."""

    def of_several(key: str, cards: tuple[int, ...], heading: str) -> tuple[str, tuple[int, ...], str]:
        asking = say("Where is at least one of them?") if len(cards) > 1 else say("Where is it?")
        return key, cards, heading if key.startswith("back") else f"{heading} {asking}"

    if inquiry.asked == PICKED:
        if cards := _unseen(view, inquiry.picked):
            return of_several(PICKED, cards, say("You picked {cards}.", cards=runs(cards)))
        return PICKED, (), say("Pick any unseen cards on the grid.")
    open_questions = [each for each in ready if _unseen(view, each.cards)]
    chosen = next((each for each in open_questions if each.key == inquiry.asked), None)
    play = gentlest_play(view, selected)
    if chosen is None and play and (cards := _unseen(view, closed_off(view, play))):
        heading = say("{card} on {pile} would pass unseen {cards}.", card=selected, pile=play.pile, cards=runs(cards))
        return of_several("passed", cards, heading)
    requested = {request.pile for request in view.requests if request.seat != view.seat}
    chosen = chosen or min(open_questions, key=lambda each: each.pile not in requested, default=None)
    if chosen is not None:
        return of_several(chosen.key, _unseen(view, chosen.cards), chosen.heading)
    return "", (), say("No pile is waiting for an unseen card.")


def _button(
    say: Translator, view: View, question: Question, pressed: bool, draws: int, deals: LikelyDeals | None
) -> dict[str, Any]:
    cards = _unseen(view, question.cards)
    if cards:
        found = deals.whereabouts(cards, draws) if deals else whereabouts(view, cards, draws)
        note = say.percent(float(found.partners if view.partners else found.drawn))
    elif question.cards:
        note = say("yours") if question.cards[0] in view.hand else say("played")
    else:
        note = ""
    shown = runs(cards or question.cards) or "—"
    return {"key": question.key, "cards": shown, "note": note, "open": bool(cards), "pressed": pressed}


def _cells(say: Translator, view: View, picked: tuple[int, ...], deals: LikelyDeals | None) -> list[Cell]:
    cells = cells_of(say, view.tops, view.hand, view.gone, pressed=picked, enabled=view.unseen)
    held = deals.held() if deals else {}
    for cell in cells:
        if cell["card"] in held:
            cell["level"] = round(held[cell["card"]], 2)
            cell["label"] += f". {say('With a partner')}: ≈ {say.percent(held[cell['card']])}"
    return cells


def _caption(say: Translator, view: View, picking: bool, shaded: bool) -> str:
    if picking:
        return say("The fuller a cell, the likelier that a partner holds the card") if shaded else ""
    return say("Chance that a partner holds one") if view.partners else say("Chance that one is among your next draws")


def _method(say: Translator, heeding: bool, deals: LikelyDeals | None, silence: bool) -> str:
    if not heeding:
        return say("Exact, if every order of the unseen cards is equally likely.")
    if deals is None:
        return say("No deal was found that explains these requests, so the chances ignore them.")
    margin = say.number(max(1, deals.margin * 100))
    rule = say(
        "It assumes that “keep off” means a way to rewind the pile or both close cards, and “careful” one close card."
    )
    quiet = say("Silence means neither.") if silence else ""
    return f"{say('An estimate, within about ±{margin} percentage points.', margin=margin)} {rule} {quiet}".strip()
