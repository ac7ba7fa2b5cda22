"""Work that must not freeze a table. All visitors share two pools, so that slow work never delays quick work."""

import logging
import os
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Final, TypeVar

from thegame.engine.errors import GameError, phrase
from thegame.search.estimates import Cancelled, Progress
from thegame.ui.pools import warm_up_search as warm_up_search

Result = TypeVar("Result")
Failed = Callable[[GameError], None]

MOST_WAITING: Final = 8
PROGRESS_STEP: Final = 0.04
"""A progress bar is redrawn only when it has grown by this much."""

log = logging.getLogger(__name__)
_quick_pool = ThreadPoolExecutor(min(8, 2 + (os.cpu_count() or 1)), "thegame-quick")
_deep_pool = ThreadPoolExecutor(1, "thegame-deep")
_deep_places = threading.BoundedSemaphore(1 + MOST_WAITING)


class Busy(GameError):
    """The queue of deep analyses is full."""


@dataclass
class Job:
    """A deep analysis, waiting or running."""

    future: Future[None] = field(init=False)
    cancelled: bool = False

    def cancel(self) -> None:
        """Give up the place in the queue, or stop at the next report of progress. `done` is not called."""
        self.cancelled = True
        self.future.cancel()


def quick(work: Callable[[], Result], done: Callable[[Result], None], failed: Failed | None = None) -> Future[None]:
    """Run a hint or a bot's turn, then call `done` or `failed` on the same thread."""
    return _quick_pool.submit(_run, work, done, failed)


def deep(
    work: Callable[[Progress], Result],
    done: Callable[[Result], None],
    on_progress: Progress | None = None,
    failed: Failed | None = None,
) -> Job:
    """Queue an analysis that takes seconds, or raise `Busy`."""
    if not _deep_places.acquire(blocking=False):
        raise Busy(phrase("Too many deep analyses are waiting. Try again in a minute."))
    job = Job()

    def stop_if_unwanted() -> None:
        # Python waits for pool threads before it exits.
        if job.cancelled or not threading.main_thread().is_alive():
            raise Cancelled

    def progress(share: float) -> None:
        stop_if_unwanted()
        if on_progress is not None:
            on_progress(share)

    def watched() -> Result:
        stop_if_unwanted()
        result = work(progress)
        stop_if_unwanted()
        return result

    job.future = _deep_pool.submit(_run, watched, done, failed)
    job.future.add_done_callback(lambda _: _deep_places.release())
    return job


def _run(work: Callable[[], Result], done: Callable[[Result], None], failed: Failed | None) -> None:
    """A pool hides exceptions, so every unexpected one is logged here."""
    try:
        try:
            result = work()
        except Cancelled:
            return
        except Exception as error:
            if failed is not None:
                unknown = GameError(phrase("The analysis failed. The server's log says why."))
                failed(error if isinstance(error, GameError) else unknown)
            if failed is None or not isinstance(error, GameError):
                raise
        else:
            done(result)
    except Exception:
        log.exception("Background work failed")
