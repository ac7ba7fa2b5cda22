"""What the pad shows: the editor, a draw, or a partner's turn."""

from typing import Any, TypeAlias

from thegame.engine.errors import GameError
from thegame.engine.following import cards_to_draw
from thegame.engine.notation import Record
from thegame.engine.rules import CARDS, MOST_PLAYERS, PILES, RULE_SETS, START_TOPS
from thegame.language import Translator
from thegame.language.names import rules_name
from thegame.language.tracking import pile_name
from thegame.ui.card_grid import cells_of
from thegame.ui.position.desk import Desk, brush_in_use, unseen_cards
from thegame.ui.position.entries import TOPS, Entries, entries_at_fault

Json: TypeAlias = dict[str, Any]


def form(say: Translator, desk: Desk) -> Json | None:
    """None while the table itself takes the input."""
    if desk.entries is not None:
        return _editor(say, desk, desk.entries)
    if desk.record is None or desk.record.view.outcome:
        return None
    if desk.drawn is not None:
        return _draw(say, desk, desk.record, desk.drawn)
    return None if desk.record.view.mover == 1 else _partners_turn(say, desk, desk.record)


def _button(label: str, action: str, *, css: str = "", note: object = "", **rest: object) -> Json:
    return {"label": label, "action": action, "css": css, "note": str(note), "enabled": True, **rest}


def _notice(say: Translator, desk: Desk, otherwise: str = "") -> Json:
    refused = desk.error is not None and not desk.sheet
    return {"text": say.error(desk.error) if refused and desk.error else otherwise, "error": refused}


def _editor(say: Translator, desk: Desk, entries: Entries) -> Json:
    brush = brush_in_use(desk, entries)
    tops = [next(iter(entries.cards(letter)), None) for letter in TOPS]
    hand, gone = entries.cards("hand"), () if entries.guessing else entries.cards("gone")
    brushes = [(pile.letter, pile_name(pile), tops[pile] or START_TOPS[pile]) for pile in PILES]
    brushes.append(("hand", say("Hand"), len(hand)))
    if not entries.guessing:
        brushes.append(("gone", say("Played"), len({*gone, *filter(None, tops)})))
    prompts = {
        "hand": say("Tap the cards in your hand."),
        "gone": say("Tap the cards that have been played."),
    } | {pile.letter: say("Tap the top card of pile {pile}.", pile=pile) for pile in PILES}
    leaving = [_button(say("Cancel"), "cancel")] if desk.record else []
    return {
        "kind": "editor",
        "prompt": prompts[brush],
        "tools": [
            _button(label, "brush", css=name, note=note, value=name, pressed=name == brush)
            for name, label, note in brushes
        ],
        "cells": cells_of(say, tops, hand, gone, pressed=entries.cards(brush)),
        "fields": _fields(say, entries, entries_at_fault(desk.error) if desk.error else ()),
        "more": say("Mid-turn, or the deck is empty"),
        "notice": _notice(say, desk, _summary(say, entries, desk.record)),
        "actions": [*leaving, _button(say("Clear all"), "clear"), _button(say("Get advice"), "study", css="primary")],
    }


def _summary(say: Translator, entries: Entries, before: Record | None) -> str:
    if before and before.seen:
        return say("Changing the position starts a new record. To keep the turns so far, cancel and save them first.")
    try:
        deck_size = entries.position().deck_size
    except GameError:
        return ""
    if entries.guessing:
        return say("The coach will guess which cards have been played.")
    return say.plural("That leaves {n} card in the deck.", "That leaves {n} cards in the deck.", deck_size)


def _fields(say: Translator, entries: Entries, at_fault: tuple[str, ...]) -> list[Json]:
    def field(name: str, label: str, span: int = 4, shown: bool = True, **rest: object) -> Json:
        text = getattr(entries, name)
        return {
            "name": name,
            "label": label,
            "text": text,
            "span": span,
            "shown": shown,
            "bad": name in at_fault,
        } | rest

    seats = range(1, MOST_PLAYERS + 1)
    team = entries.players != "1"
    memories = [("cards", say("I know which they are")), ("deck", say("I only know the deck's size"))]
    movers = [(seat, say("You") if seat == 1 else say("Player {seat}", seat=seat)) for seat in seats]
    return [
        field("players", say("Players"), 1, options=[(seat, seat) for seat in seats]),
        field("rules", say("Rules"), 3, options=[(name, rules_name(say, name)) for name in RULE_SETS]),
        *(field(pile.letter, pile_name(pile), 1, hint=START_TOPS[pile], digits=True) for pile in PILES),
        field("hand", say("Your hand"), hint="9 22 39 42 63 77 84"),
        field("memory", say("The cards played so far"), options=memories),
        field("gone", say("Played cards; the tops go without saying"), shown=not entries.guessing, hint="2–7, 10, 95"),
        field("deck", say("Cards in the deck"), shown=entries.guessing, digits=True),
        field("mover", say("Who is to move"), 2, shown=team, options=movers, more=True),
        field("played", say("Played in this turn"), 2, hint=0, digits=True, more=True),
        field("others", say("Sizes of the other hands, in playing order"), shown=team, hint=say("all full"), more=True),
    ]


def _entering(say: Translator, desk: Desk, record: Record, chosen: tuple[int, ...]) -> Json:
    view, unseen = record.view, unseen_cards(record)
    gone = set(CARDS).difference(unseen)
    return {
        "cells": cells_of(say, view.tops, view.hand, gone, pressed=chosen, enabled=unseen),
        "fields": [],
        "notice": _notice(say, desk),
    }


def _draw(say: Translator, desk: Desk, record: Record, drawn: tuple[int, ...]) -> Json:
    count = cards_to_draw(record.view)
    done = say("Done {chosen}/{count}", chosen=len(drawn), count=count)
    return _entering(say, desk, record, drawn) | {
        "kind": "draw",
        "prompt": say.plural("Tap the {n} card that you drew.", "Tap the {n} cards that you drew.", count),
        "tools": [],
        "actions": [_button(say("Cancel"), "undo"), _button(done, "draw", css="primary", enabled=len(drawn) == count)],
    }


def _partners_turn(say: Translator, desk: Desk, record: Record) -> Json:
    view, card = record.view, desk.selected
    if card is None:
        prompt = say("Player {seat} is to move. Tap the card that they play.", seat=view.mover)
    else:
        prompt = say("On which pile does player {seat} play {card}?", seat=view.mover, card=card)
    return _entering(say, desk, record, () if card is None else (card,)) | {
        "kind": "partner",
        "prompt": prompt,
        "tools": [
            _button(pile_name(pile), "lay", css=pile.letter, note=top, pile=pile.letter) | {"enabled": card is not None}
            for pile, top in zip(PILES, view.tops, strict=True)
        ],
        "actions": [
            _button(say("Undo"), "undo", enabled=bool(record.seen)),
            _button(say("End their turn"), "end-turn", css="primary", enabled=not view.owed),
        ],
    }
