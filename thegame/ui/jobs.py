"""Slow work as values, and the threads that do it.

A question holds all that it is about, so no answer fits any other. All visitors share a few queues, so that long work
never delays quick work.
"""

import logging
import os
import subprocess
import sys
import threading
import time
from abc import ABC, abstractmethod
from collections import OrderedDict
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
    """Whether visitors who ask the same get one computation. Then `==` must cover all that the answer rests on."""
    reads_file: ClassVar[bool] = False
    """A file of thousands of games takes minutes, so files have a queue of their own and no review waits for one."""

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
QUICK_SECONDS: Final = 0.3
"""Quick work that has used more processor time, such as a hard ending, starts again in a queue of its own."""
MOST_REMEMBERED: Final = 32

log = logging.getLogger(__name__)
_quick_pool = ThreadPoolExecutor(min(8, 2 + (os.cpu_count() or 1)), "thegame-quick")
_overdue_pool = ThreadPoolExecutor(1, "thegame-overdue")
# Nobody is turned away: a visitor asks only a few questions at a time, and visitors are bounded.
_slow_pool = ThreadPoolExecutor(1, "thegame-slow")
_file_pool = ThreadPoolExecutor(1, "thegame-files")

_lock: Final = threading.Lock()
_under_way: Final[dict[JobQuestion, "_Work"]] = {}
_remembered: Final = OrderedDict[JobQuestion, object]()
"""The work on `shared` questions, and their latest answers."""


@dataclass(eq=False)
class Job:
    """One visitor's question. `tell` hears its progress and its answer, unless the asker is `gone`."""

    question: JobQuestion
    tell: Callable[[JobAnswer | PartDone], object]
    gone: Callable[[], bool]
    future: Future[None] = field(default_factory=Future)
    """Done once the job has been answered or dropped."""
    cancelled: bool = False

    def start(self) -> None:
        question = self.question
        if question.needs_search and not search.is_ready() and not (ready := warm_up_search()).done():
            # Started now, it would hold a thread of the pool until the search is compiled.
            ready.add_done_callback(lambda _: self.start())
            return
        with _lock:
            if question.shared and question in _remembered:
                _remembered.move_to_end(question)
                _quick_pool.submit(self.finish, JobAnswer(question, _remembered[question]))
            elif question.shared and question in _under_way:
                _under_way[question].jobs.append(self)
            else:
                work = _Work(question, [self])
                if question.shared:
                    _under_way[question] = work
                pool, seconds = (_slow_pool, None) if question.slow else (_quick_pool, QUICK_SECONDS)
                (_file_pool if question.reads_file else pool).submit(work.run, seconds)

    def cancel(self) -> None:
        """The work stops at its next report of progress, unless somebody else waits for it."""
        self.cancelled = True

    @property
    def wanted(self) -> bool:
        return not (self.cancelled or self.gone())

    def hear(self, news: JobAnswer | PartDone) -> None:
        try:
            if self.wanted:
                self.tell(news)
        except Exception:
            # A pool would hide it.
            log.exception("An answer could not be shown")

    def finish(self, answer: JobAnswer | None) -> None:
        if answer is not None:
            self.hear(answer)
        self.future.set_result(None)


class _Overdue(Cancelled):
    pass


@dataclass
class _Work:
    question: JobQuestion
    jobs: list[Job]
    share: float = 0.0
    deadline: float | None = None

    def run(self, seconds: float | None = None) -> None:
        self.deadline = None if seconds is None else time.thread_time() + seconds
        try:
            self._progress(0)
            result = self.question.work(self._progress)
        except _Overdue:
            _overdue_pool.submit(self.run)
            return
        except Cancelled:
            self._finish(None)
            return
        except GameError as error:
            result = error
        except Exception:
            log.exception("Background work failed")
            result = GameError(phrase("The analysis failed. The server's log says why."))
        self._finish(JobAnswer(self.question, result))

    def _progress(self, share: float) -> None:
        with _lock:
            # Python waits for pool threads before it exits.
            if not (any(job.wanted for job in self.jobs) and threading.main_thread().is_alive()):
                self._close()
                raise Cancelled
            jobs = list(self.jobs)
        if self.deadline is not None and time.thread_time() > self.deadline:
            raise _Overdue
        if self.question.slow and share - self.share >= PROGRESS_STEP:
            self.share = share
            for job in jobs:
                job.hear(PartDone(self.question, share))

    def _close(self) -> None:
        """Whoever asks from now on does not join this work."""
        if self.question.shared and _under_way.get(self.question) is self:
            del _under_way[self.question]

    def _finish(self, answer: JobAnswer | None) -> None:
        with _lock:
            self._close()
            if self.question.shared and answer and not isinstance(answer.result, GameError):
                _remembered[self.question] = answer.result
                if len(_remembered) > MOST_REMEMBERED:
                    _remembered.popitem(last=False)
        for job in self.jobs:
            job.finish(answer)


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
    """numba compiles in Python, so in this process it would take turns with the pages. Another fills the cache."""
    from thegame.search.kernel.cache import is_empty

    if is_empty():
        with suppress(OSError):
            quick_look = "import sys, thegame.search as search; search.warm_up(on_ready=sys.exit)"
            subprocess.run([sys.executable, "-P", "-c", quick_look], input=b"", capture_output=True, check=False)
