"""All that the Play page knows, as one frozen value."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Final

from thegame.coach import Advice
from thegame.coach.grading import GradedTurn
from thegame.engine.errors import GameError
from thegame.engine.game import Game
from thegame.engine.notation import Record, RecordedTurn
from thegame.engine.rules import Play, Step, Turn
from thegame.engine.view import View
from thegame.ui.play.questions import Debrief, Hint, Plan, Question, Verdict

PERSON: Final = "person"
PARTNER: Final = "expert"
STAND_IN: Final = "planner"
"""Plays for the expert while the search is being compiled."""

WHOLE_TURN: Final = 3
"""The last step of a hint, after the nudge and the idea."""


class Mode(StrEnum):
    OFF = "off"
    ON_REQUEST = "on-request"
    WATCHING = "watching"


class Speed(StrEnum):
    WAITING = "waiting"
    SLOW = "slow"
    NORMAL = "normal"
    FAST = "fast"


@dataclass(frozen=True)
class Settings:
    coach: Mode = Mode.ON_REQUEST
    speed: Speed = Speed.NORMAL
    tracker: bool = True


@dataclass(frozen=True)
class Form:
    """The new-game form. Each seat is `PERSON` or a bot's name; an empty seed means a random deal."""

    seats: tuple[str, ...] = (PERSON, PARTNER)
    rules: str = "standard"
    requests: bool = True
    seed: str = ""


@dataclass(frozen=True)
class Counsel:
    """What the coach has been asked. `held` is the step that would make the turn final, while the coach checks it."""

    hint: int = 0
    verdict: Verdict | None = None
    held: Step | None = None
    requests: bool = False
    deep: bool = False
    share: float = 0.0


@dataclass(frozen=True)
class Table:
    """A game with its hidden cards, and the visitor's place at it. `viewer` is the seat whose hand is on the screen."""

    record: Record
    turns: tuple[RecordedTurn, ...]
    """The record's turns, extended step by step: replaying the game for every card would slow the table."""
    viewer: int = 1
    covered: bool = False
    choosing: bool = False
    """The cards are dealt, and the people have yet to say who starts."""
    selected: int | None = None
    paused: bool = False
    plan: Turn | None = None
    """What the moving bot has still to play."""
    standing_in: bool = False
    counsel: Counsel = Counsel()
    answers: Mapping[Question, object] = field(default_factory=dict)

    settings: Settings = Settings()
    sheet: str = ""
    form: Form = Form()
    error: GameError | None = None
    earlier: Record | None = None
    """An unfinished game that the visitor may go back to."""
    search_ready: bool = True

    @property
    def game(self) -> Game:
        assert self.record.game is not None
        return self.record.game

    @cached_property
    def view(self) -> View:
        return self.game.view(self.viewer)

    @property
    def over(self) -> bool:
        return self.record.view.outcome is not None

    @property
    def people(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.game.rules.seats if seat not in self.record.bots)

    @property
    def revision(self) -> int:
        """The number of the turn. It is the same after a restart, so a move that was on its way still counts."""
        return 1 + sum(turn.end is not None for turn in self.turns)

    @property
    def turn(self) -> RecordedTurn | None:
        """The turn in progress, once something has happened in it."""
        return self.turns[-1] if self.turns and self.turns[-1].end is None else None

    @property
    def laid(self) -> Turn:
        return self.turn.plays if self.turn else ()

    @property
    def own_last_turn(self) -> RecordedTurn | None:
        """The viewer's latest turn with a card in it, finished or not."""
        return next((turn for turn in reversed(self.turns) if turn.seat == self.viewer and turn.plays), None)

    @property
    def untouched(self) -> bool:
        return not any(isinstance(step, Play) for step in self.game.steps)

    @property
    def seated(self) -> bool:
        """Whether a person is looking at their hand in a game under way."""
        return self.viewer in self.people and not (self.covered or self.choosing or self.over)

    @property
    def my_turn(self) -> bool:
        return self.seated and self.game.mover == self.viewer

    @property
    def may_ask(self) -> bool:
        return self.seated and not self.my_turn and self.game.rules.requests and bool(self.view.hand)

    @property
    def moving_bot(self) -> str | None:
        return None if self.choosing or self.over else self.record.bots.get(self.game.mover)

    @property
    def topic(self) -> Hint | Verdict | None:
        """What a deep look would be about."""
        return Hint(self.view) if self.counsel.hint else self.counsel.verdict

    @property
    def debrief(self) -> Debrief:
        return Debrief(self.game, tuple(self.record.bots.items()))

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        """All that the table wants to know now, answered or not."""
        questions: list[Question] = []
        if self.moving_bot and self.plan is None:
            questions.append(Plan(STAND_IN if self.standing_in else self.moving_bot, self.game.view()))
        if self.counsel.hint:
            questions.append(Hint(self.view))
        if self.counsel.verdict:
            questions.append(self.counsel.verdict)
        if self.counsel.deep and self.topic:
            questions.append(replace(self.topic, deep=True))
        if self.over and self.own_last_turn:
            questions.append(self.debrief)
        return tuple(questions)

    @property
    def open_questions(self) -> tuple[Question, ...]:
        return tuple(question for question in self.questions if question not in self.answers)

    @property
    def advice(self) -> Advice | None:
        """The hint for the position on the table, once it has come."""
        answer = self._deepest(Hint(self.view)) if self.counsel.hint else None
        return answer if isinstance(answer, Advice) else None

    @property
    def graded(self) -> GradedTurn | None:
        answer = self._deepest(self.counsel.verdict) if self.counsel.verdict else None
        return answer if isinstance(answer, GradedTurn) else None

    def _deepest(self, question: Hint | Verdict) -> object:
        return self.answers.get(replace(question, deep=True)) or self.answers.get(question)
