"""A seat with its coach: hints, verdicts and the review at the end. A game alone and a friends' table both have one."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import ClassVar, Self

from thegame.coach import Advice, Grade, Review, advise, review
from thegame.coach.advice import Advisor
from thegame.coach.forecasts import weakness
from thegame.coach.grading import GradedTurn
from thegame.engine.errors import GameError
from thegame.engine.game import Game
from thegame.engine.notation import Record
from thegame.engine.rules import END_TURN, Play, Step, Turn
from thegame.engine.view import View
from thegame.odds.key_cards import gentlest_play
from thegame.search.estimates import Progress
from thegame.table import Table
from thegame.ui.browser import Event
from thegame.ui.comparing import ChartedTurns, Risks, TurnName
from thegame.ui.jobs import Call, JobAnswer, JobQuestion
from thegame.ui.keeping import GameState, with_hint
from thegame.ui.seat import BotPlan, Seat
from thegame.ui.turn import WHOLE_TURN, Hint, Marks, TurnGrading, deepest, press_marks, skipped_by


@dataclass(frozen=True)
class FinalReview(JobQuestion):
    """What went well in a finished game, and what did not? Every turn is judged on its mover's view."""

    game: Game
    bots: tuple[tuple[int, str], ...]
    practice: bool
    advisor: Advisor

    slow = shared = True

    def work(self, progress: Progress | None = None) -> Review:
        record = Record.of(self.game, bots=dict(self.bots), practice=self.practice)
        return review(record, progress=progress, advisor=None if self.advisor is advise else self.advisor)


class Mode(StrEnum):
    OFF = "off"
    ON_REQUEST = "on-request"
    WATCHING = "watching"


@dataclass(frozen=True)
class CoachHelp:
    """What the coach has been asked."""

    hint: int = 0
    """How often Hint has been pressed."""
    verdict: TurnGrading | None = None
    held: Step | None = None
    """The step that would make the turn final, while a watching coach checks it."""
    requests: bool = False
    deep: bool = False
    passed_with: Grade | None = None
    """The grade of the turn after which the hand was covered. Its reasons would name cards of that hand."""


