"""All that the Review page knows, as one frozen value."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from thegame.coach import Advice, Option, Review, ReviewedTurn
from thegame.course.examples import example
from thegame.engine.errors import GameError
from thegame.engine.notation import Record
from thegame.hindsight import Rescue
from thegame.ui.board import Attempt
from thegame.ui.review.replay import Replay


class Work(Enum):
    """What the page is waiting for."""

    REVIEW = auto()
    VERDICT = auto()
    DEEP_LOOK = auto()
    WIN = auto()


@dataclass(frozen=True)
class Task:
    """Work on the turn with this number, or on the whole game. `share` of it is done."""

    work: Work
    number: int = 0
    share: float = 0.0


@dataclass(frozen=True)
class Trial:
    """The visitor's own try at a turn. `advice` is the verdict, once the try is finished and judged."""

    turn: ReviewedTurn
    attempt: Attempt
    advice: Advice | None = None
    nudged: bool = False
    answered: bool = False


@dataclass(frozen=True)
class Guess:
    """One turn of guess-the-turn: the verdicts on the visitor's choice and on the game's."""

    mine: Option
    theirs: ReviewedTurn


@dataclass(frozen=True)
class Study:
    """A game on the analysis board. With no `replay`, the page offers ways to open one."""

    replay: Replay | None = None
    example: int | None = None
    review: Review | None = None
    on_summary: bool = False
    hindsight: bool = False
    win_graph: bool = False
    revealed: frozenset[int] = frozenset()
    """The moments whose answers the visitor has found or asked for."""
    trial: Trial | None = None
    guesses: tuple[Guess, ...] | None = None
    """None unless guess-the-turn is on. With no trial, it has just ended."""
    rescue: Rescue | None = None
    win_line: Replay | None = None
    last_game: str = ""
    """The link to the game that this browser played last."""
    sheet: str = ""
    task: Task | None = None
    error: GameError | None = None
    revision: int = 0

    @classmethod
    def of(cls, record: Record, example: int | None = None) -> "Study":
        """An example opens at its story; any other game at its end, with the summary."""
        replay = Replay.of(record)
        if example is None:
            replay = replay.moved("end")
        return cls(replay, example, on_summary=example is None, task=Task(Work.REVIEW))

    @property
    def is_example(self) -> bool:
        """Whether the record is still exactly that of an example, so that its number is enough for a link."""
        return bool(self.example and self.replay and self.replay.record is example(self.example))

    @property
    def shown(self) -> Replay | None:
        """The game, or the winning line while that is open."""
        return self.win_line or self.replay

    @property
    def graded(self) -> ReviewedTurn | None:
        """The review of the turn on the table."""
        turn = self.replay and self.replay.turn
        return self.review.turn(turn.number) if turn and self.review and not self.hides(turn.seat) else None

    def hides(self, seat: int) -> bool:
        """Whether a seat is a person's bot partner in a game that may go on: its hand is hindsight."""
        if self.replay is None or self.hindsight:
            return False
        record = self.replay.record
        return seat in record.bots and len(record.bots) < record.rules.players and record.view.outcome is None

    def keeps_secret(self, number: int) -> bool:
        """Whether a turn is a moment that the visitor has yet to try. An example tells its story openly."""
        moments = self.review.moments if self.review and self.example is None else ()
        return number in moments and number not in self.revealed

    def with_record(self, record: Record) -> "Study":
        """The same study with other words in its record."""
        assert self.replay is not None
        review = self.review and replace(self.review, record=record)
        return replace(self, replay=replace(self.replay, record=record), review=review)
