"""A running page as a reactive value."""

from typing import Any, Generic

import marimo as mo

from thegame.ui.runtime.loop import Loop
from thegame.ui.runtime.page import Page, S


class Live(mo.ui.anywidget, Generic[S]):
    """Give it a name in one cell. Other cells that read it run again whenever the page's `followed` changes.

    marimo reruns cells only for a change that comes from the browser, so the board echoes each one after drawing it.
    A subclass offers properties of the state for cells to read.
    """

    def __init__(self, page: Page[S]) -> None:
        self._loop = Loop(page)
        super().__init__(self._loop.board)

    @property
    def _state(self) -> S:
        return self._loop.state

    def _ipython_display_(self) -> None:
        """Jupyter needs the bare widget."""
        from IPython.display import display

        display(self.widget)  # type: ignore[no-untyped-call]

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self.widget._repr_mimebundle_(**options)
