"""The one loop under every page. It knows no coach and no course.

A page is a frozen `State` and a `Page` of pure methods. The `Loop` gives each message to the page, saves what has
changed, draws the scene, writes the address, and starts the slow work that the new state asks for.

It reads the owner's library from the store before each message, and saves the changes after it. Visitors share no
state but rooms and friends' tables, which live in `store` behind a lock and reach a page as an `OutsideChange`.
"""

import logging
import secrets
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, tzinfo
from functools import partial
from hashlib import sha256
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeAlias, TypeVar

import marimo as mo

from thegame import search
from thegame.engine.errors import GameError, phrase
from thegame.store.database import Store, server_store
from thegame.store.library import Library
from thegame.store.library.archive import moved_in
from thegame.store.library.games import read_library, save_library
from thegame.ui.board import Board, Scene
from thegame.ui.board.blocks import Paragraph
from thegame.ui.browser import Address, Event, Hello
from thegame.ui.drawing import Drawing
from thegame.ui.drawing.situation import Situation
from thegame.ui.jobs import Job, JobAnswer, JobQuestion, PartDone
from thegame.ui.visit import Visit

Result = TypeVar("Result")


@dataclass(frozen=True, kw_only=True)
class State:
    """Subclass it as a frozen dataclass."""

    error: GameError | None = None
    """Why the last event was refused, or the last work failed. The loop shows it until the next event."""
    answers: Mapping[JobQuestion, object] = field(default_factory=dict, repr=False)
    shares: Mapping[JobQuestion, float] = field(default_factory=dict, repr=False)
    """How far the slow questions have come. One that is missing here still waits its turn."""
    library: Library = field(default_factory=Library, repr=False, compare=False)
    """The owner's games and progress. On a page that keeps nothing, it starts empty and is never saved."""
    trouble: GameError | None = None
    """Why saving does not work just now."""
    loaded: bool = False
    """Whether the browser has said hello. Until then its time zone, and any games that it holds, are unknown."""
    zone: tzinfo | None = None
    now: datetime = field(default=datetime.min, compare=False)
    """By the visitor's clock."""
    spare_seed: int = field(default=0, compare=False)
    """A random number, new for each event."""
    search_ready: bool = True

    def answer(self, question: JobQuestion | None, kind: type[Result]) -> Result | None:
        """None until it has come, or if the work failed."""
        found = self.answers.get(question) if question else None
        return found if isinstance(found, kind) else None

    def following(self, before: "State") -> Self:
        """This fresh state, in the browser and at the time of the one that it replaces."""
        kept = ("library", "trouble", "loaded", "zone", "now", "spare_seed", "search_ready")
        return replace(self, **{name: getattr(before, name) for name in kept})


S = TypeVar("S", bound=State)
_AnyState = TypeVar("_AnyState", bound=State)


class Download(NamedTuple):
    name: str
    text: str


class OutsideChange(NamedTuple):
    """Something that did not come from this browser. Any thread may feed it to the loop."""

    content: object


class Go(NamedTuple):
    link: str


Message: TypeAlias = Event | JobAnswer | PartDone | Hello | OutsideChange


