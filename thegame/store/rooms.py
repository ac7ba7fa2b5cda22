"""Rooms. A room is all that a class has done: where its teacher is, what was typed, and what nameless pupils answered.

Each teacher's browser has one. Opening it gives it a code, which lets anyone answer and do nothing else.
"""

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from math import inf
from threading import RLock
from typing import Any, Final, NamedTuple
from weakref import WeakValueDictionary

from thegame.engine.errors import GameError, phrase
from thegame.store.codes import Codes, for_server, key_of
from thegame.store.database import Store
from thegame.store.listeners import Listeners

MOST_OPEN: Final = 20
MOST_KEPT: Final = 5000
"""Neither of these two bounds ever stops the teacher at the tutor's own machine."""
MOST_PUPILS: Final = 60
MOST_NUMBERS: Final = 600
MOST_TASKS: Final = 200
HOURS: Final = 12
"""A room's code works this long after its last change. Its results stay until the teacher erases them."""

TOO_LATE: Final = phrase("The teacher has moved on, so this answer was not counted.")

_KIND: Final = "room"
_LIFETIME: Final = HOURS * 3600


class RoomError(GameError):
    """Something that a room does not allow."""


class Kind(StrEnum):
    GUESS = "guess"
    HAND = "hand"
    DECIDE = "decide"
    TURN = "turn"
    DEAL = "deal"
    TABLES = "tables"
    ODDS = "odds"


