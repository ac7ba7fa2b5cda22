"""Rooms. A room is all that a class has done: where its teacher is, what was typed, and what nameless pupils answered.

Each teacher's browser has one. Opening it gives it a code, which lets anyone answer and do nothing else.
"""

import secrets
from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from functools import cache
from hashlib import sha256
from threading import RLock
from typing import Any, Final, NamedTuple
from weakref import WeakValueDictionary

from thegame.engine.errors import GameError, phrase
from thegame.shared.attempts import Attempts
from thegame.shared.listeners import Listeners
from thegame.shared.store import Store, server_store

MOST_OPEN: Final = 20
MOST_KEPT: Final = 500
MOST_PUPILS: Final = 60
MOST_NUMBERS: Final = 600
MOST_TASKS: Final = 200
HOURS: Final = 12
"""A room is erased this long after its last change."""
CODE_DIGITS: Final = 6

_KIND: Final = "room"


class RoomError(GameError):
    """Something that a room does not allow."""


class Kind(StrEnum):
    GUESS = "guess"
    HAND = "hand"
    DECIDE = "decide"
    TURN = "turn"
    DEAL = "deal"
    TABLES = "tables"


class Task(NamedTuple):
    """What is put to a class. It holds no words, so that each pupil reads it in their own language.

    `about` is a demo's settings as in a link, a game with its ballot, or the seed of the common deal.
    """

    kind: Kind
    demo: int = 0
    about: str = ""

    def __str__(self) -> str:
        return f"{self.kind}/{self.demo}/{self.about}"

    @classmethod
    def read(cls, text: str) -> "Task":
        kind, demo, about = text.split("/", 2)
        return cls(Kind(kind), int(demo), about)


class Phase(StrEnum):
    """Answers are taken only while a task is open."""

    OPEN = "open"
    CLOSED = "closed"
    REVEALED = "revealed"


class Answer(NamedTuple):
    """A guess, an option's index, a hand's group or the cards left; with the cards or turns behind it."""

    value: float
    detail: str = ""
    finished: bool = True


class Room:
    """Any thread may use it. Hold `lock` around a change that depends on what was read."""

    def __init__(self, key: str, rooms: "Rooms", parts: dict[str, Any]) -> None:
        self.key, self.lock = key, RLock()
        self.teachers, self.pupils = Listeners(), Listeners()
        self._rooms, self._parts = rooms, parts

    @property
    def code(self) -> str:
        """Empty until the room is opened."""
        return str(self._parts.get("code", ""))

    @property
    def trouble(self) -> GameError | None:
        return self._rooms.store.trouble

    @property
    def has_work(self) -> bool:
        """Whether a new class would inherit any entry, answer or verdict."""
        return any(self._tasks(part) for part in ("typed", "texts", "answers", "revealed"))

    @property
    def task(self) -> Task | None:
        asked = self._parts.get("asked")
        return Task.read(asked[0]) if asked else None

    def phase_of(self, task: Task) -> Phase:
        """A task that the teacher has left is closed, and one whose answer was revealed never opens again."""
        with self.lock:
            phase = Phase(self._parts["asked"][1]) if task == self.task else Phase.CLOSED
            return Phase.REVEALED if phase is Phase.OPEN and self.is_revealed(task) else phase

    def is_revealed(self, task: Task) -> bool:
        return f"revealed/{task}" in self._parts

    def place(self, activity: str) -> dict[str, Any]:
        """Where the teacher is in a demo or at a table."""
        return dict(self._parts.get(f"place/{activity}", {}))

    def typed(self, task: Task) -> tuple[float, ...]:
        """The guesses or the tally that the teacher typed."""
        return tuple(self._parts.get(f"typed/{task}", ()))

    def texts(self, task: Task) -> tuple[str, ...]:
        """The same as it stands in the fields, mistyped or not."""
        return tuple(self._parts.get(f"texts/{task}", ()))

    def answers(self, task: Task) -> dict[int, Answer]:
        """Each pupil's answer, by the number they got on joining."""
        return {int(pupil): Answer(*answer) for pupil, answer in self._parts.get(f"answers/{task}", {}).items()}

    @property
    def tasks(self) -> list[Task]:
        """Those with an answer or a typed entry."""
        return list(dict.fromkeys(self._tasks("answers") + self._tasks("typed")))

    # The teacher

    def ask(self, task: Task | None, phase: Phase = Phase.OPEN) -> None:
        if self.code and self._change({"asked": task and [str(task), str(phase)]}):
            self.pupils.tell()

    def reveal(self, task: Task) -> None:
        if self._change({f"revealed/{task}": True}):
            self.pupils.tell()

    def move(self, activity: str, place: Mapping[str, Any]) -> None:
        self._change({f"place/{activity}": dict(place) or None})

    def type_in(self, task: Task, values: Sequence[float], texts: Sequence[str] = ()) -> None:
        with self.lock:
            self._check_space(task)
            self._change({f"typed/{task}": list(values) or None, f"texts/{task}": list(texts) if any(texts) else None})

    def forget(self, belongs: Callable[[Task], bool]) -> None:
        with self.lock:
            parts = ("typed", "texts", "answers", "revealed")
            self._change({f"{part}/{task}": None for part in parts for task in self._tasks(part) if belongs(task)})
        self.pupils.tell()

    def open(self) -> None:
        """Let pupils in."""
        self._rooms.give_code(self, lambda code: self._change({"code": code}))

    def erase(self) -> None:
        """Leave nothing of the class, on the disk either. The next one starts clean."""
        with self.lock:
            self._rooms.store.erase(_KIND, self.key)
            self.empty()

    def empty(self) -> None:
        with self.lock:
            self._parts = {}
            leaving, self.pupils = self.pupils, Listeners()
        leaving.tell()
        self.teachers.tell()

    # A pupil

    def join(self, browser: str, hear: Callable[[], object], has_left: Callable[[], bool]) -> int:
        """The pupil's number: the one that their browser had, or the next. Those who have left free their places."""
        with self.lock:
            ticket, numbers = _key(self.code + browser), self._parts.get("pupils", {})
            number, present = numbers.get(ticket, len(numbers) + 1), self.pupils.names
            if number > MOST_NUMBERS or (len(present) >= MOST_PUPILS and str(number) not in present):
                raise RoomError(phrase("This room is full: it takes {most} pupils."), most=MOST_PUPILS)
            self.pupils.add(hear, has_left, str(number))
            self._change({"pupils": {**numbers, ticket: number}})
        self.teachers.tell()
        return int(number)

    def knows(self, browser: str) -> bool:
        return _key(self.code + browser) in self._parts.get("pupils", {})

    def answer(self, pupil: int, task: Task, answer: Answer) -> None:
        with self.lock:
            if self.phase_of(task) is not Phase.OPEN:
                raise RoomError(phrase("The teacher has moved on, so this answer was not counted."))
            self._check_space(task)
            self._change({f"answers/{task}": {**self._parts.get(f"answers/{task}", {}), str(pupil): list(answer)}})
        self.pupils.tell(str(pupil))

    def _tasks(self, part: str) -> list[Task]:
        return [Task.read(name.partition("/")[2]) for name in self._parts if name.startswith(f"{part}/")]

    def _check_space(self, task: Task) -> None:
        if len(tasks := self.tasks) >= MOST_TASKS and task not in tasks:
            raise RoomError(phrase("A room keeps {most} questions. Start a new class."), most=MOST_TASKS)

    def _change(self, parts: Mapping[str, Any]) -> bool:
        with self.lock:
            if not (news := {name: value for name, value in parts.items() if self._parts.get(name) != value}):
                return False
            # A new dict, so that readers need no lock.
            self._parts = {name: value for name, value in (self._parts | news).items() if value is not None}
            self._rooms.keep(self, news)
        self.teachers.tell()
        return True


