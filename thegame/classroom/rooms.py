"""Rooms: a teacher's question, and the answers of nameless pupils. They live in the server's memory only.

A room's code lets anyone answer. Asking, revealing, resetting and closing take the teacher's key.
"""

import secrets
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from threading import RLock
from typing import Final, NamedTuple

from thegame.classroom.demo import Demo, Tally
from thegame.classroom.simulation import Simulation
from thegame.classroom.tasks import ChooseTurn, DealHand, Decide, Guess, Phase, PlayDeal, Task
from thegame.classroom.typed import read_count, read_guess
from thegame.engine.errors import GameError, phrase
from thegame.engine.game import Game
from thegame.engine.rules import Turn
from thegame.language import translator

MOST_ROOMS: Final = 20
MOST_PUPILS: Final = 60
MOST_TASKS: Final = 200
MOST_HOURS: Final = 4
CODE_DIGITS: Final = 6
PRESENT_SECONDS: Final = 30


class RoomError(GameError):
    """Something that a room does not allow."""


class Answer(NamedTuple):
    """A guess, an option's index, a deal's outcome or the cards left; with the cards or the game behind it."""

    value: float
    cards: tuple[int, ...] = ()
    game: Game | None = None


@dataclass(eq=False)
class Room:
    """Shared by its visitors' threads. `revision` grows with each change, so that they need only compare it."""

    code: str
    key: str = field(repr=False)
    clock: Callable[[], float]
    opened: float
    task: Task | None = None
    phase: Phase = Phase.OPEN
    revision: int = 0
    _closed: bool = False
    _numbers: dict[str, int] = field(default_factory=dict, repr=False)
    _seen: dict[str, float] = field(default_factory=dict, repr=False)
    _answers: dict[Task, dict[int, Answer]] = field(default_factory=dict, repr=False)
    _lock: RLock = field(default_factory=RLock, repr=False)

    @property
    def is_open(self) -> bool:
        return not self._closed and self.clock() - self.opened < MOST_HOURS * 3600

    @property
    def present(self) -> int:
        """The pupils whose page has been in touch lately."""
        with self._lock:
            return sum(self.clock() - seen < PRESENT_SECONDS for seen in self._seen.values())

    def phase_of(self, task: Task) -> Phase:
        """A task that the teacher has left is closed, whatever they have revealed since."""
        with self._lock:
            return self.phase if task == self.task else Phase.CLOSED

    def answers(self, task: Task) -> dict[int, Answer]:
        """Each pupil's answer, by the number they got on joining."""
        with self._lock:
            return dict(self._answers.get(task, {}))

    def results(self) -> Mapping[Task, Mapping[int, Answer]]:
        with self._lock:
            return {task: dict(answers) for task, answers in self._answers.items()}

    def values(self, task: Task) -> list[float]:
        return [answer.value for answer in self.answers(task).values()]

    def tally(self, demo: Demo) -> Tally:
        return demo.tally_of([answer.cards for answer in self.answers(DealHand(demo)).values()])

    # The teacher

    def ask(self, key: str, task: Task | None, phase: Phase = Phase.OPEN) -> None:
        with self._lock:
            self._check_teacher(key)
            if (task, phase) != (self.task, self.phase):
                self.task, self.phase = task, phase
                self.revision += 1

    def reset(self, key: str, forgets: Callable[[Task], bool]) -> None:
        with self._lock:
            self._check_teacher(key)
            self._answers = {task: answers for task, answers in self._answers.items() if not forgets(task)}
            self.revision += 1

    def close(self, key: str) -> None:
        with self._lock:
            self.reset(key, lambda _: True)
            self._closed = True

    # A pupil

    def join(self, ticket: str = "") -> str:
        """The pupil's ticket: the one they came back with, or a new one."""
        with self._lock:
            self._check_open()
            if ticket not in self._numbers:
                if len(self._numbers) >= MOST_PUPILS:
                    raise RoomError(phrase("This room is full: it takes {most} pupils."), most=MOST_PUPILS)
                ticket = secrets.token_urlsafe(12)
                self._numbers[ticket] = len(self._numbers) + 1
            self._seen[ticket] = self.clock()
            return ticket

    def answer_of(self, ticket: str, task: Task) -> Answer | None:
        return self.answers(task).get(self._numbers.get(ticket, 0))

    def guess(self, ticket: str, task: Guess, text: str) -> None:
        self._take(ticket, task, Answer(read_guess(text, task.demo.SCALE)))

    def vote(self, ticket: str, task: Decide | ChooseTurn, option: str) -> None:
        options = task.turns if isinstance(task, ChooseTurn) else task.demo.decision(translator()).options
        self._take(ticket, task, Answer(read_count(option, range(len(options)))))

    def deal(self, ticket: str, task: DealHand) -> None:
        """One deal each, from a shuffle of its own: dealing until one likes the hand would bias the class."""
        with self._lock:
            if self.answer_of(ticket, task) is None:
                cards = tuple(Simulation(task.demo, secrets.randbits(63)).cards(1))
                self._take(ticket, task, Answer(task.demo.tally_of([cards]).index(1), cards))

    def game_of(self, ticket: str, task: PlayDeal) -> Game:
        answer = self.answer_of(ticket, task)
        return answer.game if answer and answer.game else task.game

    def play(self, ticket: str, task: PlayDeal, turn: Turn) -> None:
        """The room keeps the game, so a reload neither loses it nor takes a turn back."""
        with self._lock:
            game = self.game_of(ticket, task).play_turn(turn)
            self._take(ticket, task, Answer(game.cards_left, game=game))

    def _take(self, ticket: str, task: Task, answer: Answer) -> None:
        with self._lock:
            self._check_open()
            if ticket not in self._numbers:
                raise RoomError(phrase("Join the room first."))
            if self.phase_of(task) is not Phase.OPEN:
                raise RoomError(phrase("The teacher has moved on, so this answer was not counted."))
            if task not in self._answers and len(self._answers) >= MOST_TASKS:
                raise RoomError(
                    phrase("A room keeps {most} questions. Ask the teacher for a new one."), most=MOST_TASKS
                )
            self._answers.setdefault(task, {})[self._numbers[ticket]] = answer
            self.revision += 1

    def _check_open(self) -> None:
        if not self.is_open:
            raise RoomError(phrase("This room has closed."))

    def _check_teacher(self, key: str) -> None:
        if not secrets.compare_digest(key.encode(errors="replace"), self.key.encode()):
            raise RoomError(phrase("Only the teacher can do that."))


