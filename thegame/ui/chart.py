"""A chart that any thread can redraw, with no cell to rerun."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from traitlets import Dict

from thegame.charts.drawing import Drawing
from thegame.ui.widget import Widget, bundle

CHART_JS = Path(__file__).parent / "kit" / "chart.js"


class ChartView(Widget):
    """Shows one `Drawing` at a time. `on_pick` gets the row of a clicked mark, as the browser reports it."""

    _esm = bundle(CHART_JS) + "export default { render: ({ model, el }) => followChart(model, el) };"

    # Apart, so that a move sends only the rows.
    specs = Dict().tag(sync=True)
    content = Dict().tag(sync=True)

    def __init__(self, drawing: Drawing | None = None, on_pick: Callable[[dict[str, Any]], None] | None = None) -> None:
        super().__init__()
        self._on_pick = on_pick
        self.show(drawing)

    def show(self, drawing: Drawing | None, narrow: Drawing | None = None) -> None:
        """Draw this, or `narrow` where there are fewer than 520 pixels; None clears the chart."""
        forms = {form: each for form, each in (("wide", drawing), ("narrow", narrow)) if each is not None}
        with self.hold_sync():
            self.specs = {form: each.spec for form, each in forms.items()}
            self.content = {
                form: {"datasets": dict(each.datasets), "description": each.description} for form, each in forms.items()
            }

    def receive(self, message: dict[str, Any]) -> None:
        if self._on_pick is not None and isinstance(row := message.get("pick"), dict):
            self._on_pick(row)
