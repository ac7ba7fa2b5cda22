"""What each pile still accepts, above all 98 cards: as a strip on the same axis, or as a 10×10 grid for a phone.

Both forms are boxes, symbols and labels. `x` is on the axis of cards, and `y` is in pixels from the top.
"""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Final, NamedTuple

from thegame.charts.drawing import Drawing, Row, Spec, styled
from thegame.charts.palette import colour
from thegame.engine.errors import phrase
from thegame.engine.rules import CARDS, PILES, TRICK, Pile, Play
from thegame.engine.view import View
from thegame.language import Translator, tracking, translator
from thegame.odds.questions import closed_off, gentlest_play
from thegame.odds.stranded import stranded


class Symbol(NamedTuple):
    name: str
    shape: str
    fill: str
    stroke: str


_CLEAR: Final = "transparent"
_DIAMOND: Final = "M0-1.3L1.3 0 0 1.3-1.3 0Z"
_CROSS: Final = "M-1-1.4L0-.4 1-1.4V-.6L.4 0 1 .6V1.4L0 .4-1 1.4V.6L-.4 0-1-.6Z"

MINE: Final = Symbol(phrase("in your hand"), "M-1-2.2H1V2.2H-1Z", colour("mine"), colour("mine"))
UNSEEN: Final = Symbol(phrase("unseen"), "M-.8-1.3H.8V1.3H-.8Z", colour("raised"), colour("unseen"))
PLAYED: Final = Symbol(phrase("played"), "M-.25-.25H.25V.25H-.25Z", colour("unseen"), _CLEAR)
BLOCKED: Final = Symbol(phrase("fits no pile"), "M0-1.3L1 1.3H-1Z", colour("warn"), _CLEAR)
STRANDED: Final = Symbol(phrase("stranded"), _CROSS, colour("bad"), colour("bad"))
BACKWARD: Final = Symbol(phrase("backward card"), _DIAMOND, colour("good"), colour("good"))
CLOSED_OFF: Final = Symbol(phrase("closed off"), "M-1-.3H1V.3H-1Z", colour("bad"), colour("bad"))
UNKNOWN: Final = Symbol(phrase("perhaps played"), UNSEEN.shape, _CLEAR, colour("unseen"))
_SYMBOLS: Final = (MINE, UNSEEN, PLAYED, BLOCKED, STRANDED, BACKWARD, CLOSED_OFF)
_SYMBOLS_IF_GUESSING: Final = (MINE, UNKNOWN, PLAYED, BACKWARD, CLOSED_OFF)

_PILE_HEIGHT: Final = 19
_PILES_END: Final = len(PILES) * _PILE_HEIGHT
_STRIP_MIDDLE: Final = _PILES_END + 42
_GRID_TOP: Final = _PILES_END + 8
_CELL_HEIGHT: Final = 28


@dataclass
class _Marks:
    say: Translator
    guessing: bool
    room_for_name: int
    boxes: list[Row] = field(default_factory=list)
    symbols: list[Row] = field(default_factory=list)
    labels: list[Row] = field(default_factory=list)

    def box(self, x: tuple[float, float], y: float, height: float, paint: str, opacity: float, tip: str) -> None:
        edges = {"x": x[0], "x2": x[1], "y": y - height / 2, "y2": y + height / 2}
        self.boxes.append({**edges, "paint": colour(paint), "opacity": opacity, "tip": tip})

    def symbol(self, x: float, y: float, symbol: Symbol, tip: str) -> None:
        self.symbols.append({"x": x, "y": y, "kind": self.say(symbol.name), "tip": tip})

    def label(self, x: float, y: float, words: object, paint: str, side: int = 0, bold: bool = True) -> None:
        """`side` is -1 for a label to the left of `x`, and 1 for one to its right."""
        self.labels.append({"x": x, "y": y, "words": str(words), "paint": colour(paint), "side": side, "bold": bold})


def pile_ranges(
    say: Translator,
    view: View,
    selected: int | None = None,
    marked: Collection[int] = (),
    *,
    grid: bool = False,
    guessing: bool = False,
) -> Drawing:
    """The chart, with a preview of the `selected` card in the hand and a highlight on the `marked` cards.

    With `guessing` the played cards are forgotten, so every card but the hand and the tops may still be live.
    """
    rows = range_marks(say, view, selected, marked, grid=grid, guessing=guessing)
    return Drawing(_spec(say.language, grid, guessing), rows, tracking.ranges_in_words(say, view, selected, guessing))


