"""Processes that share out work, and that end when whoever started them stops, however that happens."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection
from typing import Any, Final, TypeAlias

Spread: TypeAlias = Callable[[Callable[[int], Any], Sequence[int]], Iterator[Any]]
"""As `map`, over seeds."""

_LARGEST_SHARE: Final = 20


@contextmanager
def workers(jobs: int) -> Iterator[Spread]:
    """With one job, the work stays in this process."""
    if jobs <= 1:
        yield map
        return
    context = get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)

    def spread(work: Callable[[int], Any], seeds: Sequence[int]) -> Iterator[Any]:
        size = min(len(seeds) // (8 * jobs) + 1, _LARGEST_SHARE)
        with _hiding_ctrl_c():
            shares = [pool.submit(_each, work, seeds[at : at + size]) for at in range(0, len(seeds), size)]
        for share in shares:
            yield from share.result()

    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            usual = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
            stack.callback(signal.signal, signal.SIGTERM, usual)
        stack.enter_context(lifeline)
        pool = stack.enter_context(ProcessPoolExecutor(jobs, context, _live_by, (lifeline,)))
        # Closed first, so that the pool does not wait for work that nobody wants.
        stack.enter_context(held)
        yield spread
        pool.shutdown()


@contextmanager
def _hiding_ctrl_c() -> Iterator[None]:
    """From the processes that start meanwhile, each of which would print a traceback."""
    with ExitStack() as stack:
        if sys.platform != "win32":
            usual = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, usual)
        yield


def _live_by(lifeline: Connection) -> None:
    def end_with_it() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_it, daemon=True).start()


def _each(work: Callable[[int], Any], seeds: Sequence[int]) -> list[Any]:
    return list(map(work, seeds))
