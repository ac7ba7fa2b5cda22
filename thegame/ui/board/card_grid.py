"""All 98 cards as a block of buttons."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from thegame.engine.rules import CARDS, Pile
from thegame.language import Translator
from thegame.ui.board.blocks import Block


@dataclass(frozen=True)
class Cell(Block):
    """`corner` is a pile's letter, and `level` fills the cell from 0 to 1."""

    card: int
    state: str
    label: str
    corner: str
    pressed: bool
    enabled: bool
    level: float


@dataclass(frozen=True)
class CardGrid(Block):
    """Sends `action` with the `card` that was pressed."""

    label: str
    action: str
    cells: Sequence[Cell]


def cells_of(
    say: Translator,
    tops: Sequence[int | None],
    hand: Collection[int],
    gone: Collection[int],
    *,
    pressed: Collection[int] = (),
    enabled: Collection[int] = CARDS,
    held: Mapping[int, float] | None = None,
) -> list[Cell]:
    """`held` is each card's estimated chance to be with a partner."""
    cells = []
    for card in CARDS:
        state, words, corner = "unseen", say("unseen"), ""
        if card in tops:
            pile = Pile(tops.index(card))
            state, words, corner = "rise" if pile.rises else "fall", say("on top of {pile}", pile=pile), str(pile)
        elif card in hand:
            state, words = "mine", say("in your hand")
        elif card in gone:
            state, words = "gone", say("played")
        level = (held or {}).get(card)
        if level is not None:
            words += f". {say('With a partner')}: ≈ {say.percent(level)}"
        cells.append(Cell(card, state, f"{card}: {words}", corner, card in pressed, card in enabled, level or 0))
    return cells
