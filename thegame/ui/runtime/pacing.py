"""Under a crowd the cards come first. Cells then wait their turn, and a table's changes meanwhile make one run."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Final

CROWD: Final = 15
"""Messages in a second. Fewer are no crowd, however slow the machine is."""
WAIT_SECONDS: Final = 0.008
"""In a crowd, messages that wait longer than this for the processor, on average, show that it is short."""
PAUSE_SECONDS: Final = 0.12

log = logging.getLogger(__name__)


class Pacer:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._lock = clock, threading.Lock()
        self._waits = deque[tuple[float, float]](maxlen=2 * CROWD)
        self._queue: dict[Callable[[], object], None] = {}

    @contextmanager
    def timing(self) -> Iterator[None]:
        """Around the work on each message."""
        start, used = self._clock(), time.thread_time()
        try:
            yield
        finally:
            with self._lock:
                self._waits.append((now := self._clock(), now - start - (time.thread_time() - used)))

    def soon(self, rerun: Callable[[], object]) -> None:
        """Call it now, or once in its turn."""
        with self._lock:
            if waits := bool(self._queue) or self._crowded():
                if not self._queue:
                    threading.Thread(target=self._drain, name="thegame-pacer", daemon=True).start()
                self._queue[rerun] = None
        if not waits:
            rerun()

    def _crowded(self) -> bool:
        since = self._clock() - 1
        recent = [waited for when, waited in self._waits if when > since]
        return len(recent) >= CROWD and sum(recent) > WAIT_SECONDS * len(recent)

    def _drain(self) -> None:
        last = False
        while not last:
            with self._lock:
                pause = PAUSE_SECONDS if self._crowded() else PAUSE_SECONDS / 8
            time.sleep(pause)
            with self._lock:
                del self._queue[rerun := next(iter(self._queue))]
                last = not self._queue
            try:
                rerun()
            except Exception:
                log.exception("A table's cells could not be asked to run")


pacer: Final = Pacer()