class Task(NamedTuple):
    """What is put to a class. It holds no words, so that each pupil reads it in their own language.

    `about` is a demo's settings, a game with the turns on offer, the common deal's seed, or a draw in Live odds.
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
        self.is_local = bool(parts.get("local"))
        """Whether its teacher sits at the machine that runs the tutor."""
        self._rooms, self._parts = rooms, parts

    @property
    def code(self) -> str:
        """Empty until the room is opened, and again once its time is up."""
        code = str(self._parts.get("code", ""))
        return code if self._rooms.with_code(code) is self else ""

    @property
    def changed(self) -> float:
        return float(self._parts.get("until", 0) - _LIFETIME)

    @property
    def idle_seconds(self) -> float:
        return self._rooms.store.clock() - self.changed

    @property
    def browsers(self) -> list[str]:
        """The keys of the other browsers in which the teacher has continued this class."""
        return list(self._parts.get("browsers", ()))

    @property
    def class_of_other_browser(self) -> "Room | None":
        """While this one is unused: the latest class that was taught at this machine in another browser."""
        if not self.is_local or self.has_results or self.code:
            return None
        others = (room for room in self._rooms.kept if room.is_local and room.has_results)
        return max(others, key=lambda room: room.changed, default=None)

    @property
    def has_results(self) -> bool:
        return bool(self.tasks or self.place("tables").get("tables"))

    @property
    def lifetime(self) -> float:
        """How long the store keeps it after its last change."""
        return inf if self.has_results or self._sliders else _LIFETIME

    @property
    def has_only_sliders(self) -> bool:
        return bool(self._sliders) and self._parts.keys() <= {*self._sliders, "until", "local"}

    @property
    def trouble(self) -> GameError | None:
        return self._rooms.store.trouble

    @property
    def has_work(self) -> bool:
        """Whether a new class would inherit any entry, answer or verdict."""
        return self.has_results or any(self._tasks(part) for part in ("texts", "revealed"))

    @property
    def task(self) -> Task | None:
        asked = self._parts.get("asked")
        return Task.read(asked[0]) if asked else None

    def phase_of(self, task: Task) -> Phase:
        """A task that the teacher has left is closed, and one whose answer was revealed never opens again."""
        with self.lock:
            phase = Phase(self._parts["asked"][1]) if task == self.task else Phase.CLOSED
            return Phase.REVEALED if phase is Phase.OPEN and self.is_revealed(task) else phase

    def phase_for(self, task: Task, *, is_open: bool) -> Phase:
        """The phase to `ask` a task in. One that was revealed is never closed, so that pupils still see its answer."""
        return Phase.OPEN if is_open or self.is_revealed(task) else Phase.CLOSED

    def is_revealed(self, task: Task) -> bool:
        return f"revealed/{task}" in self._parts

    def solution(self, task: Task) -> Any:
        """What the teacher's page worked out when it revealed the task, if pupils' pages cannot do that."""
        found = self._parts.get(f"revealed/{task}")
        return None if found is True else found

    def place(self, activity: str) -> dict[str, Any]:
        """Where the teacher is in a demo or at a table."""
        return dict(self._parts.get(f"place/{activity}", {}))

    def sliders(self, demo: int) -> dict[str, int]:
        """Those that the teacher has moved. Sheets are printed ahead, so they last from one class to the next."""
        # Version 1 kept them with the place.
        lasting = self._parts.get(f"sliders/{demo}") or self.place(f"demo{demo}").get("settings", {})
        return dict(self._parts.get(f"class-sliders/{demo}", lasting))

    def typed(self, task: Task) -> tuple[float, ...]:
        """The guesses or the tally that the teacher typed."""
        return tuple(self._parts.get(f"typed/{task}", ()))

    def texts(self, task: Task) -> tuple[str, ...]:
        """The same as it stands in the fields, mistyped or not."""
        return tuple(self._parts.get(f"texts/{task}", ()))

    def answers(self, task: Task) -> dict[int, Answer]:
        """Each pupil's answer, by the number they got on joining."""
        return {int(pupil): Answer(*answer) for pupil, answer in self._parts.get(f"answers/{task}", {}).items()}

    def guesses(self, task: Task) -> tuple[float, ...]:
        """Typed and sent together."""
        return (*self.typed(task), *(answer.value for answer in self.answers(task).values()))

    @property
    def tasks(self) -> list[Task]:
        """Those with an answer or a typed entry."""
        return list(dict.fromkeys(self._tasks("answers") + self._tasks("typed")))

    # The teacher

    def ask(self, task: Task | None, phase: Phase = Phase.OPEN) -> None:
        if self.code and self._change({"asked": task and [str(task), str(phase)]}):
            self.pupils.tell()

    def reveal(self, task: Task, solution: object = True) -> None:
        if self._change({f"revealed/{task}": solution}):
            self.pupils.tell()

    def move(self, activity: str, place: Mapping[str, Any]) -> None:
        self._change({f"place/{activity}": dict(place) or None})

    def set_sliders(self, demo: int, moved: Mapping[str, int], *, lasting: bool = True) -> None:
        """Those that are not `lasting` are erased with this class, and the teacher's own then come back."""
        if lasting:
            self._change({f"sliders/{demo}": dict(moved) or None, f"class-sliders/{demo}": None})
        else:
            self._change({f"class-sliders/{demo}": dict(moved)})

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
        """Let pupils in. A room that was open before gets its code back, so that its pupils keep their numbers."""
        former = self._parts.get("code") or self._parts.get("former", "")
        self._rooms.give_code(self, former, lambda code: self._change({"code": code}, force=True))

    def share_with(self, browser: str) -> None:
        self._change({"browsers": [*self.browsers, key_of(browser)]})

    def erase(self, *, keep_sliders: bool = True) -> None:
        """Leave nothing of the class, on the disk either. The next one starts clean."""
        with self.lock:
            self._rooms.drop(self)
            sliders, self._parts = self._sliders if keep_sliders else {}, {}
            self._change(sliders)
            leaving, self.pupils = self.pupils, Listeners()
        leaving.tell()
        self.teachers.tell()

    # A pupil

    def join(self, browser: str, hear: Callable[[], object], has_left: Callable[[], bool]) -> int:
        """The pupil's number: the one that their browser had, or the next. Those who have left free their places."""
        with self.lock:
            ticket, numbers = key_of(self.code + browser), self._parts.get("pupils", {})
            number, present = numbers.get(ticket, len(numbers) + 1), self.pupils.names
            if number > MOST_NUMBERS or (len(present) >= MOST_PUPILS and str(number) not in present):
                raise RoomError(phrase("This room is full: it takes {most} pupils."), most=MOST_PUPILS)
            self.pupils.add(hear, has_left, str(number))
            self._change({"pupils": {**numbers, ticket: number}})
        self.teachers.tell()
        return int(number)

    def knows(self, browser: str) -> bool:
        return key_of(self.code + browser) in self._parts.get("pupils", {})

    def answer(self, pupil: int, task: Task, answer: Answer) -> None:
        with self.lock:
            if self.phase_of(task) is not Phase.OPEN:
                raise RoomError(TOO_LATE)
            self._check_space(task)
            self._change({f"answers/{task}": {**self._parts.get(f"answers/{task}", {}), str(pupil): list(answer)}})
        self.pupils.tell(str(pupil))

    @property
    def _sliders(self) -> dict[str, Any]:
        return {name: part for name, part in self._parts.items() if name.startswith("sliders/")}

    def _tasks(self, part: str) -> list[Task]:
        return [Task.read(name.partition("/")[2]) for name in self._parts if name.startswith(f"{part}/")]

    def _check_space(self, task: Task) -> None:
        if len(tasks := self.tasks) >= MOST_TASKS and task not in tasks:
            raise RoomError(phrase("A room keeps {most} questions. Start a new class."), most=MOST_TASKS)

    def _change(self, parts: Mapping[str, Any], *, force: bool = False) -> bool:
        with self.lock:
            news = {name: value for name, value in parts.items() if force or self._parts.get(name) != value}
            if not news:
                return False
            self._rooms.check_space(self)
            if not self.code and "code" not in news and "code" in self._parts:
                # Its time was up, and only the teacher may open the room again.
                news |= {"code": None, "former": self._parts["code"]}
            news |= {"until": self._rooms.store.clock() + _LIFETIME, "local": self.is_local or None}
            # A new dict, so that readers need no lock.
            self._parts = {name: value for name, value in (self._parts | news).items() if value is not None}
            self._rooms.keep(self, news)
        self.teachers.tell()
        return True


