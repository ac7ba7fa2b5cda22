"""A bound on guessing short codes."""

import time
from collections import deque
from collections.abc import Callable
from threading import Lock
from typing import Final

from thegame.engine.errors import GameError, phrase

SECONDS: Final = 60
MOST_OF_ONE: Final = 10
MOST_OF_ALL: Final = 120
"""A browser can forget its ticket, so all misses together are bounded too."""


class Attempts:
    """The wrong codes of the last minute. Past a bound a right code is refused too, or guessing would go on."""

    def __init__(self, clock: Callable[[], float] = time.time) -> None:
        self._clock, self._lock = clock, Lock()
        self._misses = deque[tuple[float, str]]()

    def check(self, browser: str) -> None:
        with self._lock:
            while self._misses and self._misses[0][0] <= self._clock() - SECONDS:
                self._misses.popleft()
            if len(self._misses) >= MOST_OF_ALL or sum(who == browser for _, who in self._misses) >= MOST_OF_ONE:
                raise GameError(phrase("Too many wrong codes have been tried. Please wait a minute."))

    def missed(self, browser: str) -> None:
        with self._lock:
            self._misses.append((self._clock(), browser))
