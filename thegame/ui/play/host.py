"""Runs one visitor's table: feeds it events, sends its questions to the pools, and draws it."""

import secrets
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import replace
from datetime import date
from typing import Any, Final

from thegame import search
from thegame.coach import Review
from thegame.engine.deals import seed_of_day
from thegame.engine.errors import GameError
from thegame.engine.notation import write
from thegame.language import Translator
from thegame.ui import workers
from thegame.ui.board import Board, Event
from thegame.ui.play.ending import Linker
from thegame.ui.play.questions import Advance, Answer, Question, needs_search, takes_seconds
from thegame.ui.play.seating import address, arrive
from thegame.ui.play.staging import hint_marks, scene_of
from thegame.ui.play.state import Table
from thegame.ui.play.update import update
from thegame.ui.tracker import Tracker

LAST_GAME: Final = "thegame/last-game"
_POLL_SECONDS: Final = 0.3


def random_seed() -> int:
    """Short enough to read out to a friend."""
    return secrets.randbelow(10**9)


class Host:
    """Build it in a cell, and show its `board`. It keeps the charts of a `tracker` up to date.

    With `link_to` the table is a page: it keeps its game in the address and the browser, and links to other pages.
    `on_review` hears of each finished game.
    """

    def __init__(
        self,
        say: Translator,
        table: Table,
        link_to: Linker | None = None,
        tracker: Tracker | None = None,
        on_review: Callable[[Review], object] | None = None,
    ) -> None:
        self._say, self._link_to, self._tracker = say, link_to, tracker
        self._lock = threading.RLock()
        self._jobs: dict[Question, Future[None] | workers.Job] = {}
        self._polling = False
        self._addressed: object = None
        self._tracked: object = None
        self.board = Board(self._on_event, recall=[LAST_GAME] if link_to else [])
        self._on_review = on_review
        self.table = table
        self._change(lambda table: table)

    @classmethod
    def at(
        cls,
        say: Translator,
        params: Mapping[str, str],
        link_to: Linker,
        tracker: Tracker,
        on_review: Callable[[Review], object] | None = None,
    ) -> "Host":
        """The host of the game that an address names."""
        return cls(say, arrive(params, random_seed()), link_to, tracker, on_review)

    def _on_event(self, event: Event) -> None:
        if event.action == "download":
            self.board.download(f"thegame-{date.today()}.game", write(self.table.record))
        elif event.action == "daily":
            self._feed(Event("form-seed", str(seed_of_day(date.today()))))
            self._feed(Event("deal"))
        else:
            self._feed(event)

    def _feed(self, event: Event | Answer | Advance) -> None:
        self._change(lambda table: update(table, event, random_seed()))

    def _change(self, change: Callable[[Table], Table]) -> None:
        with self._lock:
            if self.board.closed:
                for job in self._jobs.values():
                    job.cancel()
                return
            if self.table.search_ready != (ready := search.is_ready()):
                self.table = replace(self.table, search_ready=ready)
            self.table = change(self.table)
            with self.board.hold_sync():
                self._remember()
                self.board.show(self._say, scene_of(self._say, self.table, self._link_to))
            self._track()
            self._inquire()

    def _remember(self) -> None:
        table = self.table
        if self._link_to is None or self._addressed == (now := (table.record, table.settings, table.choosing)):
            return
        self._addressed = now
        try:
            self.board.address = address(table)
        except GameError as error:
            self.table = replace(table, error=error)
            return
        if table.own_last_turn and table.people:
            self.board.keep = {LAST_GAME: self.board.address["g"]}

    def _track(self) -> None:
        table = self.table
        view = table.view if table.settings.tracker and not table.covered else None
        if self._tracker and self._tracked != (now := (view, table.selected, hint_marks(table).passed)):
            self._tracked = now
            self._tracker.show(view, selected=now[1], marked=now[2])

    def _inquire(self) -> None:
        """Start what the table wants to know, and stop what it no longer does."""
        wanted = self.table.open_questions
        for question in set(self._jobs).difference(wanted):
            self._jobs.pop(question).cancel()
        for question in wanted:
            if needs_search(question) and not self.table.search_ready:
                # Asked now, it would hold a thread of the pool until the search is compiled.
                self._poll()
            elif question not in self._jobs:
                self._start(question)

    def _start(self, question: Question) -> None:
        def done(result: Any) -> None:
            self._feed(Answer(question, result))
            if self._on_review and isinstance(result, Review):
                self._on_review(result)

        def advanced(share: float) -> None:
            if share - self.table.counsel.share >= workers.PROGRESS_STEP:
                self._feed(Advance(question, share))

        try:
            if takes_seconds(question):
                self._jobs[question] = workers.deep(question.work, done, advanced, failed=done)
            else:
                self._jobs[question] = workers.quick(question.work, done, failed=done)
        except workers.Busy as error:
            done(error)

    def _poll(self) -> None:
        def look_again() -> None:
            workers.warm_up_search()
            self._polling = False
            self._change(lambda table: table)

        if not self._polling:
            self._polling = True
            timer = threading.Timer(_POLL_SECONDS, look_again)
            timer.daemon = True
            timer.start()
