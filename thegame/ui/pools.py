"""Work that must not freeze a table. All visitors share two pools, so that slow work never delays quick work."""

import logging
import os
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache
from typing import Final

from thegame import search
from thegame.engine.errors import GameError, phrase
from thegame.search.estimates import Cancelled
from thegame.ui.questions import Advance, Answer, Question

MOST_WAITING: Final = 8
PROGRESS_STEP: Final = 0.04
"""A progress bar is redrawn only when it has grown by this much."""

log = logging.getLogger(__name__)
_quick_pool = ThreadPoolExecutor(min(8, 2 + (os.cpu_count() or 1)), "thegame-quick")
_slow_pool = ThreadPoolExecutor(1, "thegame-slow")
_slow_places = threading.BoundedSemaphore(1 + MOST_WAITING)


@dataclass
class Job:
    """A question at work, or waiting for it. `tell` hears its progress and its answer, unless the asker is `gone`."""

    question: Question
    tell: Callable[[Answer | Advance], object]
    gone: Callable[[], bool]
    future: Future[None] = field(default_factory=Future)
    cancelled: bool = False
    share: float = 0.0

    def start(self) -> None:
        if self.cancelled:
            return
        if self.question.needs_search and not search.is_ready() and not (ready := warm_up_search()).done():
            # Started now, it would hold a thread of the pool until the search is compiled.
            ready.add_done_callback(lambda _: self.start())
        elif not self.question.slow:
            self.future = _quick_pool.submit(self._run)
        elif _slow_places.acquire(blocking=False):
            self.future = _slow_pool.submit(self._run)
            self.future.add_done_callback(lambda _: _slow_places.release())
        else:
            busy = GameError(phrase("Too many deep analyses are waiting. Try again in a minute."))
            self.future = _quick_pool.submit(self._answer, busy)

    def cancel(self) -> None:
        """Give up the place in the queue, or stop at the next report of progress."""
        self.cancelled = True
        self.future.cancel()

    def _run(self) -> None:
        try:
            self._progress(0)
            result = self.question.work(self._progress)
        except Cancelled:
            return
        except GameError as error:
            result = error
        except Exception:
            log.exception("Background work failed")
            result = GameError(phrase("The analysis failed. The server's log says why."))
        self._answer(result)

    def _progress(self, share: float) -> None:
        # Python waits for pool threads before it exits.
        if self.cancelled or self.gone() or not threading.main_thread().is_alive():
            raise Cancelled
        if self.question.slow and share - self.share >= PROGRESS_STEP:
            self.share = share
            self.tell(Advance(self.question, share))

    def _answer(self, result: object) -> None:
        try:
            if not self.cancelled:
                self.tell(Answer(self.question, result))
        except Exception:
            # A pool would hide it.
            log.exception("An answer could not be shown")


@cache
def warm_up_search() -> Future[None]:
    """Compile the search in the background, once in the server's life. If that fails, each question will say why."""
    finished: Future[None] = Future()

    def warm_up() -> None:
        try:
            search.warm_up()
        except Exception:
            log.exception("The search could not be compiled")
        finished.set_result(None)

    threading.Thread(target=warm_up, name="thegame-warm-up", daemon=True).start()
    return finished
