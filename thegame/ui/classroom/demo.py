"""The values that a demo's notebook builds, a cell for each. The projector, pupils' pages and printouts show them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from enum import IntEnum
from functools import cached_property
from typing import Any, Final, Literal, NamedTuple, SupportsFloat, TypeAlias
from urllib.parse import parse_qsl, urlencode

from thegame.engine.errors import phrase
from thegame.engine.notation import read_turn
from thegame.engine.rules import Turn
from thegame.engine.view import View
from thegame.language import Translator
from thegame.store.rooms import Kind, Task
from thegame.ui.classroom.experiment import CardRow, Experiment, Numbers, Tally

During: TypeAlias = Literal["question", "decision", "both"]
Rows: TypeAlias = Iterable[Mapping[str, Any]]
Guesses: TypeAlias = tuple[float, ...]


class DemoStep(IntEnum):
    PREDICT = 0
    TRY = 1
    SIMULATE = 2
    DERIVE = 3
    DECIDE = 4


STEP_NAMES: Final = (phrase("Predict"), phrase("Try"), phrase("Simulate"), phrase("Derive"), phrase("Decide"))


class Scale(NamedTuple):
    """What pupils guess: a number from 0 to `top`, which is the answer times `factor`."""

    top: int
    factor: int = 1
    unit: str = ""
    digits: int = 1
    counts: str = ""
    """What the number counts, such as "cards", for the results file."""

    def write(self, say: Translator, answer: SupportsFloat) -> str:
        value = round(float(answer) * self.factor, self.digits)
        digits = next(digits for digits in range(self.digits + 1) if value == round(value, digits))
        return say.percent(float(answer), digits) if self.unit == "%" else say.number(value, digits)


PERCENT: Final = Scale(100, 100, "%")


@dataclass(frozen=True)
class Question:
    """What the class guesses. An `assumption` stays on show; `on_paper` replaces a text that gives a secret away.

    `table` holds the cards that the text talks about.
    A round of several has its `cards` on show, some `lit`. Its `outcome` words the guesses of all rounds so far.
    """

    text: str
    answer: SupportsFloat
    scale: Scale = PERCENT
    _: KW_ONLY
    assumption: str = ""
    on_paper: str = ""
    table: Sequence[CardRow] = ()
    cards: Sequence[int] = ()
    lit: Sequence[int] = ()
    outcome: Callable[[Sequence[Guesses]], str] | None = None

    def __post_init__(self) -> None:
        if self.scale == PERCENT and not 0 <= float(self.answer) <= 1:
            raise ValueError(
                f"A question's answer is a chance from 0 to 1, such as 0.45 for 45%, and not {float(self.answer):g}. "
                "For any other kind of number, give the question a Scale."
            )

    @property
    def whole(self) -> str:
        return f"{self.assumption} {self.text}".strip()


@dataclass(frozen=True)
class Derivation:
    """Lines of a sentence and a formula in LaTeX. Only the last may give the answer.

    `mistake` is the usual wrong answer, and why it is wrong. `tables` has the cards that a line talks about, by
    the line's number; they take the chart's place.
    """

    lines: Sequence[tuple[str, str]]
    mistake: tuple[SupportsFloat, str] | None = None
    tables: Mapping[int, Sequence[CardRow]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not self.lines or any(isinstance(line, str) or len(line) != 2 for line in self.lines):
            raise ValueError("A derivation needs a list of lines, each a sentence and a formula")


@dataclass(frozen=True)
class ResultsSoFar:
    """What a picture may draw: the outcomes simulated so far, and the class's guesses and hands.

    In a demo of several rounds, `rounds` has the guesses of each by its index, once its outcome is known.
    """

    outcomes: Numbers
    guesses: Guesses = ()
    tally: Tally = ()
    rounds: Mapping[int, Guesses] = field(default_factory=dict)


@dataclass(frozen=True)
class Picture:
    """An Altair design with named data. `rows` fills "rows", or several names from a dict.

    "exact" stays empty until the answer is revealed, and "mistake" until the usual mistake is. With `chances`, the
    y axis runs from 0 to 1, and gets the class's guesses, its hands and the answer. A `headline` words the answer.
    """

    design: Any
    rows: Callable[[ResultsSoFar], Rows | Mapping[str, Rows]]
    _: KW_ONLY
    exact: Sequence[Mapping[str, Any]] = ()
    mistake: Sequence[Mapping[str, Any]] = ()
    chances: bool = True
    headline: str = ""
    level_from: float = 0
    """The share of the plot's width at which the answer's line begins."""


@dataclass(frozen=True)
class Decision:
    """A position and its named `turns`, such as `"14a 4a"`. `better` indexes them; `why` and `picture` come with it."""

    view: View
    question: str
    turns: Mapping[str, str]
    better: int
    why: str
    picture: Picture | None = None

    def __post_init__(self) -> None:
        if len(self.turns) < 2 or self.better not in range(len(self.turns)):
            raise ValueError("A decision needs two turns, and the index of the better one")
        for turn in self.plays:
            if not (after := self.view.after(turn)).outcome:
                after.check_turn_may_end()

    @cached_property
    def plays(self) -> tuple[Turn, ...]:
        return tuple(map(read_turn, self.turns.values()))

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self.turns)


@dataclass(frozen=True)
class Sheet:
    """For paper: exercises and an exit question, each with its answer, and notes for the teacher alone."""

    exercises: Sequence[tuple[str, str]] = ()
    exit: tuple[str, str] | None = None
    notes: Sequence[str] = ()


class Setting(NamedTuple):
    """Where a slider stands, and which steps it belongs to."""

    label: str
    values: Sequence[int]
    start: int
    value: int
    during: During = "question"


class Cover(NamedTuple):
    number: int
    title: str
    topic: str


@dataclass(frozen=True)
class Demo:
    """One run of a notebook: its content in one language, at one setting of its sliders."""

    cover: Cover
    sliders: Mapping[str, Setting]
    questions: Sequence[Question]
    trial: Experiment
    """What pupils deal themselves. Without instructions for real cards, the demo has no such step."""
    experiment: Experiment
    picture: Picture
    derivation: Derivation
    decision: Decision | None
    sheet: Sheet
    younger: Sheet | None = None

    @property
    def number(self) -> int:
        return self.cover.number

    @property
    def settings(self) -> dict[str, int]:
        return {name: slider.value for name, slider in self.sliders.items()}

    @property
    def moved_sliders(self) -> dict[str, int]:
        return {name: slider.value for name, slider in self.sliders.items() if slider.value != slider.start}

    @property
    def has_rounds(self) -> bool:
        return len(self.questions) > 1

    @property
    def steps(self) -> list[DemoStep]:
        lacking = {DemoStep.TRY: not self.trial.by_hand, DemoStep.DECIDE: self.decision is None}
        return [step for step in DemoStep if not lacking.get(step)]

    def guessing(self, round_: int = 0) -> Task:
        rounds = {"round": round_ + 1} if self.has_rounds else {}
        return task_of(Kind.GUESS, self.number, self._of_the_question | rounds)

    @property
    def dealing(self) -> Task:
        return self.trial.task or task_of(Kind.HAND, self.number, self._of_the_question)

    @property
    def deciding(self) -> Task:
        chosen = {name: slider.value for name, slider in self.sliders.items() if slider.during != "question"}
        return task_of(Kind.DECIDE, self.number, chosen)

    def question_of(self, task: Task) -> Question:
        return self.questions[min(settings_of(task).get("round", 1), len(self.questions)) - 1]

    def describe(self, say: Translator, task: Task) -> str:
        """A task's settings in words."""
        labels = {"round": say("Round")} | {name: slider.label for name, slider in self.sliders.items()}
        return "; ".join(f"{labels.get(name, name)}: {value}" for name, value in settings_of(task).items())

    @property
    def _of_the_question(self) -> dict[str, int]:
        return {name: slider.value for name, slider in self.sliders.items() if slider.during != "decision"}


def task_of(kind: Kind, demo: int, settings: Mapping[str, int]) -> Task:
    return Task(kind, demo, urlencode(sorted(settings.items())))


def settings_of(task: Task) -> dict[str, int]:
    return {name: int(value) for name, value in parse_qsl(task.about)}
