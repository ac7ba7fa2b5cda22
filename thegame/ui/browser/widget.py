"""The widget end of `browser.js`."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Final, TypeAlias

import traitlets

from thegame.ui.browser.events import Event
from thegame.ui.browser.storage import Order, Report
from thegame.ui.widget import Widget, bundle

Address: TypeAlias = Mapping[str, str | None]
"""Parameters of the page's address. None removes one, and those that are not named stay."""

BROWSER_JS: Final = bundle(*(Path(__file__).with_name(f"{name}.js") for name in ("storage", "outbox", "browser")))


class Browser(Widget):
    """It draws nothing itself. `on_message` hears each event once and in order, even across an outage.

    Keys that begin with one of `watch` are reported when the page opens, and whenever another tab changes them.
    """

    _esm = BROWSER_JS + "export default { render: ({ model }) => openBrowser(model).close };"

    address = traitlets.Dict().tag(sync=True)
    place = traitlets.Unicode().tag(sync=True)
    """When this changes, the address that is left stays in the history, for Back."""
    watch = traitlets.List(traitlets.Unicode()).tag(sync=True)
    heard = traitlets.Unicode().tag(sync=True)

    def __init__(
        self, on_message: Callable[[Event | Report], object] | None = None, watch: Sequence[str] = (), **traits: Any
    ) -> None:
        self._listener = on_message
        self._tickets = deque[str](maxlen=16)
        self._last_orders: list[Order] = []
        super().__init__(watch=list(watch), **traits)

    def store(self, orders: Sequence[Order]) -> None:
        if orders:
            self._last_orders += orders
            self.send({"orders": orders})

    def download(self, name: str, text: str) -> None:
        self.send({"download": {"name": name, "text": text}})

    def go(self, link: str) -> None:
        """Open another address of the tutor."""
        self.send({"go": link})

    def receive(self, message: dict[str, Any]) -> None:
        ticket = str(message.get("ticket", ""))[:40]
        if ticket in self._tickets or message.get("action") == "wake":
            # The browser may have missed our last answer: it repeats an event, or is back from sleep.
            if ticket in self._tickets and self._last_orders:
                self.send({"orders": self._last_orders})
            self.heard = ticket
            self.send_state([name for name in self.keys if not name.startswith("_") and name != "layout"])
            return
        if ticket:
            self._tickets.append(ticket)
        self._last_orders = []
        try:
            if self._listener is not None:
                self._listener(Report.read(message) if message.get("action") == "stored" else Event.read(message))
        finally:
            self.heard = ticket
