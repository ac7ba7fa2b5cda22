"""How many visitors the server takes, and how many it starts at once. A visitor is one open page."""

import asyncio
import logging
import os
import time
from collections.abc import Callable
from typing import Final, NamedTuple

MAX_VISITORS: Final = "THEGAME_MAX_VISITORS"
USUAL_MOST: Final = 80
RETURN_SECONDS: Final = 600
STARTING_AT_ONCE: Final = 2
START_SECONDS: Final = 2

log = logging.getLogger(__name__)


def most_visitors() -> int:
    """What `thegame serve --max-visitors` was given, or the usual."""
    given = os.environ.get(MAX_VISITORS, str(USUAL_MOST)).strip()
    if given.isdecimal() and len(given) < 10 and int(given):
        return int(given)
    log.warning("%s must be a whole number above 0, so it is taken as %d.", MAX_VISITORS, USUAL_MOST)
    return USUAL_MOST


class Visitor(NamedTuple):
    browser: str
    session: str


class Capacity:
    """Newcomers get `most` places. A quarter more are kept for those who reload, wake, or are `expected` at a table."""

    def __init__(self, most: int, expected: Callable[[str], bool], clock: Callable[[], float] = time.monotonic) -> None:
        self.most, self._expected, self._clock = most, expected, clock
        self.inside: list[Visitor] = []
        self._left: list[tuple[str, float]] = []

    def has_room_for(self, browser: str) -> bool:
        """Whether to send the page at all. A reload asks for it before the old page has gone."""
        return len(self.inside) < self.most or self._is_inside(browser) or self._may_return(browser)

    def enter(self, visitor: Visitor) -> bool:
        # A phone that wakes may be back before its old connection is known to be dead.
        returning = visitor in self.inside or self._may_return(visitor.browser)
        if len(self.inside) >= self.most + (max(2, self.most // 4) if returning else 0):
            return False
        if used := next((each for each in self._left if each[0] == visitor.browser), None):
            self._left.remove(used)
        self.inside.append(visitor)
        return True

    def leave(self, visitor: Visitor) -> None:
        self.inside.remove(visitor)
        self._left = [*self._left[-4 * self.most :], (visitor.browser, self._clock())]

    def _is_inside(self, browser: str) -> bool:
        return bool(browser) and any(each.browser == browser for each in self.inside)

    def _may_return(self, browser: str) -> bool:
        lately = any(who == browser and self._clock() - when < RETURN_SECONDS for who, when in self._left)
        return bool(browser) and (lately or (not self._is_inside(browser) and self._expected(browser)))


class StartQueue:
    """Pages start a few at a time, because all visitors share one interpreter.

    While 29 reviews open at once, a bystander's click waits for 0.3 s of the server's work. Without this it is 2.6 s.
    """

    def __init__(self) -> None:
        self._free = asyncio.Semaphore(STARTING_AT_ONCE)
        self._starting: dict[object, asyncio.TimerHandle] = {}

    async def wait(self, page: object) -> None:
        await self._free.acquire()
        # A notebook that is slow to start must not keep the others out.
        self._starting[page] = asyncio.get_running_loop().call_later(START_SECONDS, self.done, page)

    def done(self, page: object) -> None:
        if timer := self._starting.pop(page, None):
            timer.cancel()
            self._free.release()