class Rooms:
    """All the rooms in one store."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._lock, self._codes = RLock(), Codes[Room](store.clock, HOURS)
        self._kept: dict[str, Room] = {}
        for key, expires in store.expiries(_KIND).items():
            parts = store.read(_KIND, key)
            room = self._kept[key] = Room(key, self, {"until": expires} | parts)
            if "code" in parts:
                self._codes.keep(room, room.changed, parts["code"])
            if "until" not in parts:
                # An earlier release would have erased its results with its code.
                self.keep(room, {"until": expires})
        # A room in which nothing has happened lasts as long as its teacher's page.
        self._rooms = WeakValueDictionary(self._kept)

    @property
    def has_local_class(self) -> bool:
        """Whether the teacher at the tutor's own machine has a room open."""
        return any(room.is_local for room in self._codes.places)

    def of(self, browser: str, *, local: bool = False) -> Room:
        """The room that this browser teaches."""
        with self._lock:
            key, kept = key_of(browser), self.kept
            for room in kept:
                room.teachers.drop_those_who_left()
                room.pupils.drop_those_who_left()
                if room.idle_seconds >= _LIFETIME and not (room.has_results or room.has_only_sliders):
                    room.erase()
            shared = next((room for room in kept if key in room.browsers), None)
            room = shared or self._rooms.setdefault(key, Room(key, self, {}))
            room.is_local |= local
            if room.key not in self._kept:
                self._make_space()
            return room

    def _make_space(self) -> None:
        """A link alone moves a slider. So on a full server, the oldest unused rooms with no results give way."""
        if (excess := len(self._kept) + 1 - MOST_KEPT) <= 0:
            return
        unused = (
            room for room in self.kept if not (room.has_results or room.is_local or room.code or room.teachers.names)
        )
        for room in sorted(unused, key=lambda each: each.changed)[:excess]:
            room.erase(keep_sliders=False)

    @property
    def kept(self) -> list[Room]:
        return list(self._kept.values())

    def with_code(self, code: str) -> Room | None:
        return self._codes.get(code)

    def find(self, code: str, browser: str = "") -> Room:
        """The room with a code, as typed: `123 456` will do. Guessing is bounded, but shuts out none of its pupils."""
        if room := self._codes.find(code, browser, lambda room: room.knows(browser)):
            return room
        raise RoomError(phrase("No room is open with the code “{code}”. Check it with your teacher."), code=code[:20])

    def give_code(self, room: Room, former: str, take: Callable[[str], object]) -> None:
        with self._lock:
            if room.code:
                return
            self.check_space(room)
            if len(taken := self._codes.places) >= MOST_OPEN and not room.is_local:
                # Or one person could open them all and walk away. The room that gives way keeps its results.
                deserted = [each for each in taken if not (each.is_local or each.teachers.names or each.pupils.names)]
                if not deserted:
                    raise RoomError(phrase("This server has {most} rooms open, and takes no more."), most=MOST_OPEN)
                self._codes.drop(min(deserted, key=lambda each: each.changed).code)
            take(self._codes.keep(room, inf, "" if self.with_code(former) else former))

    # A room calls these under its own lock, so they must not wait for ours.

    def check_space(self, room: Room) -> None:
        if len(self._kept) >= MOST_KEPT and room.key not in self._kept and not room.is_local:
            raise RoomError(phrase("This server keeps {most} classes, and takes no more."), most=MOST_KEPT)

    def keep(self, room: Room, parts: Mapping[str, Any]) -> None:
        self._kept[room.key] = room
        if room.code:
            self._codes.keep(room, room.changed, room.code)
        self.store.write(_KIND, room.key, parts, room.lifetime)

    def drop(self, room: Room) -> None:
        self._codes.drop(room.code)
        self._kept.pop(room.key, None)
        self.store.erase(_KIND, room.key)


def server_rooms() -> Rooms:
    return for_server(Rooms)
