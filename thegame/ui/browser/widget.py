"""The widget end of `browser.js`."""

from collections import deque
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Final, TypeAlias

import traitlets

from thegame.ui.browser.events import Event, Hello
from thegame.ui.widget import Widget, bundle

Address: TypeAlias = Mapping[str, str | None]
"""Parameters of the page's address. None removes one, and those that are not named stay."""

BROWSER_JS: Final = bundle(*(Path(__file__).with_name(f"{name}.js") for name in ("outbox", "browser")))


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
            self.send_state([name for name in self.keys if not name.startswith("_") and name != "layout"])
