"""What a page may put around the table. All text is plain text, never markup."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields
from functools import lru_cache
from typing import Any, Literal, TypeAlias

import segno

from thegame.engine.notation.text import MOST_BYTES
from thegame.engine.rules import CARDS, Pile, Play
from thegame.language import Translator

Tone: TypeAlias = Literal["plain", "quiet", "good", "warn", "bad"]


@dataclass(frozen=True)
class Block:
    """One piece of a bar, a panel or a sheet. `blocks.js` draws it by its class name."""


@dataclass(frozen=True)
class Heading(Block):
    text: str


@dataclass(frozen=True)
class Paragraph(Block):
    text: str
    tone: Tone = "plain"


@dataclass(frozen=True)
class Command(Block):
    """To paste into a terminal."""

    text: str


@dataclass(frozen=True)
class Bullets(Block):
    items: Sequence[str]
    numbered: bool = False
    """As the cards of a turn are, and their arrows."""


@dataclass(frozen=True)
class Button(Block):
    """Sends `action` with `value`. `key` is a shortcut, such as `ArrowRight` or `H`; `spoken` names an icon."""

    label: str
    action: str
    value: str = ""
    primary: bool = False
    enabled: bool = True
    pressed: bool | None = None
    key: str = ""
    spoken: str = ""


@dataclass(frozen=True)
class Link(Block):
    """With `carry`, the browser adds the game in its address to `href`, so that a deal need not be in a scene."""

    label: str
    href: str
    primary: bool = False
    carry: bool = False
    action: str = ""
    """A plain click sends this, with `href` as its value, and loads no page."""
    current: bool = False


@dataclass(frozen=True)
class Row(Block):
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Item(Block):
    """One entry of a list: what it is, and beside that, or below on a phone, what can be done with it."""

    blocks: Sequence[Block]
    actions: Sequence[Block]


@dataclass(frozen=True)
class Choice(Block):
    """One of several `(value, label)` options: joined buttons, or a drop-down list if `compact`."""

    label: str
    action: str
    options: Sequence[tuple[str, str]]
    chosen: str
    compact: bool = False


@dataclass(frozen=True)
class Field(Block):
    """Sends its text as it is typed; no answer erases what was typed since. In one line, Enter sends `enter`."""

    label: str
    action: str
    text: str = ""
    lines: int = 1
    enter: str = ""
    invalid: bool = False
    focus: bool = False
    """It takes the keyboard when it appears."""
    hint: str = ""
    """Shown while it is empty."""
    digits: bool = False
    """A phone offers its number keys."""


@dataclass(frozen=True)
class Upload(Block):
    """Sends a file's name as the event's `value`, and its bytes as `data`: one more than `most` at the most."""

    label: str
    action: str
    most: int = MOST_BYTES


@dataclass(frozen=True)
class Cards(Block):
    """Small cards in a row; a play also shows its pile."""

    cards: Sequence[int | Play]
    label: str = ""


@dataclass(frozen=True)
class Run(Block):
    """An illustration: cards as they land on a pile, one after another, with a note on each step."""

    pile: Pile
    cards: Sequence[int]
    notes: Sequence[str] = ()
    lit: Sequence[int] = ()


@dataclass(frozen=True)
class Grid(Block):
    """A row of one cell is a note on the row above it."""

    head: Sequence[str]
    rows: Sequence[Sequence[str | Block]]
    wide: str = ""
    """The name, for screen readers, of a grid that scrolls sideways on a narrow screen."""


@dataclass(frozen=True)
class ProgressBar(Block):
    """`share` runs from 0 to 1; None means that the end is not in sight."""

    label: str
    share: float | None = None


@dataclass(frozen=True)
class Figure(Block):
    value: str
    caption: str


@dataclass(frozen=True)
class Fold(Block):
    """With `open` it unfolds, and then stays as the visitor leaves it."""

    label: str
    blocks: Sequence[Block]
    open: bool = False


@dataclass(frozen=True)
class Share(Block):
    """A link to copy: `href` for other devices, or else the page's own address. `qr` is a picture's data address."""

    label: str
    done: str
    spoken: str
    href: str
    qr: str

    @classmethod
    def of(cls, say: Translator, href: str = "", *, scannable: bool = False) -> "Share":
        return cls(say("Copy the link"), say("Copied"), say("QR code"), href, _qr(href) if scannable else "")


@lru_cache(maxsize=256)
def _qr(text: str) -> str:
    # Trying all eight masks would cost more than the rest of the page.
    return segno.make(text, error="m", micro=False, mask=2).svg_data_uri(light="#fff", omitsize=True)


@dataclass(frozen=True)
class Box(Block):
    """Blocks under the style sheets' classes, which `css` names without their `tb-`."""

    blocks: Sequence[Block]
    css: str
    live: bool = False
    """Screen readers hear it change."""


@dataclass(frozen=True)
class Hero(Block):
    """The one thing that a screen invites to, on the felt. `cards` are decoration."""

    eyebrow: str
    title: str
    blocks: Sequence[Block]
    cards: Sequence[int | str]


@dataclass(frozen=True)
class Tile(Block):
    """An entry with a `sign` on a small card. All of it is the `link`, and `share` fills a meter."""

    sign: str
    title: str
    text: str
    link: Link | None = None
    count: str = ""
    share: float | None = None
    done: bool = False


@dataclass(frozen=True)
class Print(Block):
    """A button that opens the browser's print dialog."""

    label: str


@dataclass(frozen=True)
class Cell(Block):
    """`corner` is a pile's letter."""

    card: int
    state: str
    label: str
    corner: str
    pressed: bool
    enabled: bool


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
) -> list[Cell]:
    cells = []
    for card in CARDS:
        state, words, corner = "unseen", say("a card still to come"), ""
        if card in tops:
            pile = Pile(tops.index(card))
            state, words, corner = "rise" if pile.rises else "fall", say("on top of {pile}", pile=pile), str(pile)
        elif card in hand:
            state, words = "mine", say("in your hand")
        elif card in gone:
            state, words = "gone", say("played")
        cells.append(Cell(card, state, f"{card}: {words}", corner, card in pressed, card in enabled))
    return cells


def encoded(value: object) -> Any:
    """Blocks, and whatever they hold, as JSON."""
    if type(value) in (int, str, bool):
        return value
    if isinstance(value, Block):
        sent = (each.name for each in fields(value) if each.metadata.get("sent", True))
        return {"kind": type(value).__name__} | {name: encoded(getattr(value, name)) for name in sent}
    if isinstance(value, Play):
        return {"card": value.card, "pile": value.pile.name, "rises": value.pile.rises}
    if isinstance(value, Pile):
        return {"name": value.name, "rises": value.rises}
    if isinstance(value, list | tuple):
        return [encoded(item) for item in value]
    return value