def range_symbols(say: Translator, guessing: bool = False) -> tuple[list[str], ...]:
    """The legend, as four lists: the symbols' names, shapes, fills and strokes."""
    names, *looks = map(list, zip(*(_SYMBOLS_IF_GUESSING if guessing else _SYMBOLS), strict=True))
    return [say(name) for name in names], *looks


def range_marks(
    say: Translator,
    view: View,
    selected: int | None = None,
    marked: Collection[int] = (),
    *,
    grid: bool = False,
    guessing: bool = False,
) -> dict[str, list[Row]]:
    """The rows of `pile_ranges`: its `boxes`, `symbols` and `labels`."""
    if guessing:
        view = replace(view, unseen=tuple(card for card in CARDS if card not in view.hand + view.tops))
    marks = _Marks(say, guessing, room_for_name=(16 if grid else 6) * (1 if selected is None else 3))
    for pile in PILES:
        _draw_pile(marks, view, pile, selected)
    play = gentlest_play(view, selected)
    lit = {*marked, *(card for card in view.hand if card == selected)}
    (_draw_grid if grid else _draw_strip)(marks, view, closed_off(view, play) if play else (), lit)
    return {"boxes": marks.boxes, "symbols": marks.symbols, "labels": marks.labels}


def _card_symbols(view: View, guessing: bool) -> dict[int, Symbol]:
    """How each of the 98 cards stands."""
    if guessing:
        return dict.fromkeys(CARDS, PLAYED) | dict.fromkeys(view.unseen, UNKNOWN) | dict.fromkeys(view.hand, MINE)
    symbols = dict.fromkeys(CARDS, PLAYED) | dict.fromkeys(view.unseen, UNSEEN) | dict.fromkeys(view.hand, MINE)
    symbols |= {card: BLOCKED for card in view.live if not view.fits(card)}
    return symbols | dict.fromkeys(stranded(view), STRANDED)


def _draw_pile(marks: _Marks, view: View, pile: Pile, selected: int | None) -> None:
    say, top, y = marks.say, view.tops[pile], (pile + 0.5) * _PILE_HEIGHT
    paint, forward, end = ("rise", 1, 100) if pile.rises else ("fall", -1, 1)
    tip = tracking.pile_in_words(say, view, pile, marks.guessing)
    marks.box((top, end), y, 14, paint, 0.25, tip)
    marks.box((top - 0.25, top + 0.25), y, 16, paint, 1, tip)
    name, back = f"{pile} {top}", pile.backward_card(top)
    if selected is not None and selected in view.hand and pile.accepts(top, selected):
        play, trick = Play(selected, pile), selected == back
        marks.box(
            (top, selected),
            y,
            14,
            "good" if trick else "bad",
            0.35,
            tip if marks.guessing else tracking.preview(say, view, play),
        )
        if not marks.guessing:
            count = len(view.passed(play))
            name += " · " + (say("reopens {count}", count=count) if trick else say("passes {count}", count=count))
    else:
        name = f"{name} →" if pile.rises else f"← {name}"
    if back is not None:
        marks.symbol(back, y, BACKWARD if back in view.live else PLAYED, tip)
    if abs(end - top) <= marks.room_for_name:
        # The name moves behind the pile, past the backward card, whose number the tooltip still gives.
        marks.label(top - forward * (TRICK + 0.5), y, name, "ink", -forward)
        return
    marks.label(top, y, name, "ink", forward)
    if back is not None and back in view.live:
        marks.label(back - forward * 0.5, y, back, "mine" if back in view.hand else "good", -forward)


def _draw_strip(marks: _Marks, view: View, closed: Collection[int], lit: Collection[int]) -> None:
    for card, symbol in _card_symbols(view, marks.guessing).items():
        tip = _card_tip(marks.say, view, card, symbol, card in lit)
        if card in lit:
            marks.box((card - 0.65, card + 0.65), _STRIP_MIDDLE, 28, "focus", 0.6, tip)
        marks.symbol(card, _STRIP_MIDDLE, symbol, tip)
        if card in closed:
            marks.symbol(card, _STRIP_MIDDLE + 12, CLOSED_OFF, tip)
    raised, previous = False, -len(CARDS)
    for card in view.hand:
        # Neighbours take turns on two lines, so that their numbers do not collide.
        raised, previous = not raised and card - previous <= 2, card
        marks.label(card, _STRIP_MIDDLE - (31 if raised else 19), card, "mine")


