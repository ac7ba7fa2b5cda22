"""One layered Altair chart that every classroom picture fills with its own bars, lines, dots and labels."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Final, Literal, NamedTuple

from thegame.charts.drawing import Drawing, Row, Spec, styled
from thegame.charts.palette import colour

_LAYERS: Final = ("bars", "lines", "rules", "dots", "labels")
_FONT_SIZE: Final = {False: 14, True: 24}
_HEIGHT: Final = {False: 250, True: 240}


class Axis(NamedTuple):
    """A fixed range, with words at some places along it."""

    low: float
    high: float
    ticks: tuple[tuple[float, str], ...] = ()
    title: str = ""
    side: Literal["bottom", "left", "right"] = "bottom"
    grid: bool = False


@dataclass
class Sketch:
    """Colours are names in the palette. Whatever lies beyond an axis is drawn at its end."""

    x: Axis
    y: Axis
    large: bool
    rows: dict[str, list[Row]] = field(default_factory=lambda: defaultdict(list))

    def bar(self, x: tuple[float, float], y: tuple[float, float], paint: str, note: str, opacity: float = 1) -> None:
        self._add("bars", x[0], y[0], paint, x2=x[1], y2=y[1], opacity=opacity, note=note)

    def line(self, points: Iterable[tuple[float, float]], paint: str, *, dashed: bool = False) -> None:
        for x, y in points:
            self._add("lines", x, y, paint, dashed=dashed)

    def rule(
        self, x: tuple[float, float], y: tuple[float, float], paint: str, *, width: float = 2, dashed: bool = False
    ) -> None:
        self._add("rules", x[0], y[0], paint, x2=x[1], y2=y[1], width=width, dashed=dashed)

    def dot(self, x: float, y: float, paint: str, size: float = 5, *, hollow: bool = False) -> None:
        """`size` is the diameter, in percent of the chart's height; a narrow chart has smaller dots."""
        # Like dots share a row, which keeps a thousand of them light enough to animate.
        look, dots = {"paint": colour(paint), "size": size, "hollow": hollow}, self.rows["dots"]
        if not dots or not look.items() <= dots[-1].items():
            dots.append({**look, "x": [], "y": []})
        dots[-1]["x"].append(round(float(x), 4))
        dots[-1]["y"].append(round(float(y), 4))

    def label(self, x: float, y: float, text: str, paint: str, align: str = "center", *, below: bool = False) -> None:
        self._add("labels", x, y, paint, text=text, align=align, below=below)

    def drawing(self, description: str) -> Drawing:
        return Drawing(_spec(self.x, self.y, self.large), {layer: self.rows[layer] for layer in _LAYERS}, description)

    def _add(self, layer: str, x: float, y: float, paint: str, **more: object) -> None:
        self.rows[layer].append({"x": round(float(x), 4), "y": round(float(y), 4), "paint": colour(paint), **more})


@lru_cache(maxsize=128)
def _spec(x: Axis, y: Axis, large: bool) -> Spec:
    import altair as alt

    def position(axis: Axis) -> dict[str, Any]:
        words = json.dumps({f"{place:g}": word for place, word in axis.ticks}, ensure_ascii=False)
        shown = alt.Axis(
            values=[place for place, _ in axis.ticks],
            labelExpr=f"{words}[datum.value]",
            title=axis.title or None,
            orient=axis.side,
            grid=axis.grid,
            domain=axis.side == "bottom" and len(axis.ticks) > 1,
            ticks=len(axis.ticks) > 1,
            labelOverlap="greedy",
            labelSeparation=4,
            labelFlush=True,
            labelLimit=0,
        )
        scale = alt.Scale(domain=[axis.low, axis.high], clamp=True, nice=False, zero=False)
        return {"scale": scale, "axis": shown if axis.ticks else None}

    def layer(name: str) -> Any:
        return alt.Chart(alt.NamedData(name=name)).encode(alt.X("x:Q", **position(x)), alt.Y("y:Q", **position(y)))

    paint, ends = alt.Color("paint:N", scale=None), {"x2": "x2:Q", "y2": "y2:Q"}
    weight = 1.5 if large else 1
    dash = alt.StrokeDash("dashed:N", scale=alt.Scale(domain=[False, True], range=[[1, 0], [7, 6]]), legend=None)
    words = {
        "align": alt.expr("datum.align"),
        "baseline": alt.expr("datum.below ? 'top' : 'bottom'"),
        "dy": alt.expr("datum.below ? 6 : -4"),
        "fontWeight": 600,
    }
    dots = layer("dots").mark_point(
        size=alt.expr("pow(datum.size * min(height, width / 2.6) / 100, 2)"),
        fill=alt.expr("datum.hollow ? 'transparent' : datum.paint"),
        stroke=alt.expr("datum.hollow ? datum.paint : null"),
        opacity=1,
    )
    chart = alt.layer(
        layer("bars").mark_rect(opacity=alt.expr("datum.opacity")).encode(paint, tooltip="note:N", **ends),
        layer("lines").mark_line(strokeWidth=2.5 * weight, strokeJoin="round").encode(paint, dash),
        layer("rules").mark_rule(strokeWidth=alt.expr(f"datum.width * {weight}")).encode(paint, dash, **ends),
        dots.transform_flatten(["x", "y"]),
        # A halo keeps a label readable over the marks.
        layer("labels")
        .mark_text(stroke=colour("bg"), strokeWidth=5, strokeJoin="round", **words)
        .encode(text="text:N"),
        layer("labels").mark_text(**words).encode(paint, text="text:N"),
    )
    return styled(chart.properties(width="container", height=_HEIGHT[large]), font_size=_FONT_SIZE[large])
