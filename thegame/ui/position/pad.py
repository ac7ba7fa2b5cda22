"""The 10×10 grid with its buttons and fields: the editor, and the way to enter a draw or a partner's card."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Final

from traitlets import Instance

from thegame.ui.card_grid import GRID_CSS, GRID_JS
from thegame.ui.widget import ELEMENTS_JS, Widget, bundle

_HERE: Final = Path(__file__).parent


class Pad(Widget):
    """Draws a `form` from `forms.py`, or nothing."""

    _esm = bundle(ELEMENTS_JS, GRID_JS, _HERE / "pad.js")
    _css = bundle(GRID_CSS, _HERE / "pad.css")

    form = Instance(dict, allow_none=True).tag(sync=True)

    def __init__(self, on_message: Callable[[dict[str, Any]], None]) -> None:
        super().__init__()
        self._handler = on_message

    def receive(self, message: dict[str, Any]) -> None:
        self._handler(message)