def _draw_grid(marks: _Marks, view: View, closed: Collection[int], lit: Collection[int]) -> None:
    backward = {pile.backward_card(view.tops[pile]) for pile in PILES}
    for card, symbol in _card_symbols(view, marks.guessing).items():
        x, y = card % 10 * 10 + 5.5, _GRID_TOP + (card // 10 + 0.5) * _CELL_HEIGHT
        tip = _card_tip(marks.say, view, card, symbol, card in lit)
        if card in lit:
            marks.box((x - 5.1, x + 5.1), y, _CELL_HEIGHT + 1, "focus", 1, tip)
        if card in view.tops:
            pile = Pile(view.tops.index(card))
            marks.box((x - 4.5, x + 4.5), y, _CELL_HEIGHT - 3, "rise" if pile.rises else "fall", 1, tip)
            marks.label(x, y, f"{pile} {card}", "surface")
        elif symbol is PLAYED:
            marks.symbol(x, y, PLAYED, tip)
        else:
            mine = card in view.hand
            marks.box((x - 4.5, x + 4.5), y, _CELL_HEIGHT - 3, "mine" if mine else "raised", 1, tip)
            marks.label(x, y, card, "surface" if mine else "ink", bold=mine)
            if card in backward or symbol in (BLOCKED, STRANDED):
                marks.box((x + 2.4, x + 5.2), y - 9, 11, "surface", 1, tip)
                marks.symbol(x + 3.8, y - 9, BACKWARD if card in backward else symbol, tip)
            if card in closed:
                marks.box((x - 4.5, x + 4.5), y + 11, 3, "bad", 1, tip)


def _card_tip(say: Translator, view: View, card: int, symbol: Symbol, lit: bool) -> str:
    place = [MINE if card in view.hand else UNSEEN] if symbol in (BLOCKED, STRANDED) else []
    words = [say(each.name) for each in (*place, symbol)] + [say("highlighted")] * lit
    return f"{card}: {', '.join(words)}"


@cache
def _spec(language: str, grid: bool, guessing: bool) -> Spec:
    import altair as alt

    say = translator(language)
    axis = None if grid else alt.Axis(title=None, values=[2, *range(10, 100, 10), 99], tickSize=0, domain=False)
    x = alt.X("x:Q", scale=alt.Scale(domain=[0, 101], nice=False), axis=axis)
    y, paint, tip = alt.Y("y:Q", scale=None), alt.Color("paint:N", scale=None), alt.Tooltip("tip:N")
    names, shapes, fills, strokes = range_symbols(say, guessing)
    legend = alt.Legend(
        title=None, offset=4, symbolSize=45, symbolOpacity=1, columnPadding=12, labelOffset=3, clipHeight=14,
        columns=3 if grid else alt.ExprRef("width < 620 ? 4 : 7"),
    )  # fmt: skip
    boxes = (
        alt.Chart(alt.NamedData("boxes"))
        .mark_rect(cornerRadius=3)
        .encode(x, y, paint, x2="x2:Q", y2="y2:Q", opacity=alt.Opacity("opacity:Q", scale=None), tooltip=tip)
    )
    symbols = (
        alt.Chart(alt.NamedData("symbols"))
        .mark_point(size=45 if grid else alt.ExprRef("pow(min(width / 125, 8), 2)"), opacity=1, strokeWidth=1)
        .encode(
            x,
            y,
            shape=alt.Shape("kind:N", scale=alt.Scale(domain=names, range=shapes), legend=legend),
            fill=alt.Fill("kind:N", scale=alt.Scale(domain=names, range=fills), legend=legend),
            stroke=alt.Stroke("kind:N", scale=alt.Scale(domain=names, range=strokes), legend=legend),
            tooltip=tip,
        )
    )
    labels = (
        alt.Chart(alt.NamedData("labels"))
        .mark_text(
            align=alt.ExprRef("['right', 'center', 'left'][datum.side + 1]"),
            dx=alt.ExprRef("datum.side * 6"),
            dy=1,
            fontWeight=alt.ExprRef("datum.bold ? 'bold' : 'normal'"),
        )
        .encode(x, y, paint, text="words:N")
    )
    height = _GRID_TOP + 10 * _CELL_HEIGHT if grid else _STRIP_MIDDLE + 15
    return styled(alt.layer(boxes, symbols, labels).properties(width="container", height=height))
