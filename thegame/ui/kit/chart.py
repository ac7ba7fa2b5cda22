"""A chart that stays on the page while its rows change."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeAlias

from traitlets import Bool, Dict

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
    watched = Bool().tag(sync=True)

    def __init__(
        self,
        on_pick: Callable[[dict[str, Any]], object] | None = None,
        on_sight: Callable[[bool], object] | None = None,
    ) -> None:
        super().__init__()
        self._on_pick, self._on_sight, self.watched = on_pick, on_sight, on_sight is not None
        self._styled: dict[str, tuple[Design, Spec]] = {}
        self._is_narrow = False
        self._again: Callable[[], object] = lambda: None

    def show(
        self,
        design: Design,
        rows: Rows | None,
        description: str = "",
        *,
        narrow: tuple[Design, Rows | Callable[[], Rows]] | None = None,
    ) -> Self:
        """Fill `alt.NamedData("rows")` with a list of rows, or several names from a dict. None clears the chart.

        Screen readers hear the `description`. Under 520 pixels the `narrow` design and rows are drawn instead. Those
        rows may be a function, which is called only for a browser that needs them.
        """
        self._again = partial(self.show, design, rows, description, narrow=narrow)
        forms: dict[str, tuple[Design, Rows | Callable[[], Rows]]] = {}
        if rows is not None:
            forms = {"wide": (design, rows), **({"narrow": narrow} if narrow else {})}
        needed = {
            form: each() if callable(each) else each
            for form, (_, each) in forms.items()
            if self._is_narrow or not callable(each)
        }
        with self.hold_sync():
            if forms:
                self.specs = {form: self._spec(form, each) for form, (each, _) in forms.items()}
            self.content = {
                form: {"datasets": dict(each) if isinstance(each, Mapping) else {"rows": each}}
                | {"description": description}
                for form, each in needed.items()
            }
        return self

    @property
    def drawing(self) -> Drawing | None:
        """What is shown, for a printout or a test."""
        shown = self.content.get("wide")
        return Drawing(self.specs["wide"], shown["datasets"], shown["description"]) if shown else None

    def receive(self, message: dict[str, Any]) -> None:
        if message.get("narrow") and not self._is_narrow:
            self._is_narrow = True
            self._again()
        if self._on_pick is not None and isinstance(row := message.get("pick"), dict):
            self._on_pick(row)
        if self._on_sight is not None and isinstance(seen := message.get("sight"), bool):
            self._on_sight(seen)

    def _spec(self, form: str, design: Design) -> Spec:
        if isinstance(design, dict):
            return design
        if form not in self._styled or self._styled[form][0] is not design:
            self._styled[form] = design, styled(design)
        return self._styled[form][1]
