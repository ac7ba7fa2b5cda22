"""The one way to the browser: its events, address and downloads, and the base of all our widgets."""

import json
import logging
import threading
from base64 import b64decode
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import timedelta, timezone, tzinfo
from pathlib import Path
from typing import Any, ClassVar, Final, TypeAlias
from zoneinfo import ZoneInfo

# marimo imports IPython.display for each new visitor once IPython is on its way. Taking that import lock first makes
# it wait; otherwise two first visitors at once deadlock, and IPython stays broken until the server restarts.
import IPython.display  # noqa: F401

# isort: split
import anywidget
import traitlets

from thegame.engine.notation.text import MOST_BYTES
from thegame.engine.rules import CARDS, PILES, Pile
from thegame.ui.drawing import FONT
from thegame.ui.drawing.palette import css_variables
from thegame.ui.patches import forget_displayed


def whole_number(text: str, most_digits: int = 9) -> int | None:
    """A number from an address or a field. None for anything but plain digits."""
    digits = text.strip()
    return int(digits) if digits.isascii() and digits.isdigit() and len(digits) <= most_digits else None


_PILES: Final = {pile.letter: pile for pile in PILES}


@dataclass(frozen=True, slots=True)
class Event:
    """One click or key.

    The table's own actions are `select`, `play`, `undo`, `end-turn`, `ask`, `tick` and `close`; any other comes from
    a block. `revision` is that of the scene which the visitor saw, so that a page can drop a late event.
    """

    action: str
    value: str = ""
    card: int | None = None
    pile: Pile | None = None
    revision: int = 0
    data: bytes = b""
    id: str = ""
    """The same when the browser sends the event again."""

    @classmethod
    def read(cls, message: Mapping[str, object]) -> "Event":
        """The event in a message. Whatever is of the wrong kind counts as missing."""
        action, value, card, pile, revision = map(message.get, ("action", "value", "card", "pile", "revision"))
        return cls(
            action=action if isinstance(action, str) else "",
            # One past every limit, so that whoever reads it can refuse it, and nothing is cut silently.
            value=value[: MOST_BYTES + 1] if isinstance(value, str) else "",
            card=card if type(card) is int and card in CARDS else None,
            pile=_PILES.get(pile) if isinstance(pile, str) else None,
            revision=revision if type(revision) is int else -1,
            data=_decoded(message.get("data")),
            id=str(message.get("ticket", ""))[:40],
        )


@dataclass(frozen=True)
class Hello:
    """A page's first message: the visitor's time zone, and what earlier releases left in this browser, by key."""

    zone: tzinfo | None = None
    texts: Mapping[str, str] = field(default_factory=dict, repr=False)

    @classmethod
    def read(cls, message: Mapping[str, object]) -> "Hello":
        """Whatever is of the wrong kind counts as missing."""
        name, minutes, texts = map(message.get, ("zone", "minutes", "texts"))
        zone: tzinfo | None
        try:
            zone = ZoneInfo(str(name)[:60])
        except (KeyError, ValueError, OSError):
            # Windows has no list of zones.
            zone = timezone(timedelta(minutes=minutes)) if type(minutes) is int and abs(minutes) < 24 * 60 else None
        held = texts.items() if isinstance(texts, dict) else ()
        return cls(zone, {_whole(key): _whole(text) for key, text in held if isinstance(text, str)})


def _whole(text: str) -> str:
    """JavaScript allows half a character, and UTF-8 does not."""
    return text.encode(errors="replace").decode()


def _decoded(data: object) -> bytes:
    try:
        return b64decode(data) if isinstance(data, str) else b""
    except ValueError:
        return b""


log = logging.getLogger(__name__)


def bundle(*files: Path) -> str:
    """Several JavaScript or CSS files as one, since a widget is served as a single module."""
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


STATIC: Final = Path(__file__).with_name("static")
SHARED_CSS: Final = bundle(STATIC / "shared.css")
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

    # ipywidgets would make and send a second widget, for styles that we never set.
    layout = None

    def __init__(self, **traits: Any) -> None:
        self._esm = _DEFINE_VARIABLES + str(getattr(self, "_esm", ""))
        self._css = SHARED_CSS + str(getattr(self, "_css", ""))
        super().__init__(**traits)
        self.on_msg(self._on_message)
        self._close_abandoned()
        with self._open_lock:
            self._open[self] = threading.current_thread()

    @property
    def closed(self) -> bool:
        """Whether the visitor has gone. marimo runs each visitor in a thread, which ends with the visit."""
        visit = self._open.get(self)
        return visit is None or not visit.is_alive()

    def receive(self, message: dict[str, Any]) -> None:
        """Handle what the browser sent with `model.send`. It is a stranger's input."""

    def close(self) -> None:
        with self._open_lock:
            self._open.pop(self, None)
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


Address: TypeAlias = Mapping[str, str | None]
"""Parameters of the page's address. None removes one, and those that are not named stay."""

BROWSER_JS: Final = bundle(STATIC / "browser.js")


class Browser(Widget):
    """It draws nothing itself. `on_message` hears each event once and in order, even across an outage.

    If `library` is set, the first message is a `Hello`.
    """

    _esm = BROWSER_JS + "export default { render: ({ model }) => openBrowser(model).close };"

    address = traitlets.Dict().tag(sync=True)
    place = traitlets.Unicode().tag(sync=True)
    """When this changes, the address that is left stays in the history, for Back."""
    library = traitlets.Unicode().tag(sync=True)
    """A name for the place where this visitor's games are kept. The browser sends its old games there only once."""
    heard = traitlets.Unicode().tag(sync=True)

    def __init__(self, on_message: Callable[[Event | Hello], object] | None = None, **traits: Any) -> None:
        self._listener = on_message
        self._tickets = deque[str](maxlen=16)
        super().__init__(**traits)

    def confirm_move(self) -> None:
        """The texts of the `Hello` are saved."""
        self.send({"moved": True})

    def download(self, name: str, text: str) -> None:
        self.send({"download": {"name": name, "text": text}})

    def go(self, link: str) -> None:
        """Open another address of the tutor."""
        self.send({"go": link})

    def receive(self, message: dict[str, Any]) -> None:
        ticket = str(message.get("ticket", ""))[:40]
        repeated = ticket in self._tickets
        if ticket and not repeated:
            self._tickets.append(ticket)
        try:
            if self._listener is not None and not repeated:
                self._listener(Hello.read(message) if message.get("action") == "hello" else Event.read(message))
        finally:
            self.heard = ticket
        if repeated or message.get("action") == "wake":
            # The browser may have missed our last answer: it repeats an event, or is back from sleep.
            self.send_state([name for name in self.keys if not name.startswith("_")])