class Rooms:
    """All the rooms in one store."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._lock, self._attempts = RLock(), Attempts(store.clock)
        self._expiries = {
            Room(key, self, store.read(_KIND, key)): expires for key, expires in store.expiries(_KIND).items()
        }
        # A room in which nothing has happened lasts as long as its teacher's page.
        self._rooms = WeakValueDictionary({room.key: room for room in self._expiries})

    def of(self, browser: str) -> Room:
        """The room that this browser teaches."""
        with self._lock:
            self._drop_old()
            key = _key(browser)
            return self._rooms.setdefault(key, Room(key, self, {}))

    def with_code(self, code: str) -> Room | None:
        return self._open().get(code)

    def find(self, code: str, browser: str = "") -> Room:
        """The room with a code, as typed: `123 456` will do. Guessing is bounded, but shuts out none of its pupils."""
        room = self.with_code("".join(code[:40].replace("-", " ").split()))
        if not (room and room.knows(browser)):
            self._attempts.check(browser)
        if room:
            return room
        self._attempts.missed(browser)
        raise RoomError(phrase("No room is open with the code “{code}”. Check it with your teacher."), code=code[:20])

    def give_code(self, room: Room, take: Callable[[str], object]) -> None:
        with self._lock:
            taken = self._open()
            if room.code:
                return
            if len(taken) >= MOST_OPEN:
                raise RoomError(phrase("This server has {most} rooms open, and takes no more."), most=MOST_OPEN)
            lowest = 10 ** (CODE_DIGITS - 1)
            while (code := str(lowest + secrets.randbelow(9 * lowest))) in taken:
                continue
            take(code)

    def keep(self, room: Room, parts: Mapping[str, Any]) -> None:
        """Called under the room's lock, so it must not wait for ours."""
        self._expiries[room] = self.store.clock() + HOURS * 3600
        self.store.write(_KIND, room.key, parts, HOURS * 3600)

    def _open(self) -> dict[str, Room]:
        with self._lock:
            self._drop_old()
            return {room.code: room for room in list(self._expiries) if room.code}

    def _drop_old(self) -> None:
        kept = sorted(self._expiries.copy().items(), key=lambda entry: (bool(entry[0].code), entry[1]))
        for index, (room, expires) in enumerate(kept):
            if expires <= self.store.clock():
                # The store sweeps for itself: another server that shares it may still be using this room.
                del self._expiries[room]
                room.empty()
                self.store.sweep()
            elif index < len(kept) - MOST_KEPT:
                del self._expiries[room]
                room.erase()


_opening: Final = RLock()


def server_rooms() -> Rooms:
    """Shared by all visitors on purpose: it is where a teacher and their pupils meet."""
    with _opening:
        return _rooms_in(server_store())


@cache
def _rooms_in(store: Store) -> Rooms:
    return Rooms(store)


def _key(browser: str) -> str:
    """The disk never holds what a browser proves itself with."""
    return sha256(browser.encode(errors="replace")).hexdigest()[:32]
