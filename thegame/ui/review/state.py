"""All that the Review page knows, as one frozen value, and the slow work that it asks for."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple, TypeAlias

from thegame.coach import Advice, Grade, Review, ReviewedTurn, review
from thegame.coach.habits import Chance
from thegame.course.examples import examples
from thegame.engine.game import Game
from thegame.engine.notation import PlayedBy, Record, RecordedTurn, Text, read, write
from thegame.engine.rules import Play, Turn
from thegame.export.annotations import without_coach
from thegame.hindsight import Rescue, last_win
from thegame.language import Translator
from thegame.search.estimates import Progress
from thegame.store.library import bare
from thegame.store.library.merging import setup_of
from thegame.ui.comparing import TurnName
from thegame.ui.jobs import JobQuestion
from thegame.ui.keeping import GameState
from thegame.ui.review.replay import Replay
from thegame.ui.turn import Attempt

Reviewer: TypeAlias = Callable[..., Review]
"""Called as `review` is: with a record and `progress`."""


@dataclass(frozen=True)
class Grading(JobQuestion):
    """How good was each turn? `moves` is the game's file without its words, so a comment starts nothing anew."""

    moves: str
    reviewer: Reviewer

    slow = True
    shared = True

    @classmethod
    def of(cls, record: Record, reviewer: Reviewer) -> "Grading":
        return cls(write(bare(record)), reviewer)

    def work(self, progress: Progress | None = None) -> Review:
        return self.reviewer(read(self.moves), progress=progress)


@dataclass(frozen=True, eq=False)
class DeepLook(JobQuestion):
    """How good was this turn, if it is played out on many shuffles?"""

    review: Review
    number: int

    slow = True

    def work(self, progress: Progress | None = None) -> Review:
        return self.review.deepened(self.number, progress)


@dataclass(frozen=True)
class LastWin(JobQuestion):
    """From which turn could someone who sees every card still have won?"""

    game: Game

    slow = True
    shared = True
    needs_search = False

    def work(self, progress: Progress | None = None) -> Rescue:
        return last_win(self.game, progress)


@dataclass(frozen=True)
class Trial:
    """The visitor's own try at a turn. `advice` is the verdict, once the try is finished and judged.

    With a `chance`, the try must also use the habit that the game's turn missed. A `guided` try is answered at once.
    """

    turn: ReviewedTurn
    attempt: Attempt
    chance: Chance | None = None
    guided: bool = False
    advice: Advice | None = None
    nudged: bool = False
    answered: bool = False

    @property
    def miss(self) -> Chance | None:
        """The chance, if the judged try misses it too."""
        again = self.chance.tried_with(self.attempt.turn) if self.chance and self.advice else None
        return again if again and again.missed else None

    @property
    def right(self) -> bool:
        return bool(self.advice and self.advice.tried and self.advice.tried.grade.is_right and not self.miss)

    @property
    def played(self) -> Turn:
        """The cards that the game's turn laid from this position on."""
        return self.turn.played[self.attempt.start.played - self.turn.decisions[0].advice.view.played :]

    @property
    def compared(self) -> dict[TurnName, Turn]:
        """The two turns of the answer: a right try and the game's, or else the worse one and the coach's."""
        if self.right:
            return {TurnName.PLAYED: self.played, TurnName.TRY: self.attempt.turn}
        worse = {TurnName.TRY: self.attempt.turn} if self.advice else {TurnName.PLAYED: self.played}
        return worse | {TurnName.COACH: (self.advice or self.asked).advised.turn}

    @property
    def asked(self) -> Advice:
        """The review's own advice for the position of this try."""
        if self.chance and self.chance.advice:
            return self.chance.advice
        return next(each.advice for each in self.turn.decisions if each.advice.view == self.attempt.start)


class Guess(NamedTuple):
    """The verdict on the visitor's choice in one turn of guess-the-turns."""

    grade: Grade
    loss: float