@dataclass(frozen=True, kw_only=True)
class CoachedSeat(Seat, GameState):
    coach: Mode = Mode.ON_REQUEST
    advisor: Advisor = advise
    coach_help: CoachHelp = CoachHelp()
    code: str = ""
    """The code of a friend's table, while it is being typed."""

    sheets: ClassVar[tuple[str, ...]]
    """The dialogs that the bar opens."""

    # A friends' table answers these four in its own way.

    @property
    def coaching(self) -> Mode:
        """The mode in force."""
        return self.coach

    @property
    def record(self) -> Record:
        return self.table.record

    @property
    def may_see_deal(self) -> bool:
        """Whether a file, or a notebook's cell, may show the hidden cards."""
        return True

    @cached_property
    def own_turns(self) -> tuple[int, ...]:
        """The numbers of the turns to praise or blame the person at the screen for."""
        return tuple(turn.number for turn in self.table.turns if turn.seat == self.number and turn.plays)

    @property
    def playable(self) -> bool:
        return self.my_turn and self.coach_help.held is None

    def update(self, event: Event) -> Self:
        asked, free = self.coach_help, self.seated and self.coaching is not Mode.OFF and not self.coach_help.held
        match event:
            case Event("sheet", value) if value in self.sheets:
                return replace(self, sheet=value)
            case Event("form-code", value):
                return replace(self, code=value[:100])
            case Event("coach", value) if value in tuple(Mode):
                return replace(self, coach=Mode(value), coach_help=CoachHelp() if value == Mode.OFF else asked)
            case Event("go-on") if asked.held and event.revision == self.revision:
                return self._played(asked.held)
            case Event("rethink" | "show-me" as action) if asked.held and asked.verdict:
                back = with_hint(self, asked.verdict.view).moved_to(self.table.restarted())
                return replace(back, coach_help=CoachHelp(WHOLE_TURN, asked.verdict)) if action == "show-me" else back
            case Event("hint") if free and self.my_turn and asked.hint < WHOLE_TURN:
                return replace(self, coach_help=CoachHelp(hint=asked.hint + 1))
            case Event("hint") if free and self.may_ask:
                return replace(self, coach_help=CoachHelp(requests=True), paused=self.may_pause)
            case Event("why") if free and (turn := self.own_last_turn):
                return replace(self, coach_help=CoachHelp(verdict=TurnGrading(turn.before, turn.steps, self.advisor)))
            case Event("deeper" | "cancel" as action) if free and self.deep_look:
                return replace(self, coach_help=replace(asked, deep=action == "deeper"))
        return super().update(event)

    def moved_to(self, table: Table) -> Self:
        return replace(super().moved_to(table), coach_help=CoachHelp())

    def after(self, step: Step) -> Self:
        """If the step makes the turn final, a watching coach holds it until it has judged the turn."""
        outcome, turn = self.table.game.play(step).outcome, self.table.turn
        final = step is END_TURN or (outcome is not None and not outcome.won)
        if not final or self.coaching is not Mode.WATCHING:
            return self._played(step)
        start, steps = (turn.before, turn.steps) if turn else (self.view, ())
        verdict = TurnGrading(start, (*steps, step) if isinstance(step, Play) else steps, self.advisor)
        return replace(self, selected=None, coach_help=CoachHelp(verdict=verdict, held=step))._released()

    def _played(self, step: Step) -> Self:
        """A hint that is being followed goes on."""
        moved = super().after(step)
        follows = self.hinted[:1] == (step,) and not moved.table.over
        return replace(moved, coach_help=CoachHelp(WHOLE_TURN)) if follows else moved

    def _released(self) -> Self:
        """Let a held step through once it is known not to be costly. The verdict stays for the player to read."""
        asked, graded = self.coach_help, self.graded
        if asked.held is None or graded is None or graded.grade.is_costly:
            return self
        moved = self._played(asked.held)
        return replace(moved, coach_help=CoachHelp(verdict=asked.verdict)) if moved.seated else moved

    def answered(self, answer: JobAnswer) -> Self:
        question, result = answer.question, answer.result
        if isinstance(question, FinalReview):
            # The end screen shows a failure in the review's place.
            return self
        seat = replace(self, error=result) if isinstance(result, GameError) else self
        if isinstance(question, BotPlan):
            return seat.with_plan(result)
        if not isinstance(result, GameError):
            return with_hint(seat, question.view) if isinstance(question, Hint) else seat._released()
        # The game goes on without what could not be worked out.
        if question.slow:
            return replace(seat, coach_help=replace(seat.coach_help, deep=False))
        return seat._played(held) if (held := seat.coach_help.held) else replace(seat, coach_help=CoachHelp())

    # The slow work that the seat asks for, and its answers

    @cached_property
    def questions(self) -> tuple[JobQuestion, ...]:
        deep = self.deep_look if self.coach_help.deep else None
        coach = self.hint, self.coach_help.verdict, deep, self.final_review, self.level, self.risks
        return tuple(filter(None, (self.bot_question, *coach)))

    @property
    def hint(self) -> Hint | None:
        return Hint(self.view, self.advisor) if self.coach_help.hint else None

    @property
    def advice(self) -> Advice | None:
        """The hint for the position on the table, once it has come."""
        return deepest(self, self.hint, Advice)

    @property
    def graded(self) -> GradedTurn | None:
        return deepest(self, self.coach_help.verdict, GradedTurn)

    @property
    def deep_look(self) -> Hint | TurnGrading | None:
        """What a deep look would ask."""
        topic = self.hint or self.coach_help.verdict
        return topic and replace(topic, deep=True)

    @cached_property
    def finished_turns(self) -> list[tuple[View, Turn]]:
        """Only their own, since other people's would tell of their hands."""
        return [(turn.before, turn.plays) for turn in self.table.turns if turn.number in self.own_turns and turn.end]

    @property
    def level(self) -> Call | None:
        """How weakly has this person played so far?"""
        return Call.of(weakness, self.finished_turns) if self.coach_help.hint else None

    @cached_property
    def final_review(self) -> FinalReview | None:
        if not (self.table.over and self.may_see_deal and self.own_turns):
            return None
        return FinalReview(self.table.game, tuple(self.record.bots.items()), self.record.practice, self.advisor)

    @property
    def review_to_keep(self) -> Review | None:
        """The progress compares games, so it takes no grades from a notebook's own advisor."""
        return self.answer(self.final_review, Review) if self.advisor is advise else None

    @property
    def risks(self) -> Risks | None:
        """Rollouts are the coach's work, and are made only for a chart in sight."""
        if not (self.risks_in_sight and self.tracker and self.seated and self.coaching is not Mode.OFF):
            return None
        return self.charted.risks if self.charted.whole or self.my_turn else None

    # What the table and the charts show of the coach's words

    @property
    def hinted(self) -> Turn:
        """The coach's turn, once the hint has given it away."""
        advice = self.advice
        return advice.advised.turn if advice and self.coach_help.hint == WHOLE_TURN else ()

    @property
    def marks(self) -> Marks:
        if advice := self.advice:
            return press_marks(advice, self.coach_help.hint)
        graded = self.graded
        return Marks(passed=skipped_by(graded.verdict)) if graded and not graded.grade.is_right else Marks()

    @property
    def faulted(self) -> ChartedTurns | None:
        """A turn that the coach has faulted, beside the coach's own, until the player turns to something else."""
        graded = None if self.coach_help.held or self.coach_help.hint or self.selected else self.graded
        return ChartedTurns.of(graded.advice) if graded and not graded.grade.is_right else None

    @cached_property
    def charted(self) -> ChartedTurns:
        """The coach's turn is among them only while the coach's own words show it."""
        view, turn = self.view, self.table.turn
        if self.faulted or not self.my_turn:
            return self.faulted or ChartedTurns(view, {})
        start, laid = (turn.before, turn.plays) if turn and turn.plays else (view, ())
        advice, chosen = self.advice if self.coach_help.hint == WHOLE_TURN else None, gentlest_play(view, self.selected)
        turns = {TurnName.OWN: laid} if laid and not (advice and chosen) else {}
        if chosen:
            turns[TurnName.CHOSEN] = (*laid, chosen)
        if advice and not turns:
            return ChartedTurns.of(advice.untried)
        if advice:
            turns[TurnName.COACH] = laid + advice.advised.turn
        return ChartedTurns(start, turns)