class Rooms:
    """All the rooms of one server."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._rooms: dict[str, Room] = {}
        self._lock = RLock()

    def open(self) -> Room:
        with self._lock:
            rooms = self._still_open()
            if len(rooms) >= MOST_ROOMS:
                raise RoomError(phrase("This server has {most} rooms open, and takes no more."), most=MOST_ROOMS)
            lowest = 10 ** (CODE_DIGITS - 1)
            while (code := str(lowest + secrets.randbelow(9 * lowest))) in rooms:
                continue
            rooms[code] = Room(code, secrets.token_urlsafe(24), self._clock, self._clock())
            return rooms[code]

    def find(self, code: str) -> Room:
        """The room with a code, as typed: `123 456` will do."""
        digits = "".join(code[:40].replace("-", " ").split())
        if room := self._still_open().get(digits):
            return room
        raise RoomError(phrase("No room is open with the code “{code}”. Check it with your teacher."), code=code[:20])

    def run_by(self, key: str) -> Room | None:
        """The room that a teacher's page opened earlier."""
        with self._lock:
            return next((room for room in self._still_open().values() if room.key == key), None)

    def _still_open(self) -> dict[str, Room]:
        with self._lock:
            self._rooms = {code: room for code, room in self._rooms.items() if room.is_open}
            return self._rooms
