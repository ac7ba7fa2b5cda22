"""The two charts as widgets that follow a view."""

from collections.abc import Collection
from pathlib import Path
from threading import Lock
from typing import Any, Final

from traitlets import Instance

from thegame.charts.ranges import pile_ranges
from thegame.engine.view import View
from thegame.language import Translator
from thegame.ui.card_grid import GRID_CSS, GRID_JS
from thegame.ui.chart import CHART_JS, ChartView
from thegame.ui.tracker.inquiry import Inquiry, answer
from thegame.ui.widget import ELEMENTS_JS, bundle

_HERE: Final = Path(__file__).parent


class Chances(ChartView):
    """The chart of chances, with the controls that choose its question."""

    _esm = bundle(ELEMENTS_JS, CHART_JS, GRID_JS, _HERE / "chances.js")
    _css = bundle(GRID_CSS, _HERE / "chances.css")

    panel = Instance(dict, allow_none=True).tag(sync=True)

    def __init__(self, say: Translator) -> None:
        super().__init__()
        self._say = say
        self._inquiry = Inquiry()
        self._table: tuple[View | None, int | None] = (None, None)
        self._changing = Lock()

    def follow(self, view: View | None, selected: int | None) -> None:
        with self._changing:
            self._table = view, selected
            self._redraw()

    def receive(self, message: dict[str, Any]) -> None:
        with self._changing:
            self._inquiry = self._inquiry.update(message)
            self._redraw()

    def _redraw(self) -> None:
        view, selected = self._table
        panel, drawing = (None, None) if view is None else answer(self._say, view, self._inquiry, selected)
        with self.hold_sync():
            self.panel = panel
            self.show(drawing)


class Tracker:
    """Make it in a cell, place `ranges` and `chances` on the page, and call `show` from any thread."""

    def __init__(self, say: Translator) -> None:
        self.ranges = ChartView()
        self.chances = Chances(say)
        self._say = say
        self._shown: tuple[object, ...] = ()
        self._showing = Lock()

    def show(
        self, view: View | None, selected: int | None = None, marked: Collection[int] = (), guessing: bool = False
    ) -> None:
        """Preview the `selected` card and light up the `marked` ones. None blanks both charts.

        With `guessing`, the view's unseen cards are only a guess, so nothing that depends on them is shown.
        """
        with self._showing:
            if (wanted := (view, selected, frozenset(marked), guessing)) == self._shown:
                return
            self._shown = wanted
            if view is None:
                self.ranges.show(None)
            else:
                strip, grid = (
                    pile_ranges(self._say, view, selected, marked, grid=grid, guessing=guessing)
                    for grid in (False, True)
                )
                self.ranges.show(strip, narrow=grid)
            self.chances.follow(None if guessing else view, selected)