@dataclass(frozen=True)
class Study(GameState):
    """A game on the analysis board. With no `replay`, the page offers ways to open one."""

    reviewer: Reviewer = review
    replay: Replay | None = None
    example: int | None = None
    """The number of the example that has these very moves."""
    review: Review | None = None
    seat: int | None = None
    """Whom the summary is about: one person, 0 for the team, or None for the visitor's own turns if there are any."""
    on_summary: bool = False
    hindsight: bool = False
    revealed: frozenset[int] = frozenset()
    """The turns whose answers the visitor has found or asked for."""
    trial: Trial | None = None
    guesses: Mapping[int, Guess] | None = None
    """By turn. None unless guess-the-turns is on; with no trial, it has just ended."""
    rescue: Rescue | None = None
    win_line: Replay | None = None
    resuming: Mapping[str, str] = field(default_factory=dict)
    """What the address says of a retry, a guess or a winning line, until the grades that it needs have come."""
    sheet: str = ""
    typed: tuple[str, str] = ("", "")
    """A field's action, and its text letter for letter: a record trims it, and refuses one that is too long."""
    before_typing: Text = field(default_factory=Text)
    """That field's words in every language, as they were before its first letter was changed."""
    understood: Record | None = None
    """What a file or a pasted text was read as, until the visitor has seen that."""
    task: JobQuestion | None = None
    opened: int = 0
    """How many games were opened on this page. Back leads from each to the one before."""
    revision: int = 0

    def opening(self, record: Record) -> "Study":
        """A fresh study of another game. An example opens at its story; any other game at its end, with the summary."""
        example = next((n for n, each in enumerate(examples(), 1) if each.game == record.game), None)
        replay = Replay.of(record) if example else Replay.of(record).moved("end")
        fresh = Study(self.reviewer, replay, example, on_summary=not example).following(self)
        return replace(fresh, opened=self.opened + 1, revision=self.revision + 1).grading()

    def grading(self) -> "Study":
        assert self.replay is not None
        return replace(self, task=Grading.of(self.replay.record, self.reviewer))

    def with_review(self, review: Review) -> "Study":
        """With these grades, summed up for the chosen seat. The visitor's turns there are all that count."""
        own = [seat for seat in review.record.rules.seats if self.own_turns(seat)]
        seat = own[0] if self.seat is None and len(own) == 1 else self.seat or None
        review, numbers = review.of_seat(seat), self.own_turns(seat)
        if self.seat is None and len(own) > 1:
            numbers = sum(map(self.own_turns, own), ())
        return replace(self, review=review.of_turns(numbers) if numbers else review)

    def own_turns(self, seat: int | None) -> tuple[int, ...]:
        """The numbers of the turns that the visitor played at a seat."""
        entry, turns = self.library[self.bookmark.name], self.replay.record.turns if self.replay else ()
        return tuple(turn.number for turn in turns if entry and turn.seat == seat and turn.number in entry.mine)

    def names(self, say: Translator) -> list[str]:
        """What each seat is called. Only the visitor's one seat is "You": the game may be a friend's."""
        if self.replay is None:
            return []
        record = self.replay.record
        own = [seat for seat in record.rules.seats if self.own_turns(seat)]
        return [
            say("You") if own == [seat] else _name(say, seat, record.usual_player(seat)) for seat in record.rules.seats
        ]

    def player_name(self, say: Translator, turn: RecordedTurn) -> str:
        """Who played one turn, which differs from its seat's name where the seat changed hands."""
        assert self.shown is not None
        if self.win_line or turn.number in self.own_turns(turn.seat):
            return self.names(say)[turn.seat - 1]
        return _name(say, turn.seat, self.shown.record.who_played(turn))

    def with_record(self, record: Record) -> "Study":
        """The same study with other words in its record."""
        assert self.replay is not None
        review = self.review and replace(self.review, record=record)
        return replace(self, replay=replace(self.replay, record=record), review=review)

    @property
    def shown(self) -> Replay | None:
        """The game, or the winning line while that is open."""
        return self.win_line or self.replay

    @property
    def people(self) -> list[int]:
        """The seats whose turns can be summed up one by one: none, unless several people played a whole deal."""
        record = self.replay.record if self.replay else None
        seats = [seat for seat in record.rules.seats if seat not in record.bots] if record and record.game else []
        return seats if len(seats) > 1 else []

    @property
    def graded(self) -> ReviewedTurn | None:
        """The review of the turn on the table."""
        turn = self.replay and self.replay.turn
        return self.review.turn(turn.number) if turn and self.review and not self.hides(turn.seat) else None

    @property
    def last_game(self) -> str:
        """The name of the latest kept game that has a turn to review. Examples and unfinished practice do not count."""
        entries = self.library.entries.items()
        own = ((name, each) for name, each in entries if (each.setup, each.turns) not in _example_games())
        return next((name for name, each in own if each.turns and (each.over or not each.practice)), "")

    @property
    def pasted(self) -> str:
        return self.typed[1] if self.typed[0] == "paste" else ""

    def comment(self, number: int) -> Text:
        """What people wrote about a turn. The coach's remarks in a file are left out: the page makes its own."""
        return without_coach(self.replay.record.comments.get(number, Text())) if self.replay else Text()

    @property
    def commented(self) -> list[int]:
        return sorted(filter(self.comment, self.replay.record.comments)) if self.replay else []

    def hides(self, seat: int) -> bool:
        """Whether a seat is a person's bot partner in a game that may go on: its hand is hindsight."""
        if self.replay is None or self.hindsight:
            return False
        record = self.replay.record
        return seat in record.bots and len(record.bots) < record.rules.players and record.view.outcome is None

    def secret_in(self, turn: ReviewedTurn) -> int | None:
        """The moment, still to be tried, that a turn's verdict would give away: itself, or one with the same cure."""
        if self.review is None or self.example or turn.number in self.revealed:
            return None
        untried = [number for number, _ in self.review.guided if number not in self.revealed]
        if turn.number in untried:
            return turn.number
        moments = (each for each in self.review.turns if each.number in untried)
        return next((moment.number for moment in moments if _missed(moment) & _missed(turn)), None)


def _name(say: Translator, seat: int, player: PlayedBy) -> str:
    return say("Bot {seat}", seat=seat) if player.bot else player.name or say("Player {seat}", seat=seat)


def _missed(turn: ReviewedTurn) -> set[Play]:
    """The plays that the coach would have made, and the player did not."""
    doubted = (each for each in turn.decisions if each.verdict.grade not in (Grade.BEST, Grade.FORCED))
    return {play for each in doubted for play in each.advice.advised.turn}.difference(turn.played)


@cache
def _example_games() -> frozenset[tuple[str, int]]:
    return frozenset((setup_of(each), len(each.turns)) for each in examples())
