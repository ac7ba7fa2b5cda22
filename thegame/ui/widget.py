"""What all our widgets share: the styles, a safe message handler, and an end."""

import json
import logging
import threading
from pathlib import Path
from typing import Any, ClassVar, Final

# marimo imports IPython.display for each new visitor once IPython is on its way. Taking that import lock first makes
# it wait; otherwise two first visitors at once deadlock, and IPython stays broken until the server restarts.
import IPython.display  # noqa: F401

# isort: split
import anywidget

from thegame.charts.drawing import FONT
from thegame.charts.palette import css_variables
from thegame.ui.patches import forget_displayed

log = logging.getLogger(__name__)


def bundle(*files: Path) -> str:
    """Several JavaScript or CSS files as one, since a widget is served as a single module."""
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


SHARED_CSS: Final = bundle(Path(__file__).with_name("shared.css"))
VARIABLES_CSS: Final = (
    f":root{{{css_variables('light')}--tg-font:{FONT};--tg-serif:Lora,Georgia,serif;"
    "--tg-radius:10px;--tg-shadow:0 1px 2px #0002,0 4px 14px #0001;--tg-bar:44px}"
    f"@media screen{{:root:has(>body.dark,>body[data-jp-theme-light=false]){{{css_variables('dark')}}}}}"
)

# Outside the tutor no frame has defined the variables, and a widget's own CSS cannot reach the document's root.
_DEFINE_VARIABLES: Final = f"""
if (!getComputedStyle(document.documentElement).getPropertyValue("--tg-ink"))
  document.head.append(Object.assign(document.createElement("style"), {{ textContent: {json.dumps(VARIABLES_CSS)} }}));
"""


class Widget(anywidget.AnyWidget):
    """Give it `_esm` and `_css`, and override `receive`. Any thread may set its traits."""

    _open: ClassVar[dict["Widget", threading.Thread]] = {}
    # Re-entrant, because the garbage collector may close a widget at any moment.
    _open_lock: ClassVar = threading.RLock()
    _added: ClassVar[list[tuple[str, object]]]
    _with_added: ClassVar[type["Widget"]]

    def __init__(self, **traits: Any) -> None:
        self._esm = _DEFINE_VARIABLES + str(getattr(self, "_esm", ""))
        self._css = SHARED_CSS + str(getattr(self, "_css", ""))
        super().__init__(**traits)
        self.on_msg(self._on_message)
        self._close_abandoned()
        with self._open_lock:
            self._open[self] = threading.current_thread()

    def add_traits(self, **traits: Any) -> None:
        """anywidget would make a new class for each widget, only to hold the script and the styles."""
        kind, values = type(self), [(name, trait.default_value) for name, trait in traits.items()]
        if vars(kind).get("_added") == values:
            self.__class__ = kind._with_added
        else:
            super().add_traits(**traits)
            kind._with_added, kind._added = type(self), values

    @property
    def closed(self) -> bool:
        """Whether the visitor has gone. marimo runs each visitor in a thread, which ends with the visit."""
        visit = self._open.get(self)
        return visit is None or not visit.is_alive()

    def receive(self, message: dict[str, Any]) -> None:
        """Handle what the browser sent with `model.send`. It is a stranger's input."""

    def send_state(self, key: Any = None) -> None:
        """As ipywidgets does, but without its search of every row for binary buffers, which we never send."""
        if self._property_lock:
            super().send_state(key)
        elif state := self.get_state(key):
            self._send({"method": "update", "state": state, "buffer_paths": []}, buffers=[])

    def close(self) -> None:
        with self._open_lock:
            self._open.pop(self, None)
        if (layout := self._trait_values.get("layout")) is not None:
            layout.close()
        forget_displayed(self)
        super().close()

    def _on_message(self, _widget: object, message: object, _buffers: object) -> None:
        # marimo would swallow the exception without a trace.
        try:
            if isinstance(message, dict):
                self.receive(message)
        except Exception:
            log.exception("%s could not handle a message", type(self).__name__)

    @classmethod
    def _close_abandoned(cls) -> None:
        """ipywidgets keeps every widget until it is closed, and marimo closes none when a visitor leaves."""
        with cls._open_lock:
            abandoned = [widget for widget, visit in cls._open.items() if not visit.is_alive()]
            for widget in abandoned:
                del cls._open[widget]
        for widget in abandoned:
            widget.close()
