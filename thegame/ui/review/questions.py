"""The slow work that a study asks for."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from thegame.coach import Advice, Review, advise
from thegame.engine.game import Game
from thegame.engine.notation import Record, read, write
from thegame.engine.rules import Turn
from thegame.engine.view import View
from thegame.hindsight import Rescue, last_win
from thegame.search.estimates import Progress
from thegame.store.library import bare
from thegame.ui.jobs import JobQuestion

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
class TryGrading(JobQuestion):
    """How good is the visitor's own try?"""

    view: View
    turn: Turn
    deep: bool
    guessing: bool

    @property
    def slow(self) -> bool:
        return self.deep

    def work(self, progress: Progress | None = None) -> Advice:
        return advise(self.view, self.turn, deep=self.deep, progress=progress, guessing=self.guessing)


@dataclass(frozen=True)
class LastWin(JobQuestion):
    """From which turn could someone who sees every card still have won?"""

    game: Game

    slow = True
    shared = True
    needs_search = False

    def work(self, progress: Progress | None = None) -> Rescue:
        return last_win(self.game, progress)
