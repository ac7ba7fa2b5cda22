"""The chances that some cards are in the deck, with a partner, or among one's next draws."""

from fractions import Fraction
from functools import cache
from typing import Final

from thegame.charts.drawing import Drawing, Row, Spec, styled
from thegame.charts.palette import colour
from thegame.engine.view import View
from thegame.language import Translator, translator
from thegame.odds.whereabouts import Whereabouts

_LONGEST_DENOMINATOR: Final = 10**6


def card_chances(
    say: Translator, view: View, draws: int, exact: Whereabouts, heeding: Whereabouts | None = None
) -> Drawing:
    """Bars for the exact chances. If there is an estimate `heeding` requests, the bars show it, beside ticks."""
    shown = _places(say, view, draws, heeding or exact)
    rows: list[Row] = []
    for (place, paint, chance), (_, _, plain) in zip(shown, _places(say, view, draws, exact), strict=True):
        label = tip = say.percent(float(chance))
        if heeding is not None:
            label = f"≈ {label}"
            tip = say("{chance}; without requests, {plain}", chance=label, plain=say.percent(float(plain)))
        elif isinstance(chance, Fraction) and 1 < chance.denominator < _LONGEST_DENOMINATOR:
            tip = f"{say.percent(float(chance), 1)} ({chance})"
        rows.append(
            {"place": place, "order": len(rows), "paint": colour(paint), "chance": float(chance), "plain": float(plain)}
            | {"label": label, "tip": f"{place}: {tip}", "tick": say("exact chance without requests")}
        )
    description = " ".join(f"{row['tip']}." for row in rows)
    return Drawing(_spec(say.language, heeding is not None, len(rows)), {"places": rows}, description)


def _places(say: Translator, view: View, draws: int, found: Whereabouts) -> list[tuple[str, str, Fraction | float]]:
    places = []
    if view.partners:
        places.append((say("With a partner"), "accent", found.partners))
    if len(view.partners) > 1:
        places += [(say("With player {seat}", seat=seat), "unseen", chance) for seat, chance in found.seats.items()]
    places.append((say("In the deck"), "accent", found.deck))
    if draws := min(draws, view.deck_size):
        places.append((say.plural("In your next draw", "In your next {n} draws", draws), "mine", found.drawn))
    return places


@cache
def _spec(language: str, heeding: bool, bars: int) -> Spec:
    import altair as alt

    say = translator(language)
    # Not `sort=None`: a view whose rows are replaced would keep the order in which it first met the places.
    order = alt.EncodingSortField("order", op="min")
    places = alt.Chart(alt.NamedData("places")).encode(
        y=alt.Y("place:N", sort=order, axis=alt.Axis(title=None, ticks=False, domain=False, labelLimit=0)),
        tooltip="tip:N",
    )
    ticks = f"['{say.percent(0)}', '{say.percent(0.5)}', '{say.percent(1)}'][datum.value * 2]"
    axis = alt.Axis(title=None, values=[0, 0.5, 1], labelExpr=ticks, domain=False, ticks=False, labelFlush=True)
    x = alt.X("chance:Q", scale=alt.Scale(domain=[0, 1]), axis=axis)
    layers = [
        places.mark_bar(height=15, cornerRadius=3, color=colour("raised")).encode(x=alt.datum(1), x2=alt.datum(0)),
        places.mark_bar(height=15, cornerRadius=3).encode(x, alt.Color("paint:N", scale=None)),
        places.mark_text(align="left", dx=6, fontWeight="bold").encode(x=alt.datum(1), text="label:N"),
    ]
    if heeding:
        key = alt.Shape("tick:N", scale=alt.Scale(range=["M0-1V1"]), legend=alt.Legend(title=None, offset=4))
        marker = places.mark_point(size=380, stroke=colour("ink"), strokeWidth=2, opacity=1)
        layers.append(marker.encode(key, x="plain:Q"))
    chart = alt.layer(*layers).properties(width="container", height=22 * bars)
    return styled(chart.configure_axisY(labelColor=colour("ink"), labelPadding=8), font_size=13)
