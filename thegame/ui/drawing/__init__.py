"""A chart's design is built once, because building it is slow; each move then supplies only the rows."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Final, TypeAlias

from thegame.ui.drawing.palette import PALETTES, Theme, colour

if TYPE_CHECKING:
    from altair import TopLevelMixin

Spec: TypeAlias = dict[str, Any]
Row: TypeAlias = Mapping[str, Any]

FONT: Final = "'PT Sans', system-ui, sans-serif"
VEGA_LITE: Final = "application/vnd.vegalite.v6+json"
CELL_WIDTH: Final = 680


def styled(chart: "TopLevelMixin", *, font_size: int = 12) -> Spec:
    """The chart's Vega-Lite spec in the house style. Its own `configure_…` settings win."""
    spec = chart.to_dict(validate=False)
    words = {
        "labelColor": colour("muted"),
        "titleColor": colour("muted"),
        "labelFontSize": font_size,
        "titleFontSize": font_size,
        "titleFontWeight": "normal",
    }
    house: Spec = {
        "view": {"stroke": None},
        "axis": {**words, "domainColor": colour("line"), "tickColor": colour("line"), "gridColor": colour("raised")},
        "legend": {**words, "orient": "bottom", "labelLimit": 0},
        "header": words,
        "title": {"color": colour("ink"), "subtitleColor": colour("muted"), "fontSize": font_size + 2},
        "mark": {"color": colour("accent"), "aria": False},
        "text": {"color": colour("ink"), "fontSize": font_size},
    }
    own = spec.get("config", {})
    merged = {part: {**settings, **own.get(part, {})} for part, settings in house.items()}
    # Only SVG can use CSS variables. Screen readers get the description, not a label on every mark.
    spec["config"] = {"font": FONT, "background": "transparent", "aria": False, **own, **merged}
    spec["usermeta"] = {"embedOptions": {"renderer": "svg", "actions": False, "theme": None}}
    return spec


@dataclass(frozen=True)
class Drawing:
    """A spec, the rows of its named data sets, and the same message in words. It shows itself in a notebook."""

    spec: Spec
    datasets: Mapping[str, Sequence[Row]]
    description: str
    title: str = ""
    """Under the hand, this and the `note` stand above the chart."""
    note: str = ""
    caption: str = ""
    """Stands below the chart, until a tap on a row with a `key` puts that row's `tip` in its place."""

    def to_dict(self, theme: Theme | None = None) -> Spec:
        """The whole Vega-Lite spec. With a theme it has real colours, and needs no page around it."""
        datasets = {**self.spec.get("datasets", {}), **self.datasets}
        spec = {**self.spec, "datasets": datasets, "description": self.description}
        if theme is None:
            return spec
        palette = PALETTES[theme]
        painted = re.sub(r"var\(--tg-([a-z-]+)\)", lambda name: palette.get(name[1], name[0]), json.dumps(spec))
        return {**json.loads(painted), "background": palette["surface"]}

    def _mime_(self) -> tuple[str, str]:
        return VEGA_LITE, json.dumps(self._for_a_cell())

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        # JupyterLab has a renderer built in, which works offline but answers only to version 5.
        spec = {**self._for_a_cell(), "$schema": "https://vega.github.io/schema/vega-lite/v5.json"}
        return {"application/vnd.vegalite.v5+json": spec, "text/plain": self.description}

    def _for_a_cell(self) -> Spec:
        """A stranger's notebook defines none of our colours, and gives a chart no width to fill."""
        spec = self.to_dict("light")
        if spec.get("width") == "container":
            spec = {"autosize": {"type": "fit-x", "contains": "padding"}, **spec, "width": CELL_WIDTH}
        return spec
