"""One screen at a table as one frozen value, and the slow work that it asks for."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import ClassVar, Final

from thegame.bots import load_bot
from thegame.coach import Advice, Grade, Review, advise, review
from thegame.coach.advice import Advisor
from thegame.coach.forecasts import weakness
from thegame.coach.grading import GradedTurn
from thegame.engine.game import Game
from thegame.engine.notation import Record, RecordedTurn
from thegame.engine.rules import Rules, Step, Turn
from thegame.engine.view import View
from thegame.language import Translator
from thegame.language.names import PERSON, seat_names
from thegame.search.estimates import Progress
from thegame.table import PARTNER, STAND_IN, Table
from thegame.ui.jobs import JobQuestion
from thegame.ui.keeping import GameState
from thegame.ui.turn import Hint, TurnGrading, deepest


@dataclass(frozen=True)
class BotPlan(JobQuestion):
    """What will this bot play?"""

    bot: str
    view: View

    @property
    def needs_search(self) -> bool:
        return self.bot == PARTNER

    def work(self, progress: Progress | None = None) -> Turn:
        return load_bot(self.bot).plan(self.view)


@dataclass(frozen=True)
class FinalReview(JobQuestion):
    """What went well in a finished game, and what did not? Every turn is judged on its mover's view."""

    game: Game
    bots: tuple[tuple[int, str], ...]
    practice: bool

    slow = shared = True

    def work(self, progress: Progress | None = None) -> Review:
        record = Record.of(self.game, bots=dict(self.bots), practice=self.practice)
        return review(record, progress=progress)


@dataclass(frozen=True)
class Weakness(JobQuestion):
    """How weakly has this person played so far?"""

    turns: tuple[tuple[View, Turn], ...]

    def work(self, progress: Progress | None = None) -> float:
        return weakness(self.turns)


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
    advisor: Advisor = advise


@dataclass(frozen=True)
class Form:
    """The new-game form. Each seat is `PERSON` or a bot's name; an empty seed means a random deal."""

    seats: tuple[str, ...] = (PERSON, PARTNER)
    rules: str = "standard"
    requests: bool = True
    seed: str = ""
    fire: bool = False
    hand_size: int | None = None
    minimum: int | None = None
    code: str = ""
    """A friend's table, to join instead."""

    @classmethod
    def of(cls, seats: tuple[str, ...], rules: Rules, seed: str = "") -> "Form":
        return cls(seats, rules.name, rules.requests, seed, rules.fire, rules.house_hand_size, rules.house_minimum)

    @property
    def chosen_rules(self) -> Rules:
        house = {"house_hand_size": self.hand_size, "house_minimum": self.minimum}
        return Rules(len(self.seats), self.rules, self.requests, fire=self.fire, **house)


@dataclass(frozen=True)
class CoachHelp:
    """What the coach has been asked. `held` is the step that would make the turn final, while the coach checks it."""

    hint: int = 0
    verdict: TurnGrading | None = None
    held: Step | None = None
    requests: bool = False
    deep: bool = False
    passed_with: Grade | None = None
    """The grade of the turn after which the cover fell. Its reasons would name cards of that hand."""


@dataclass(frozen=True)
class PlayState(GameState):
    """`number` is the seat whose hand is on the screen. People who share the screen take turns at it."""

    table: Table
    number: int = 1
    covered: bool = False
    selected: int | None = None
    paused: bool = False
    standing_in: bool = False
    coach_help: CoachHelp = CoachHelp()
    undone: Table | None = None
    """The table before whole turns were taken back, until another card is played."""

    settings: Settings = Settings()
    sheet: str = ""
    form: Form = Form()

    owns_game: ClassVar[bool] = True
    """Whether this screen deals, resumes and paces the bots. At a shared table the server does."""

    @cached_property
    def view(self) -> View:
        return self.table.view(self.number)

    @property
    def sharers(self) -> tuple[int, ...]:
        """The seats that are played at this screen."""
        return self.table.people

    def names(self, say: Translator) -> list[str]:
        return seat_names(say, self.table.record)

    @property
    def may_see_deal(self) -> bool:
        """Whether a notebook's cell may read the hidden cards."""
        return True

    @property
    def tracking(self) -> bool:
        return self.settings.tracker

    @property
    def own_last_turn(self) -> RecordedTurn | None:
        return self.table.last_turn_of(self.number)

    @property
    def seated(self) -> bool:
        """Whether a person is looking at their hand in a game under way."""
        return self.number in self.sharers and not (self.covered or self.table.choosing or self.table.over)

    @property
    def my_turn(self) -> bool:
        return self.seated and self.table.game.mover == self.number

    @property
    def may_ask(self) -> bool:
        return self.seated and not self.my_turn and self.view.rules.requests and bool(self.view.hand)

    @property
    def may_undo(self) -> bool:
        return self.number in self.sharers and not self.covered and self.own_last_turn is not None

    @property
    def waits_for_expert(self) -> bool:
        table = self.table
        return table.moving_bot == PARTNER and table.plan is None and not (self.search_ready or self.standing_in)

    @property
    def hint(self) -> Hint | None:
        return Hint(self.view, self.settings.advisor) if self.coach_help.hint else None

    @cached_property
    def own_turns(self) -> tuple[int, ...]:
        """The numbers of the turns to praise or blame the person on the screen for."""
        return tuple(turn.number for turn in self.table.turns if turn.seat == self.number)

    @cached_property
    def level(self) -> Weakness | None:
        # Only their own turns, since other people's would tell of their hands.
        own = (turn for turn in self.table.turns if turn.number in self.own_turns and turn.end)
        return Weakness(tuple((turn.before, turn.plays) for turn in own)) if self.coach_help.hint else None

    @property
    def deep_look(self) -> Hint | TurnGrading | None:
        """What a deep look would ask."""
        topic = self.hint or self.coach_help.verdict
        return topic and replace(topic, deep=True)

    @cached_property
    def final_review(self) -> FinalReview | None:
        record = self.table.record
        finished = self.table.over and self.own_last_turn
        return FinalReview(self.table.game, tuple(record.bots.items()), record.practice) if finished else None

    @cached_property
    def questions(self) -> tuple[JobQuestion, ...]:
        table, plan = self.table, None
        if table.moving_bot and table.plan is None:
            plan = BotPlan(STAND_IN if self.standing_in else table.moving_bot, table.game.view())
        wanted = (
            plan,
            self.hint,
            self.coach_help.verdict,
            self.deep_look if self.coach_help.deep else None,
            self.final_review,
        )
        return tuple(filter(None, (*wanted, self.level)))

    @property
    def advice(self) -> Advice | None:
        """The hint for the position on the table, once it has come."""
        return deepest(self, self.hint, Advice)

    @property
    def graded(self) -> GradedTurn | None:
        return deepest(self, self.coach_help.verdict, GradedTurn)
