"""A chart that stays on the page while its rows change."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeAlias

from traitlets import Bool, Dict, Unicode

from thegame.charts.drawing import Drawing, Row, Spec, styled
from thegame.ui.widget import Widget, bundle

if TYPE_CHECKING:
    from altair import TopLevelMixin

Design: TypeAlias = "TopLevelMixin | Spec"
Rows: TypeAlias = Sequence[Row] | Mapping[str, Sequence[Row]]


class Chart(Widget):
    """Make it in one cell, and `show` in another. `on_pick` gets the row of a clicked mark, as a stranger's input.

    `on_sight` hears whether the chart's place is on the screen, whenever that changes.
    """

    _esm = (
        bundle(Path(__file__).with_name("chart.js"))
        + "export default { render: ({ model, el }) => followChart(model, el) };"
    )

    # Apart, so that a move sends only the rows.
    specs = Dict().tag(sync=True)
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
        self._styled: dict[str, tuple[Design, Spec]] = {}
        self._forms: dict[str, tuple[Design, Rows | Callable[[], Rows]]] = {}
        self._is_narrow, self._in_view = False, True

    def show(
        self,
        design: Design,
        rows: Rows | Callable[[], Rows] | None,
        description: str = "",
        *,
        narrow: tuple[Design, Rows | Callable[[], Rows]] | None = None,
    ) -> Self:
        """Fill `alt.NamedData("rows")` with a list of rows, or several names from a dict. None clears the chart.

        Screen readers hear the `description`. Under 520 pixels the `narrow` design and rows are drawn instead. Rows
        may be a function, which is called only for a browser that needs them, and not for a chart off the screen.
        """
        self._forms = {} if rows is None else {"wide": (design, rows), **({"narrow": narrow} if narrow else {})}
        with self.hold_sync():
            self.description = description
            self.stale = bool(self._forms and self.content and not self._in_view)
            if not self.stale:
                self._send_rows()
        return self

    def draw(self, drawing: Drawing | None) -> Self:
        """Show a finished drawing. None clears the chart."""
        return self.show(drawing.spec, drawing.datasets, drawing.description) if drawing else self.show({}, None)

    @property
    def drawing(self) -> Drawing | None:
        """What is shown, for a printout or a test."""
        if not self._forms:
            return None
        design, rows = self._forms["wide"]
        return Drawing(self._spec("wide", design), _datasets(rows), self.description)

    def receive(self, message: dict[str, Any]) -> None:
        if isinstance(in_view := message.get("view"), bool):
            self._in_view = in_view
        if message.get("narrow") and not self._is_narrow:
            self._is_narrow = self.stale = self._in_view = True
        if self.stale and self._in_view:
            self._send_rows()
        if self._on_pick is not None and isinstance(row := message.get("pick"), dict):
            self._on_pick(row)
        if self._on_sight is not None and isinstance(seen := message.get("sight"), bool):
            self._on_sight(seen)

    def _send_rows(self) -> None:
        with self.hold_sync():
            self.stale = False
            if self._forms:
                self.specs = {form: self._spec(form, design) for form, (design, _) in self._forms.items()}
            self.content = {
                form: {"datasets": _datasets(rows)}
                for form, (_, rows) in self._forms.items()
                if form == "wide" or self._is_narrow or not callable(rows)
            }

    def _spec(self, form: str, design: Design) -> Spec:
        if isinstance(design, dict):
            return design
        if form not in self._styled or self._styled[form][0] is not design:
            self._styled[form] = design, styled(design)
        return self._styled[form][1]


def _datasets(rows: Rows | Callable[[], Rows]) -> dict[str, Sequence[Row]]:
    found = rows() if callable(rows) else rows
    return dict(found) if isinstance(found, Mapping) else {"rows": found}
