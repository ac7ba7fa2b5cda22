"""A chart that stays on the page while its rows change."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self, TypeAlias

from traitlets import Bool, Dict, Unicode

from thegame.charts.drawing import Drawing, Row, Spec, styled
from thegame.ui.browser import STATIC, Widget, bundle

if TYPE_CHECKING:
    from altair import TopLevelMixin

Design: TypeAlias = "TopLevelMixin | Spec"
Rows: TypeAlias = Sequence[Row] | Mapping[str, Sequence[Row]]


class Chart(Widget):
    """Make it in one cell, and `show` in another. `on_pick` gets the row of a clicked mark, as a stranger's input.

    `on_sight` hears whether the chart's place is on the screen, whenever that changes.

    A design is compiled once for each width, and a move sends only rows. So keep what changes out of the design, and
    sort categories by a field: a chart with new rows remembers the order of the old ones.
    """

    _esm = bundle(STATIC / "chart.js") + "export default { render: ({ model, el }) => followChart(model, el) };"

    # Apart, so that a move sends only the rows.
    spec = Dict().tag(sync=True)
    content = Dict().tag(sync=True)
    description = Unicode().tag(sync=True)
    stale = Bool().tag(sync=True)
    """Whether newer rows wait for the chart to come onto the screen."""
    watched = Bool().tag(sync=True)

    def __init__(
        self,
        on_pick: Callable[[dict[str, Any]], object] | None = None,
        on_sight: Callable[[bool], object] | None = None,
    ) -> None:
        super().__init__()
        self._on_pick, self._on_sight, self.watched = on_pick, on_sight, on_sight is not None
        self._styled: tuple[Design, Spec] | None = None
        self._shown: tuple[Design, Rows | Callable[[], Rows]] | None = None
        self._in_view = True

    def show(self, design: Design, rows: Rows | Callable[[], Rows] | None, description: str = "") -> Self:
        """Fill `alt.NamedData("rows")` with a list of rows, or several names from a dict. None clears the chart.

        Screen readers hear the `description`. Rows may be a function, which is not called for a chart off the screen.
        """
        self._shown = None if rows is None else (design, rows)
        with self.hold_sync():
            self.description = description
            self.stale = bool(self._shown and self.content and not self._in_view)
            if not self.stale:
                self._send_rows()
        return self

    def draw(self, drawing: Drawing | None) -> Self:
        """Show a finished drawing. None clears the chart."""
        return self.show(drawing.spec, drawing.datasets, drawing.description) if drawing else self.show({}, None)

    @property
    def drawing(self) -> Drawing | None:
        """What is shown, for a printout or a test."""
        if self._shown is None:
            return None
        design, rows = self._shown
        return Drawing(self._spec(design), _datasets(rows), self.description)

    def receive(self, message: dict[str, Any]) -> None:
        if isinstance(in_view := message.get("view"), bool):
            self._in_view = in_view
        if self.stale and self._in_view:
            self._send_rows()
        if self._on_pick is not None and isinstance(row := message.get("pick"), dict):
            self._on_pick(row)
        if self._on_sight is not None and isinstance(seen := message.get("sight"), bool):
            self._on_sight(seen)

    def _send_rows(self) -> None:
        drawing = self.drawing
        with self.hold_sync():
            self.stale = False
            if drawing:
                self.spec = drawing.spec
            self.content = {"datasets": drawing.datasets} if drawing else {}

    def _spec(self, design: Design) -> Spec:
        if isinstance(design, dict):
            return design
        if self._styled is None or self._styled[0] is not design:
            self._styled = design, styled(design)
        return self._styled[1]


def _datasets(rows: Rows | Callable[[], Rows]) -> dict[str, Sequence[Row]]:
    found = rows() if callable(rows) else rows
    return dict(found) if isinstance(found, Mapping) else {"rows": found}
