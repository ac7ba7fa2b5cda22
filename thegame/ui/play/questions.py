"""The slow work that a seat asks for."""

from dataclasses import dataclass

from thegame.bots import load_bot
from thegame.coach import Advice, Review, advise, review
from thegame.coach.advice import Advisor
from thegame.coach.company import weakness
from thegame.coach.grading import GradedTurn, grade_turn
from thegame.engine.game import Game
from thegame.engine.notation import Record
from thegame.engine.rules import Play, Request, Turn
from thegame.engine.view import View
from thegame.search.estimates import Progress
from thegame.table import PARTNER
from thegame.ui.loop import Question

__all__ = ["Advisor", "Debrief", "Hint", "Level", "Plan", "Verdict"]


@dataclass(frozen=True)
class Plan(Question):
    """What will this bot play?"""

    bot: str
    view: View

    @property
    def needs_search(self) -> bool:
        return self.bot == PARTNER

    def work(self, progress: Progress | None = None) -> Turn:
        return load_bot(self.bot).plan(self.view)


@dataclass(frozen=True)
class Hint(Question):
    """How should this turn go on?"""

    view: View
    advisor: Advisor = advise
    deep: bool = False

    @property
    def slow(self) -> bool:
        return self.deep

    def work(self, progress: Progress | None = None) -> Advice:
        return self.advisor(self.view, deep=self.deep, progress=progress)


@dataclass(frozen=True)
class Verdict(Question):
    """How good is the turn that began at `view`?"""

    view: View
    steps: tuple[Play | Request, ...]
    advisor: Advisor = advise
    deep: bool = False

    @property
    def slow(self) -> bool:
        return self.deep

    def work(self, progress: Progress | None = None) -> GradedTurn:
        ended = not self.view.after(self.steps).owed
        return grade_turn(self.view, self.steps, ended=ended, deep=self.deep, progress=progress, advisor=self.advisor)


@dataclass(frozen=True)
class Debrief(Question):
    """What went well in a finished game, and what did not? Every turn is judged on its mover's view."""

    game: Game
    bots: tuple[tuple[int, str], ...]
    practice: bool

    slow = shared = True

    def work(self, progress: Progress | None = None) -> Review:
        record = Record.of(self.game, bots=dict(self.bots), practice=self.practice)
        return review(record, progress=progress).summed_up()


@dataclass(frozen=True)
class Level(Question):
    """How weakly has this person played so far?"""

    turns: tuple[tuple[View, Turn], ...]

    def work(self, progress: Progress | None = None) -> float:
        return weakness(self.turns)
