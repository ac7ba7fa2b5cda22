"""What rooms and tables have in common: short codes that lapse, a bound on guessing them, and hashed cookies."""

import secrets
from collections import deque
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from threading import RLock
from typing import Any, Final, Generic, TypeVar

from thegame.engine.errors import GameError, phrase
from thegame.store.database import Store, server_store

DIGITS: Final = 6
GUESSING_SECONDS: Final = 60
MOST_MISSES_OF_ONE: Final = 10
MOST_MISSES_OF_ALL: Final = 120
"""A browser can forget its cookie, so all misses together are bounded too."""

Place = TypeVar("Place")
Registry = TypeVar("Registry")

_opening: Final = RLock()


def for_server(make: Callable[[Store], Registry]) -> Registry:
    """The rooms or the tables of this server, made once. All its visitors share them, since that is where they meet."""
    with _opening:
        registry: Registry = _made(make, server_store())
        return registry


@cache
def _made(make: Callable[[Store], Any], store: Store) -> Any:
    return make(store)


def key_of(browser: str) -> str:
    """What is stored in place of a browser's cookie. The disk never holds what a browser proves itself with."""
    return sha256(browser.encode(errors="replace")).hexdigest()[:32]


def as_code(typed: str) -> str:
    """`123 456` and `123-456` are both `123456`."""
    return "".join(typed[:80].replace("-", " ").split()).lower()


class Codes(Generic[Place]):
    """The codes of one kind of place. Each works for some `hours` after the last change there.

    Any thread may use it, and it calls nothing while it holds its lock.
    """

    def __init__(self, clock: Callable[[], float], hours: int) -> None:
        self._clock, self._lifetime, self._lock = clock, hours * 3600, RLock()
        self._places: dict[str, tuple[Place, float]] = {}
        self._misses = deque[tuple[float, str]]()

    def keep(self, place: Place, changed: float, code: str = "") -> str:
        """Let a code lead to a place that last `changed` at that time. With no `code`, a new one is drawn."""
        lowest = 10 ** (DIGITS - 1)
        with self._lock:
            while not code:
                drawn = str(lowest + secrets.randbelow(9 * lowest))
                code = "" if drawn in self._places else drawn
            self._places[code] = place, changed + self._lifetime
        return code

    def drop(self, code: str) -> None:
        with self._lock:
            self._places.pop(code, None)

    def get(self, code: str) -> Place | None:
        """For a code that the server itself has kept. What a visitor types goes through `find`."""
        place, until = self._places.get(code, (None, 0.0))
        return place if until > self._clock() else None

    @property
    def places(self) -> list[Place]:
        """Those whose codes still work."""
        now = self._clock()
        with self._lock:
            return [place for place, until in self._places.values() if until > now]

    def take_lapsed(self) -> list[Place]:
        """The places whose time is up. Each is returned once, and its code is then free."""
        now = self._clock()
        with self._lock:
            lapsed = [code for code, (_, until) in self._places.items() if until <= now]
            return [self._places.pop(code)[0] for code in lapsed]

    def find(self, typed: str, browser: str, knows: Callable[[Place], bool] = lambda place: False) -> Place | None:
        """The place with a code as typed, or None.

        After too many misses a right code is refused too, or guessing would go on. A place that `knows` the browser
        still lets it in.
        """
        place, now = self.get(as_code(typed)), self._clock()
        if place is not None and knows(place):
            return place
        with self._lock:
            while self._misses and self._misses[0][0] <= now - GUESSING_SECONDS:
                self._misses.popleft()
            own = sum(who == browser for _, who in self._misses)
            if len(self._misses) >= MOST_MISSES_OF_ALL or own >= MOST_MISSES_OF_ONE:
                raise GameError(phrase("Too many wrong codes have been tried. Please wait a minute."))
            if place is None:
                self._misses.append((now, browser))
        return place
