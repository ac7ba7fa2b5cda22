"""What a turn does to the four piles: the room that each has left, and the live cards passed or won back."""

from collections.abc import Sequence
from functools import cache
from typing import Final, NamedTuple

from thegame.charts.drawing import Drawing, Row, Spec, styled
from thegame.charts.palette import colour
from thegame.engine.rules import PILES, Pile, Turn
from thegame.engine.view import View
from thegame.language import Translator, translator
from thegame.language.cards import card_list

_LANE: Final = 19
_HEADING: Final = 26
_PANEL: Final = _HEADING + len(PILES) * _LANE + 8


class Shown(NamedTuple):
    heading: str
    turn: Turn


def turn_costs(say: Translator, view: View, turns: Sequence[Shown]) -> Drawing:
    """One panel for each turn from `view`, on a shared axis of cards."""
    rows: dict[str, list[Row]] = {"headings": [], "lanes": [], "moves": [], "cards": []}
    told = []
    for index, (heading, turn) in enumerate(turns):
        after = view.after(turn)
        rows["headings"].append({"y": index * _PANEL + _HEADING / 2, "text": heading})
        told.append(f"{heading}.")
        for pile in PILES:
            y = index * _PANEL + _HEADING + (pile + 0.5) * _LANE
            start, top = view.tops[pile], after.tops[pile]
            crossed = [card for card in after.live if min(start, top) < card < max(start, top)]
            back = pile.jump(start, top) < 0
            paint = colour("good" if back else "bad")
            rows["lanes"].append(
                {"y": y, "x": top, "x2": 100 if pile.rises else 1, "name": f"{pile} {'↑' if pile.rises else '↓'} {top}"}
                | {"paint": colour("rise" if pile.rises else "fall")}
            )
            if start != top:
                count = f"{'+' if back else '−'}{len(crossed)}" if crossed else "0"
                rows["moves"].append(
                    {"y": y, "x": start, "x2": top, "count": count, "paint": paint if crossed else colour("good")}
                )
                told.append(_move_words(say, pile, start, top, crossed))
            kind = say("live card won back") if back else say("live card passed")
            rows["cards"] += [{"y": y, "x": card, "kind": kind} for card in crossed]
    return Drawing(_spec(say.language, len(turns)), rows, " ".join(told))


def _move_words(say: Translator, pile: Pile, start: int, top: int, crossed: list[int]) -> str:
    facts = {"pile": pile, "start": start, "top": top, "cards": card_list(say, crossed)}
    if not crossed:
        return say("{pile} goes from {start} to {top}, past no live card.", **facts)
    if pile.jump(start, top) < 0:
        return say("{pile} goes back from {start} to {top}, and takes {cards} again.", **facts)
    return say("{pile} goes from {start} to {top}, past {cards}.", **facts)


@cache
def _spec(language: str, panels: int) -> Spec:
    import altair as alt

    say = translator(language)
    axis = alt.Axis(title=None, values=[1, *range(10, 101, 10)], grid=False)
    x = alt.X("x:Q", scale=alt.Scale(domain=[0, 101], nice=False), axis=axis)
    y = alt.Y("y:Q", scale=alt.Scale(domain=[panels * _PANEL, 0], nice=False), axis=None)
    paint = alt.Color("paint:N", scale=None)
    headings, lanes, moves, cards = (
        alt.Chart(alt.NamedData(name)).encode(y) for name in ("headings", "lanes", "moves", "cards")
    )
    kinds = [say("live card passed"), say("live card won back")]
    key = alt.Legend(title=None, offset=6)
    layers = (
        headings.mark_text(align="left", dx=-48, fontWeight="bold", fontSize=14).encode(x=alt.value(0), text="text:N"),
        lanes.mark_rule(strokeWidth=11, opacity=0.35).encode(x, paint, x2="x2:Q"),
        lanes.mark_text(align="left", dx=-48, fontWeight="bold").encode(paint, x=alt.value(0), text="name:N"),
        moves.mark_rule(strokeWidth=15, opacity=0.14).encode(x, paint, x2="x2:Q"),
        lanes.mark_tick(orient="vertical", thickness=3, size=17, opacity=1).encode(x, paint),
        cards.mark_point(filled=True, opacity=1, size=alt.ExprRef("width < 520 ? 22 : 70")).encode(
            x,
            alt.Fill("kind:N", scale=alt.Scale(domain=kinds, range=[colour("bad"), colour("good")]), legend=key),
            alt.Shape("kind:N", scale=alt.Scale(domain=kinds, range=["M-.4-1.6H.4V1.6H-.4Z", "diamond"]), legend=key),
            tooltip="x:Q",
        ),
        moves.mark_text(align="left", dx=6, fontWeight="bold").encode(paint, x=alt.value("width"), text="count:N"),
    )
    return styled(alt.layer(*layers).properties(width="container", height=panels * _PANEL), font_size=13)
