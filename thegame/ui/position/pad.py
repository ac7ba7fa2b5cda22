"""The grid on which a draw, or a partner's card, is entered."""

from collections.abc import Iterator

from thegame.engine.following import may_be_stuck
from thegame.engine.notation import Record
from thegame.engine.rules import CARDS, PILES
from thegame.language import Translator
from thegame.language.tracking import pile_name
from thegame.language.variants import deadlines
from thegame.ui.board.blocks import Block, Box, Button, Text
from thegame.ui.board.card_grid import CardGrid, cells_of
from thegame.ui.position.state import unseen_cards


def drawing(say: Translator, record: Record, drawn: tuple[int, ...]) -> Iterator[Block]:
    count = record.view.to_draw
    prompt = say.plural("Tap the {n} card that you drew.", "Tap the {n} cards that you drew.", count)
    yield Box([Text(prompt), _grid(say, record, prompt, drawn)], "tapped")
    done = Button(say("Done {chosen}/{count}", chosen=len(drawn), count=count), "draw", primary=len(drawn) == count)
    yield Box([Button(say("Cancel"), "undo"), done], "dock")


def partners_turn(say: Translator, record: Record, card: int | None) -> Iterator[Block]:
    view = record.view
    if card is None:
        prompt = say("Player {seat} is to move. Tap the card that they play.", seat=view.mover)
    else:
        prompt = say("On which pile does player {seat} play {card}?", seat=view.mover, card=card)
    piles = [Button(f"{pile_name(pile)}\n{view.tops[pile]}", "lay", pile.letter) for pile in PILES]
    yield from (Text(words, "warn") for words in deadlines(say, view))
    yield Box([Text(prompt), Box(piles, "brushes"), _grid(say, record, prompt, (card,) if card else ())], "tapped")
    undo = Button(say("Undo"), "undo", enabled=bool(record.seen), key="U")
    stuck = [Button(say("They are stuck"), "stuck")] if may_be_stuck(view, record.guessing) else []
    end = Button(say("End their turn"), "end-turn", primary=not (view.owed or view.due), enabled=not view.owed, key="E")
    yield Box([undo, *stuck, end], "dock")


def _grid(say: Translator, record: Record, prompt: str, chosen: tuple[int, ...]) -> CardGrid:
    view, unseen = record.view, unseen_cards(record)
    cells = cells_of(say, view.tops, view.hand, set(CARDS).difference(unseen), pressed=chosen, enabled=unseen)
    return CardGrid(prompt, "tap", cells)
