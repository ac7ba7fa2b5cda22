"""The designs that the classroom adds to those of its notebooks."""

from functools import cache
from typing import Any, Final

from thegame.ui.drawing import Spec, styled
from thegame.ui.drawing.palette import colour

_OUTERMOST: Final = ("$schema", "config", "usermeta", "datasets", "width", "height", "params")
_RUSSIAN_NUMBERS: Final = {"number": {"decimal": ",", "thousands": "\u00a0", "grouping": [3], "currency": ["", ""]}}


def for_class(own: Spec, columns: tuple[str, ...], language: str, *, large: bool) -> Spec:
    """A notebook's design as wide as the page, in type that suits the screen, and under a headline.

    On an axis of chances, `columns` names the one for the class's guesses, and may name a second for its hands.
    """
    size, height = (23, 198) if large else (14, 228)
    config, words = own["config"], {"labelFontSize": size, "titleFontSize": size}
    sized = {part: config[part] | words for part in ("axis", "legend")} | {"text": config["text"] | {"fontSize": size}}
    spec = {**own, "config": config | sized | ({"locale": _RUSSIAN_NUMBERS} if language == "ru" else {})}
    # Only a single view can have marks laid over it.
    if "mark" not in spec and "layer" not in spec:
        return spec
    over = _marks(columns, size)
    outer = {key: part for key, part in spec.items() if key in _OUTERMOST}
    layers = [{key: part for key, part in each.items() if key not in _OUTERMOST} for each in (spec, over)]
    datasets = spec.get("datasets", {}) | over.get("datasets", {})
    return outer | {"layer": layers, "datasets": datasets, "width": "container", "height": height}


@cache
def _marks(columns: tuple[str, ...], em: int) -> Spec:
    """The headline, and the columns to the right of the plot, with the answer's line across all."""
    import altair as alt

    guesses, hands, end = (f"width + {em * ems}" for ems in ((2.9, 7.2, 8.6) if len(columns) > 1 else (2.9, 2.9, 5)))
    paint = alt.expr(f"datum.wrong ? '{colour('bad')}' : '{colour('ink')}'")
    levels, y = alt.Chart(alt.NamedData(name="levels")), alt.Y("chance:Q")
    layers: list[Any] = [
        levels.mark_text(x=0, y=-6, align="left", baseline="bottom", fontWeight=700).encode(text="text:N")
    ]
    if columns:
        names = [{"text": name, "first": not index} for index, name in enumerate(columns)]
        column = alt.expr(f"datum.first ? {guesses} : {hands}")
        left, right = alt.expr(f"{hands} - {em}"), alt.expr(f"{hands} + {em}")
        dash = alt.expr("datum.wrong ? [7, 6] : [1, 0]")
        layers += [
            alt.Chart({"values": names})
            .mark_text(x=column, y=alt.expr("height + 7"), baseline="top", color=colour("mine"))
            .encode(text="text:N"),
            alt.Chart(alt.NamedData(name="class"))
            .mark_rect(color=colour("mine"), opacity=0.75, x=left, x2=right, y2=alt.expr("height"))
            .encode(y, tooltip="text:N"),
            alt.Chart(alt.NamedData(name="guesses"))
            .mark_circle(x=alt.expr(f"{guesses} + datum.shift * {em}"), size=em * 5, color=colour("mine"), opacity=1)
            .encode(y),
            levels.mark_rule(
                x=alt.expr("width * datum.start"), x2=alt.expr(end), strokeWidth=2.5, stroke=paint, strokeDash=dash
            )
            .encode(y)
            .transform_filter("datum.chance != null && datum.chance <= 1"),
            # Keeps the plot's width while the lines are hidden.
            alt.Chart({"values": [{}]})
            .mark_rule(x=0, x2=alt.expr(end), strokeWidth=2.5)
            .encode(y=alt.value(0), opacity=alt.value(0)),
        ]
    return alt.layer(*layers).to_dict(validate=False)


@cache
def forecast_bars(title: str, sides: int) -> Spec:
    """For each row of "guessed" and of "rows", a bar of what was `said` over a gold one of what `came`."""
    import altair as alt

    x = (
        alt.X("left:Q", title=title)
        .scale(domain=[0, sides], nice=False)
        .axis(labels=False, ticks=False, domain=False, grid=False)
    )
    y = alt.Y("top:Q", axis=None).scale(domain={"unionWith": [0, 2 if sides == 1 else 3]}, reverse=True, nice=False)
    layers = []
    for name, paint in (("guessed", "mine"), ("rows", "rise")):
        for share, words, fill, top in (("said", "above", colour(paint), 0), ("came", "below", "#ffbf00", 0.42)):
            bars = alt.Chart(alt.NamedData(name)).transform_calculate(
                left="datum.side",
                end=f"datum.side + 0.96 * datum.{share}",
                whole="datum.side + 0.96",
                top=f"datum.place + {top}",
                bottom=f"datum.place + {top + 0.42}",
                middle=f"datum.place + {top + 0.22}",
            )
            layers += [
                bars.mark_rect(color=colour("muted"), opacity=0.12).encode(x, y, x2="whole:Q", y2="bottom:Q"),
                bars.mark_rect(color=fill, opacity=0.42).encode(x, y, x2="end:Q", y2="bottom:Q"),
                bars.mark_text(align="left", dx=8).encode(x, alt.Y("middle:Q", axis=None), text=f"{words}:N"),
            ]
    return styled(alt.LayerChart(layer=layers))
