"""Slow work as values, and the threads that do it.

A question holds all that it is about, so no answer fits any other. All visitors share three queues, so that long work
never delays quick work. Hints and bots take under half a second, even in a hard ending. Reviews and deep looks take
seconds, and reading a file of 2,000 games takes 20.
"""

import logging
import os
import subprocess
import sys
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from inspect import signature
from typing import ClassVar, Final, ParamSpec

from thegame import search
from thegame.engine.errors import GameError, phrase
from thegame.search.estimates import Cancelled, Progress

Parameters = ParamSpec("Parameters")


class JobQuestion(ABC):
    """Subclass it as a frozen dataclass. Work starts when a page lists it, and stops when the page no longer does."""

    @abstractmethod
    def work(self, progress: Progress | None = None) -> object:
        """The answer, or a raised `GameError`. `progress` raises once nobody waits any more."""

    shared: ClassVar[bool] = False
    """Whether visitors who ask the same get one slow computation. Then `==` must cover all that the answer rests on."""
    reads_file: ClassVar[bool] = False
    """Files have a queue of their own, so that no review waits for one."""

    @property
    def slow(self) -> bool:
        """Whether it may take seconds, and so must queue apart from hints and bots."""
        return False

    @property
    def needs_search(self) -> bool:
        return True


@dataclass(frozen=True)
class Call(JobQuestion):
    """What does a function return for these arguments? If it has a `progress` parameter, that is filled in."""

    function: Callable[..., object]
    arguments: tuple[object, ...] = field(hash=False)
    keywords: dict[str, object] = field(hash=False)
    slow: bool = False

    @classmethod
    def of(cls, function: Callable[Parameters, object], *args: Parameters.args, **kwargs: Parameters.kwargs) -> "Call":
        return cls(function, args, kwargs)

    def work(self, progress: Progress | None = None) -> object:
        reporting = {"progress": progress} if "progress" in signature(self.function).parameters else {}
        return self.function(*self.arguments, **self.keywords, **reporting)


@dataclass(frozen=True)
class JobAnswer:
    """`result` is a `GameError` if the work failed."""

    question: JobQuestion
    result: object


@dataclass(frozen=True)
class PartDone:
    """A slow question has had this share of its work done."""

    question: JobQuestion
    share: float


PROGRESS_STEP: Final = 0.04
"""A progress bar is redrawn only when it has grown by this much."""
MOST_REMEMBERED: Final = 32

log = logging.getLogger(__name__)
# Nobody is turned away: a visitor asks only a few questions at a time, and visitors are bounded.
_quick = ThreadPoolExecutor(min(8, 2 + (os.cpu_count() or 1)), "thegame-quick")
_slow = ThreadPoolExecutor(1, "thegame-slow")
_files = ThreadPoolExecutor(1, "thegame-files")

_remembered: Final[dict[JobQuestion, object]] = {}
"""The latest answers to `shared` questions. Only the slow queue's one thread writes here."""


@dataclass(eq=False)
class Job:
    """One visitor's question. `tell` hears its progress and its answer, unless the asker is `gone`."""

    question: JobQuestion
    tell: Callable[[JobAnswer | PartDone], object]
    gone: Callable[[], bool]
    future: Future[None] = field(default_factory=Future)
    """Done once the job has been answered or dropped."""
    cancelled: bool = False
    """Set it, and the work stops at its next report of progress."""

    def start(self) -> None:
        question = self.question
        if question.needs_search and not search.is_ready() and not (ready := warm_up_search()).done():
            # Started now, it would hold a thread of the pool until the search is compiled.
            ready.add_done_callback(lambda _: self.start())
        elif question.shared and (known := _remembered.get(question)) is not None:
            _quick.submit(self._finish, known)
        elif question.reads_file:
            _files.submit(self._run)
        elif question.slow or question.shared:
            _slow.submit(self._run)
        else:
            _quick.submit(self._run)

    @property
    def _wanted(self) -> bool:
        # Python waits for pool threads before it exits.
        return not (self.cancelled or self.gone()) and threading.main_thread().is_alive()

    def _run(self) -> None:
        try:
            self._finish(self._result())
        except Cancelled:
            self.future.set_result(None)
        except GameError as error:
            self._finish(error)
        except Exception:
            log.exception("Background work failed")
            self._finish(GameError(phrase("The analysis failed. The server's log says why.")))

    def _result(self) -> object:
        question, told = self.question, 0.0

        def progress(share: float) -> None:
            nonlocal told
            if not self._wanted:
                raise Cancelled
            if question.slow and share - told >= PROGRESS_STEP:
                told = share
                self._hear(PartDone(question, share))

        progress(0)
        if not question.shared:
            return question.work(progress)
        # Somebody further up the queue may have asked the same.
        if question not in _remembered:
            _remembered[question] = question.work(progress)
        if len(_remembered) > MOST_REMEMBERED:
            del _remembered[next(iter(_remembered))]
        return _remembered[question]

    def _finish(self, result: object) -> None:
        self._hear(JobAnswer(self.question, result))
        self.future.set_result(None)

    def _hear(self, news: JobAnswer | PartDone) -> None:
        try:
            if self._wanted:
                self.tell(news)
        except Exception:
            # A pool would hide it.
            log.exception("An answer could not be shown")


@cache
def warm_up_search() -> Future[None]:
    """Compile the search in the background, once in the server's life. If that fails, each question will say why."""
    finished: Future[None] = Future()

    def warm_up() -> None:
        try:
            _compile_elsewhere()
            search.warm_up(lambda: finished.set_result(None))
        except Exception:
            log.exception("The search could not be compiled")
        if not finished.done():
            finished.set_result(None)

    threading.Thread(target=warm_up, name="thegame-warm-up", daemon=True).start()
    return finished


def _compile_elsewhere() -> None:
    """numba compiles in Python, so in this process it would take turns with the pages. Another fills the cache.

    Without this, the first table after installing appears in 6.5 seconds, and not 5.1.
    """
    from thegame.search.kernel.compiler import is_empty

    if is_empty():
        with suppress(OSError):
            quick_look = "import sys, thegame.search as search; search.warm_up(on_ready=sys.exit)"
            subprocess.run([sys.executable, "-P", "-c", quick_look], input=b"", capture_output=True, check=False)
