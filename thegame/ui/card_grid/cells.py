"""What `grid.js` draws."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Final, NotRequired, TypedDict

from thegame.engine.rules import CARDS, Pile
from thegame.language import Translator

GRID_JS: Final = Path(__file__).with_name("grid.js")
GRID_CSS: Final = Path(__file__).with_name("grid.css")


class Cell(TypedDict):
    """`kind` is a CSS class, `corner` a pile's letter, and `level` fills the cell from 0 to 1."""

    card: int
    kind: str
    label: str
    corner: str
    pressed: bool
    enabled: bool
    level: NotRequired[float]


def cells_of(
    say: Translator,
    tops: Sequence[int | None],
    hand: Collection[int],
    gone: Collection[int],
    *,
    pressed: Collection[int] = (),
    enabled: Collection[int] = CARDS,
) -> list[Cell]:
    cells = []
    for card in CARDS:
        kind, words, corner = "unseen", say("unseen"), ""
        if card in tops:
            pile = Pile(tops.index(card))
            kind, words, corner = "rise" if pile.rises else "fall", say("on top of {pile}", pile=pile), str(pile)
        elif card in hand:
            kind, words = "mine", say("in your hand")
        elif card in gone:
            kind, words = "gone", say("played")
        label = f"{card}: {words}"
        cells.append(
            Cell(card=card, kind=kind, label=label, corner=corner, pressed=card in pressed, enabled=card in enabled)
        )
    return cells