@dataclass(frozen=True)
class Page(ABC, Generic[S]):
    """Only `arrive`, `update` and `scene` must be written. A `GameError` that any update raises is shown.

    Only a page that visitors share has side effects, so tests need no browser.
    """

    visit: Visit

    board: ClassVar[type[Board]] = Board
    keeps: ClassVar[bool] = False
    """Whether the state has the owner's library, and changes to it are saved: see `keeping.py`."""

    @abstractmethod
    def arrive(self, blank: State) -> S:
        """The state that the visit's address names. `blank` has the time, a spare seed and the library."""

    @abstractmethod
    def update(self, state: S, event: Event) -> S:
        """The state after a click, a key or a tick. Return `state` itself for an event that means nothing now."""

    @abstractmethod
    def scene(self, state: S) -> Scene:
        """All that the board shows."""

    def questions(self, state: S) -> Iterable[JobQuestion]:
        """All that the state wants to know, answered or not. An answer is kept while its question is listed."""
        return ()

    def answered(self, state: S, answer: JobAnswer) -> S:
        """The state once an answer has come. It is in `state.answers` already."""
        return replace(state, error=answer.result) if isinstance(answer.result, GameError) else state

    def loaded(self, state: S) -> S:
        """The state once the browser has said hello."""
        return state

    def informed(self, state: S, news: object) -> S:
        """The state after `OutsideChange` from a cell, or from another visitor."""
        return state

    def opened(self, feed: Callable[[OutsideChange], object], has_left: Callable[[], bool]) -> None:
        """Called once the board is up. A page that follows other visitors begins to listen here."""
        return

    def address(self, state: S) -> Address:
        """The parameters from which `arrive` rebuilds the state."""
        return {}

    def place(self, state: S) -> str:
        """When this changes, Back leads to the state before."""
        return ""

    def download_or_link(self, state: S, event: Event) -> Download | Go | None:
        """What an event asks of the browser, in place of an update."""
        return None

    def read_by_cells(self, state: S) -> object:
        """Whenever this changes, the cells that read the table run again."""
        return None

    # The loop calls the methods below. A base class extends them with what several pages have in common.

    def first_state(self, blank: State) -> S:
        return self.arrive(blank).following(blank)

    def next_state(self, state: S, message: Message) -> S:
        if isinstance(message, Hello):
            return self.loaded(replace(state, library=moved_in(state.library, message.texts, state.now)))
        if isinstance(message, Event) and message.action == "wake":
            return state
        if isinstance(message, Event):
            # A tick is nobody's doing, and no reason to take a message off the page.
            clears = state.error and message.action != "tick"
            return self.update(replace(state, error=None) if clears else state, message)
        if isinstance(message, OutsideChange):
            return self.informed(state, message.content)
        if message.question not in self.open_questions(state):
            return state
        if isinstance(message, PartDone):
            return replace(state, shares={**state.shares, message.question: message.share})
        state = replace(state, answers={**state.answers, message.question: message.result})
        return self.answered(state, message) if message.question in self.questions(state) else state

    def all_questions(self, state: S) -> list[JobQuestion]:
        return list(self.questions(state))

    def open_questions(self, state: S) -> list[JobQuestion]:
        return [question for question in self.all_questions(state) if question not in state.answers]

    def whole_address(self, state: S) -> Address:
        return self.address(state)

    def whole_scene(self, state: S) -> Scene:
        """The scene with its failures: where the eye is for a refusal, and above the table for the store."""
        say, scene = self.visit.say, self.scene(state)
        if state.trouble:
            scene = replace(scene, notice=[Paragraph(say.error(state.trouble), "warn"), *scene.notice])
        return replace(scene, error=say.error(state.error)) if state.error else scene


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
        self._jobs: dict[JobQuestion, Job] = {}
        self.state = page.first_state(_present(self._with_latest(State())))
        self._cells_saw = page.read_by_cells(self.state)
        self.cells_read_selection = False
        """Until a cell has read something that depends on the chosen card, choosing one runs no cell again."""
        place = sha256(f"{self._store.folder} {self._owner}".encode()).hexdigest()[:12] if self._store else ""
        self.board = page.board(self.feed, library=place)
        with self._lock:
            self._show()
        if self._store:
            self._store.listeners.add(lambda: self.feed(Event("wake")), lambda: self.board.closed, self._owner)
        page.opened(self.feed, lambda: self.board.closed)

    def feed(self, message: Message) -> None:
        with self._lock:
            if self.board.closed:
                return None
            action = message.action if isinstance(message, Event) else ""
            # Choosing a card is the commonest event, and changes nothing that is kept.
            selecting = action == "select"
            state = self.state if selecting else self._with_latest(self.state)
            if action == "wake" and state is self.state:
                return None
            state = _present(replace(state, loaded=True, zone=message.zone) if isinstance(message, Hello) else state)
            try:
                if isinstance(message, Event) and (wanted := self.page.download_or_link(state, message)):
                    return self.board.download(*wanted) if isinstance(wanted, Download) else self.board.go(*wanted)
                self.state = self._saved(self._advanced(state, message))
                if isinstance(message, Hello) and message.texts and not (self.state.trouble or self.state.error):
                    self.board.confirm_move()
                return self._show(rerun=self.cells_read_selection or not selecting)
            except GameError as error:
                self.state = replace(state, error=error)
            except Exception:
                log.exception("%s could not take a message", type(self.page).__name__)
                cause = GameError(phrase("That did not work, and nothing has changed. The server's log says why."))
                self.state = replace(state, error=cause)
            return self._show(inquire=isinstance(message, Event))

    def _advanced(self, state: S, message: Message) -> S:
        """The next state, without the answers that nobody asks for any more. A refusal changes only `error`."""
        try:
            state = self.page.next_state(state, message)
        except GameError as error:
            state = replace(state, error=error)
        wanted = set(self.page.all_questions(state))
        answers = {question: result for question, result in state.answers.items() if question in wanted}
        shares = {question: share for question, share in state.shares.items() if question in wanted - answers.keys()}
        same = len(answers) == len(state.answers) and len(shares) == len(state.shares)
        return state if same else replace(state, answers=answers, shares=shares)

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

    def _show(self, *, inquire: bool = True, rerun: bool = True) -> None:
        page, state, board = self.page, self.state, self.board
        scene, address = page.whole_scene(state), page.whole_address(state)
        with board.hold_sync():
            board.address, board.place = dict(address), page.place(state)
            board.show(page.visit.say, scene)
            if (read := page.read_by_cells(state)) != self._cells_saw:
                self._cells_saw = read
                board.changes += rerun
        if inquire:
            self._inquire()

    def _inquire(self) -> None:
        """Start what the state wants to know, and stop what it no longer does."""
        wanted = self.page.open_questions(self.state)
        for question in set(self._jobs).difference(wanted):
            self._jobs.pop(question).cancelled = True
        for question in wanted:
            if question not in self._jobs:
                self._jobs[question] = Job(question, self.feed, lambda: self.board.closed)
                self._start(self._jobs[question])


