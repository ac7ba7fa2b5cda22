"""The anywidget that carries frames to the browser and events back."""

from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Final

import traitlets

from thegame.language import Translator
from thegame.ui.board.events import Event
from thegame.ui.board.frame import frame
from thegame.ui.board.scene import Scene
from thegame.ui.widget import Widget, bundle

_STATIC: Final = Path(__file__).with_name("static")
_SCRIPTS: Final = ("dom", "blocks", "table", "keys", "drag", "browser", "outbox", "board")
_STYLES: Final = ("board", "blocks", "cards", "table", "narrow")


class Board(Widget):
    """A card table with room for blocks around it. Build it once, and `show` each new scene.

    `address` holds parameters for the page's URL (None removes one), and `keep` texts for the browser's storage.
    Each key of `recall` that the browser has stored comes back as a `recall` event.
    """

    _esm = bundle(*(_STATIC / f"{name}.js" for name in _SCRIPTS))
    _css = bundle(*(_STATIC / f"{name}.css" for name in _STYLES))

    frame = traitlets.Dict().tag(sync=True)
    address = traitlets.Dict().tag(sync=True)
    keep = traitlets.Dict().tag(sync=True)
    recall = traitlets.List(traitlets.Unicode()).tag(sync=True)
    heard = traitlets.Unicode().tag(sync=True)

    def __init__(self, on_event: Callable[[Event], object] | None = None, *, recall: Sequence[str] = ()) -> None:
        super().__init__(recall=list(recall))
        self._on_event = on_event
        self._tickets = deque[str](maxlen=16)

    def show(self, say: Translator, scene: Scene) -> None:
        """Draw a scene. Any thread may call this."""
        self.frame = frame(say, scene)

    def download(self, name: str, text: str) -> None:
        """Have the browser save a file."""
        self.send({"name": name, "text": text})

    def receive(self, message: dict[str, Any]) -> None:
        ticket = str(message.get("ticket", ""))[:40]
        if ticket in self._tickets or message.get("action") == "wake":
            # The browser may have missed our last answer: it repeats an event, or is back from sleep.
            self.heard = ticket
            self.send_state(["frame", "address", "heard"])
            return
        if ticket:
            self._tickets.append(ticket)
        try:
            if self._on_event is not None:
                self._on_event(Event.read(message))
        finally:
            self.heard = ticket
