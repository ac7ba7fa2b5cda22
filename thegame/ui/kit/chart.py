"""A chart that stays on the page while its rows change."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, wraps
from typing import TYPE_CHECKING, Any, ParamSpec, Self, TypeAlias

from traitlets import Bool, Dict

from thegame.language import Translator
from thegame.ui.browser import STATIC, Widget, bundle
from thegame.ui.drawing import Drawing, Row, Spec, styled
from thegame.ui.visit import Visit

if TYPE_CHECKING:
    from altair import TopLevelMixin

Design: TypeAlias = "TopLevelMixin | Spec"
Rows: TypeAlias = Sequence[Row] | Mapping[str, Sequence[Row]]
Facts = ParamSpec("Facts")


def design(build: Callable[Facts, "TopLevelMixin"]) -> Callable[Facts, Spec]:
    """Decorates a function that returns an Altair chart, so that it runs once for the same arguments.

    Altair takes 30 to 300 ms to build a chart, and a whole move takes 13. When a value that the function reads from
    another cell changes, marimo defines the function anew, and it starts with an empty memory.
    """

    def spec(*facts: Any, **named: Any) -> Spec:
        return styled(build(*facts, **named))

    remembered: Callable[..., Spec] = lru_cache(maxsize=32, typed=True)(spec)

    @wraps(build)
    def built(*facts: Facts.args, **named: Facts.kwargs) -> Spec:
        return (remembered if _cannot_change((*facts, *named.values())) else spec)(*facts, **named)

    return built


def _cannot_change(fact: object) -> bool:
    """A list or a slider may be the same object as at the last call, and hold something else."""
    if isinstance(fact, tuple):
        return all(map(_cannot_change, fact))
    return isinstance(fact, str | int | float | Translator | Visit | None)


class Chart(Widget):
    """Make it in one cell, and `show` in another. `on_pick` gets the row of a clicked mark, as a stranger's input.

    `on_sight` hears whether the chart's place is on the screen, whenever that changes.

    A design is compiled once for each width, and a move sends only rows. So keep what changes out of the design, and
    sort categories by a field: a chart with new rows remembers the order of the old ones.
    """

    _esm = bundle(STATIC / "chart.js") + "export default { render: renderChart };"

    # Apart, so that a move sends only the rows.
    spec = Dict().tag(sync=True)
    content = Dict().tag(sync=True)
    watched = Bool().tag(sync=True)
    """Whether the browser tells us when the chart comes onto the screen, and when it leaves."""

    def __init__(
        self,
        on_pick: Callable[[dict[str, Any]], object] | None = None,
        on_sight: Callable[[bool], object] | None = None,
    ) -> None:
        super().__init__(watched=on_sight is not None)
        self._on_pick, self._on_sight, self._in_sight = on_pick, on_sight, True
        self._styled: tuple[Design, Spec] | None = None
        self._shown: tuple[Design, Rows | Callable[[], Rows], str] | None = None

    def show(self, design: Design, rows: Rows | Callable[[], Rows] | None, description: str = "") -> Self:
        """Fill `alt.NamedData("rows")` with a list of rows, or several names from a dict. None clears the chart.

        Screen readers hear the `description`. Rows may be a function, which is not called for a chart off the screen.
        """
        self._shown = None if rows is None else (design, rows, description)
        if callable(rows):
            self.watched = True
        if callable(rows) and self.content and not self._in_sight:
            self.content = self.content | {"description": description}
        else:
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
        design, rows, description = self._shown
        return Drawing(self._spec(design), _datasets(rows), description)

    def receive(self, message: dict[str, Any]) -> None:
        if self._on_pick is not None and isinstance(row := message.get("pick"), dict):
            self._on_pick(row)
        if isinstance(in_sight := message.get("sight"), bool):
            if in_sight and not self._in_sight:
                self._send_rows()
            self._in_sight = in_sight
            if self._on_sight is not None:
                self._on_sight(in_sight)

    def _send_rows(self) -> None:
        drawing = self.drawing
        with self.hold_sync():
            self.spec = drawing.spec if drawing else self.spec
            self.content = {"datasets": drawing.datasets, "description": drawing.description} if drawing else {}

    def _spec(self, design: Design) -> Spec:
        if isinstance(design, dict):
            return design
        if self._styled is None or self._styled[0] is not design:
            self._styled = design, styled(design)
        return self._styled[1]


def _datasets(rows: Rows | Callable[[], Rows]) -> dict[str, Sequence[Row]]:
    found = rows() if callable(rows) else rows
    return dict(found) if isinstance(found, Mapping) else {"rows": found}
