"""The half of the loop that touches the world: one visitor's state, its board, its clock and its work."""

import logging
import secrets
import threading
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from typing import Generic

from thegame import search
from thegame.engine.errors import GameError, phrase
from thegame.ui.browser import Event
from thegame.ui.pools import Job
from thegame.ui.questions import Question
from thegame.ui.runtime import steps
from thegame.ui.runtime.page import Download, Page, S
from thegame.ui.runtime.state import State

log = logging.getLogger(__name__)


def _present(state: S) -> S:
    # A seed short enough to read out to a friend.
    return replace(state, now=datetime.now(), spare_seed=secrets.randbelow(10**9), search_ready=search.is_ready())


class Loop(Generic[S]):
    """Runs a page on a board. Any thread may `feed` it. `start` sets a job going; tests hold the jobs instead."""

    def __init__(self, page: Page[S], start: Callable[[Job], object] = Job.start) -> None:
        self.page, self._start = page, start
        self._lock = threading.RLock()
        self._jobs: dict[Question, Job] = {}
        self.state = steps.arrived(page, _present(State()))
        self._followed = page.followed(self.state)
        self.board = page.board(self.feed, page.watch)
        with self._lock:
            self._show()
        page.opened(self.feed, lambda: self.board.closed)

    def feed(self, message: steps.Message) -> None:
        with self._lock:
            if self.board.closed:
                return None
            state = _present(self.state)
            try:
                if isinstance(message, Event) and (errand := self.page.errand(state, message)):
                    return self.board.download(*errand) if isinstance(errand, Download) else self.board.go(*errand)
                self.state, orders = steps.advanced(self.page, state, message)
                self.board.store(orders)
                return self._show()
            except GameError as error:
                self.state = replace(state, error=error)
            except Exception:
                log.exception("%s could not take a message", type(self.page).__name__)
                cause = GameError(phrase("That did not work, and nothing has changed. The server's log says why."))
                self.state = replace(state, error=cause)
            return self._show(inquire=isinstance(message, Event))

    def _show(self, *, inquire: bool = True) -> None:
        page, state, board = self.page, self.state, self.board
        scene, address = steps.scene_of(page, state), steps.address_of(page, state)
        with board.hold_sync():
            board.address, board.place = dict(address), page.place(state)
            board.show(page.visit.say, scene)
            if (followed := page.followed(state)) != self._followed:
                self._followed = followed
                board.changes += 1
        if inquire:
            self._inquire()

    def _inquire(self) -> None:
        """Start what the state wants to know, and stop what it no longer does."""
        wanted = steps.open_questions(self.page, self.state)
        for question in set(self._jobs).difference(wanted):
            self._jobs.pop(question).cancel()
        for question in wanted:
            if question not in self._jobs:
                self._jobs[question] = Job(question, self.feed, lambda: self.board.closed)
                self._start(self._jobs[question])
