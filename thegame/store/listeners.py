"""Telling the open pages that something which they share has changed."""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import Lock
from typing import Final

log = logging.getLogger(__name__)

# One thread of its own, so that a visitor who changes something never waits for, or on, another visitor's page.
_thread: Final = ThreadPoolExecutor(1, "thegame-push")


@dataclass(eq=False)
class _Listener:
    hear: Callable[[], object]
    has_left: Callable[[], bool]
    name: str
    is_due: bool = False


class Listeners:
    """Each is called soon after a change, once for a burst of them, and then reads the new state for itself."""

    def __init__(self) -> None:
        self._listeners: list[_Listener] = []
        self._lock = Lock()

    def add(self, hear: Callable[[], object], has_left: Callable[[], bool], name: str = "") -> None:
        """Call `hear` until `has_left` is true. Several pages of one person share a `name`."""
        with self._lock:
            self._listeners = [*self._present(), _Listener(hear, has_left, name)]

    @property
    def names(self) -> set[str]:
        """Who is still here."""
        with self._lock:
            return {listener.name for listener in self._present()}

    def tell(self, name: str | None = None) -> None:
        """Tell one person's pages, or everybody's."""
        with self._lock:
            self._listeners = self._present()
            for listener in self._listeners:
                if name in (None, listener.name) and not listener.is_due:
                    listener.is_due = True
                    _thread.submit(_deliver, listener)

    def drop_those_who_left(self) -> None:
        """A listener holds its whole page in memory."""
        with self._lock:
            self._listeners = self._present()

    def _present(self) -> list[_Listener]:
        return [listener for listener in self._listeners if not listener.has_left()]


def _deliver(listener: _Listener) -> None:
    listener.is_due = False
    try:
        listener.hear()
    except Exception:
        log.exception("A page could not follow a change")