class PageElement(mo.ui.anywidget, Generic[S]):
    """Give it a name in one cell. Other cells that read it run again whenever the page's `read_by_cells` changes.

    marimo reruns cells only for a change that comes from the browser, so the board echoes each one after drawing it.
    A cell may run twice, so it must do nothing but show. A subclass offers properties of the state for cells to read.
    """

    def __init__(self, page: Page[S]) -> None:
        self._loop = Loop(page)
        super().__init__(self._loop.board)

    def draw(self, visit: Visit, **pictures: Callable[[Visit, Situation, int], Drawing | None]) -> None:
        """Draw these under the hand after every click. Each is called with the visit, a situation and a width."""
        self._loop.board.draw_with({name: partial(picture, visit) for name, picture in pictures.items()})

    @property
    def situation(self) -> Situation | None:
        """What the pictures are drawn from; None if there is no hand on the screen."""
        self._loop.cells_read_selection = True
        return self._loop.board.situation

    @property
    def _state(self) -> S:
        return self._loop.state

    @property
    def _state_with_selection(self) -> S:
        """For a property that depends on the chosen card."""
        self._loop.cells_read_selection = True
        return self._loop.state

    def _ipython_display_(self) -> None:
        """Jupyter needs the bare widget."""
        from IPython.display import display

        display(self.widget)  # type: ignore[no-untyped-call]

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self.widget._repr_mimebundle_(**options)
