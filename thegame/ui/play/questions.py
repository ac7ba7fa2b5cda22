"""The slow work that a table asks for. A question holds its whole position, so no answer fits any other."""

from dataclasses import dataclass
from typing import TypeAlias, TypeGuard

from thegame.bots import load_bot
from thegame.coach import Advice, Review, advise, review
from thegame.coach.grading import GradedTurn, grade_turn
from thegame.engine.errors import GameError
from thegame.engine.game import Game
from thegame.engine.notation import Record
from thegame.engine.rules import Play, Request, Turn
from thegame.engine.view import View
from thegame.search.estimates import Progress


@dataclass(frozen=True)
class Plan:
    """What will this bot play?"""

    bot: str
    view: View

    def work(self) -> Turn:
        return load_bot(self.bot).plan(self.view)


@dataclass(frozen=True)
class Hint:
    """How should this turn go on?"""

    view: View
    deep: bool = False

    def work(self, progress: Progress | None = None) -> Advice:
        return advise(self.view, deep=self.deep, progress=progress)


@dataclass(frozen=True)
class Verdict:
    """How good is the turn that began at `view`?"""

    view: View
    steps: tuple[Play | Request, ...]
    deep: bool = False

    def work(self, progress: Progress | None = None) -> GradedTurn:
        ended = not self.view.after(self.steps).owed
        return grade_turn(self.view, self.steps, ended=ended, deep=self.deep, progress=progress)


@dataclass(frozen=True)
class Debrief:
    """What went well in a finished game, and what did not? Every turn is judged on its mover's view."""

    game: Game
    bots: tuple[tuple[int, str], ...]

    def work(self, progress: Progress | None = None) -> Review:
        reviewed = review(Record.of(self.game, bots=dict(self.bots)), progress=progress)
        # This searches too, and is cached: better here than while the table is being drawn.
        _ = reviewed.highlights
        return reviewed


Question: TypeAlias = Plan | Hint | Verdict | Debrief


@dataclass(frozen=True)
class Answer:
    question: Question
    result: Turn | Advice | GradedTurn | Review | GameError


@dataclass(frozen=True)
class Advance:
    """A slow question has had this share of its work done."""

    question: Question
    share: float


def takes_seconds(question: Question) -> TypeGuard[Hint | Verdict | Debrief]:
    return isinstance(question, Debrief) or (isinstance(question, Hint | Verdict) and question.deep)


def needs_search(question: Question) -> bool:
    return not isinstance(question, Plan) or question.bot == "expert"
