"""The half of the loop that touches the world: one visitor's state, its board, its clock, its store and its work."""

import logging
import secrets
import threading
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from hashlib import sha256
from typing import Generic, TypeVar

from thegame import search
from thegame.engine.errors import GameError, phrase
from thegame.store.database import Store, server_store
from thegame.store.library.owners import read_library, save_library
from thegame.ui.browser import Event, Hello
from thegame.ui.loop import steps
from thegame.ui.loop.page import Download, Page, S
from thegame.ui.loop.state import State
from thegame.ui.pools import Job
from thegame.ui.questions import Question

_AnyState = TypeVar("_AnyState", bound=State)

log = logging.getLogger(__name__)


def _present(state: S) -> S:
    # A seed short enough to read out to a friend.
    seed = secrets.randbelow(10**9)
    return replace(state, now=datetime.now().astimezone(state.zone), spare_seed=seed, search_ready=search.is_ready())


class Loop(Generic[S]):
    """Runs a page on a board. Any thread may `feed` it. `start` sets a job going; tests hold the jobs instead."""

    def __init__(self, page: Page[S], start: Callable[[Job], object] = Job.start, store: Store | None = None) -> None:
        self.page, self._start, self._owner = page, start, page.visit.owner
        self._store = (store or server_store()) if page.keeps else None
        self._lock = threading.RLock()
        self._jobs: dict[Question, Job] = {}
        self.state = steps.arrived(page, _present(self._with_latest(State())))
        self._followed = page.followed(self.state)
        place = sha256(f"{self._store.folder} {self._owner}".encode()).hexdigest()[:12] if self._store else ""
        self.board = page.board(self.feed, library=place)
        with self._lock:
            self._show()
        if self._store:
            self._store.listeners.add(lambda: self.feed(Event("wake")), lambda: self.board.closed, self._owner)
        page.opened(self.feed, lambda: self.board.closed)

    def feed(self, message: steps.Message) -> None:
        with self._lock:
            if self.board.closed:
                return None
            action = message.action if isinstance(message, Event) else ""
            # Choosing a card is the commonest event, and changes nothing that is kept.
            state = self.state if action == "select" else self._with_latest(self.state)
            if action == "wake" and state is self.state:
                return None
            state = _present(replace(state, loaded=True, zone=message.zone) if isinstance(message, Hello) else state)
            try:
                if isinstance(message, Event) and (errand := self.page.errand(state, message)):
                    return self.board.download(*errand) if isinstance(errand, Download) else self.board.go(*errand)
                self.state = self._saved(steps.advanced(self.page, state, message))
                if isinstance(message, Hello) and message.texts and not (self.state.trouble or self.state.error):
                    self.board.confirm_move()
                return self._show()
            except GameError as error:
                self.state = replace(state, error=error)
            except Exception:
                log.exception("%s could not take a message", type(self.page).__name__)
                cause = GameError(phrase("That did not work, and nothing has changed. The server's log says why."))
                self.state = replace(state, error=cause)
            return self._show(inquire=isinstance(message, Event))

    def _with_latest(self, state: _AnyState) -> _AnyState:
        """With the library as other tabs and servers have left it. The same state if they have changed nothing."""
        if self._store is None:
            return state
        library, trouble = read_library(self._store, self._owner, state.library), self._store.trouble
        same = library is state.library and trouble is state.trouble
        return state if same else replace(state, library=library, trouble=trouble)

    def _saved(self, state: S) -> S:
        if self._store is None or not state.library.unsaved:
            return state
        return replace(
            state, library=save_library(self._store, self._owner, state.library), trouble=self._store.trouble
        )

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
