"""A running page as a reactive value."""

from collections.abc import Callable
from functools import partial
from typing import Any, Generic

import marimo as mo

from thegame.charts import Drawing, Situation
from thegame.ui.loop.loop import Loop
from thegame.ui.loop.page import Page, S
from thegame.ui.visit import Visit


class Live(mo.ui.anywidget, Generic[S]):
    """Give it a name in one cell. Other cells that read it run again whenever the page's `followed` changes.

    marimo reruns cells only for a change that comes from the browser, so the board echoes each one after drawing it.
    A subclass offers properties of the state for cells to read.
    """

    def __init__(self, page: Page[S]) -> None:
        self._loop = Loop(page)
        super().__init__(self._loop.board)

    def draw(self, visit: Visit, **pictures: Callable[[Visit, Situation, int], Drawing | None]) -> None:
        """Draw these under the hand after every click. Each is called with the visit, a situation and a width."""
        self._loop.board.draw_with({name: partial(picture, visit) for name, picture in pictures.items()})

    @property
    def situation(self) -> Situation | None:
        """What the pictures are drawn from; None if there is no hand on the screen."""
        return self._loop.board.situation

    @property
    def _state(self) -> S:
        return self._loop.state

    def _ipython_display_(self) -> None:
        """Jupyter needs the bare widget."""
        from IPython.display import display

        display(self.widget)  # type: ignore[no-untyped-call]

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self.widget._repr_mimebundle_(**options)
