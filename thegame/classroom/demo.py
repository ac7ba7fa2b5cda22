"""What every demo provides, in the order of its steps: predict, try, simulate, derive, decide."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from fractions import Fraction
from typing import ClassVar, Final, NamedTuple, Self, TypeAlias

import numpy as np
from markupsafe import Markup

from thegame.classroom.formulas import precise_percent
from thegame.engine.errors import GameError, phrase
from thegame.engine.rules import CARDS, TRICK
from thegame.language import Translator
from thegame.odds.dealing import Counts, Deals

Tally: TypeAlias = tuple[int, ...]
"""How many deals fell into each of a demo's groups."""


class Slider(NamedTuple):
    label: str
    values: Sequence[int]


class Scale(NamedTuple):
    """What pupils guess: a number from 0 to `top`, which is the answer times `factor`."""

    top: int
    factor: int
    unit: str

    def write(self, say: Translator, answer: float, digits: int | None = None) -> str:
        value = round(float(answer) * self.factor, 1)
        digits = int(value != round(value)) if digits is None else digits
        return say.percent(float(answer), digits) if self.unit == "%" else say.number(value, digits)


PERCENT: Final = Scale(100, 100, "%")


class Shown(NamedTuple):
    """One deal on the table: its cards, those that matter, and what came of it."""

    cards: Sequence[int]
    lit: Sequence[int]
    verdict: str


class Reading(NamedTuple):
    """What some deals suggest the answer is, if they suggest anything yet."""

    value: float | None
    text: str


class Line(NamedTuple):
    """One step of a derivation."""

    text: str
    formula: Markup


class Trap(NamedTuple):
    """The usual wrong answer, and why it is wrong."""

    value: float
    why: str


class Decision(NamedTuple):
    """A choice at the table. `right` indexes `options`."""

    question: str
    options: tuple[str, ...]
    right: int
    why: str


class Exercise(NamedTuple):
    question: str
    answer: str


@dataclass(frozen=True)
class Demo(ABC):
    """One question about the cards. Its fields are its sliders, so equal demos ask the same question."""

    NUMBER: ClassVar[int]
    TITLE: ClassVar[str]
    TOPIC: ClassVar[str]
    SLIDERS: ClassVar[Mapping[str, Slider]]
    SCALE: ClassVar[Scale] = PERCENT
    MOST_DEALS: ClassVar[int] = 100_000
    BLOCK: ClassVar[int] = 1000
    """How many deals are simulated at a time."""

    def __post_init__(self) -> None:
        for name, value in self.settings.items():
            allowed = self.SLIDERS[name].values
            if type(value) is not int or value not in allowed:
                raise GameError(
                    phrase("The setting “{name}” cannot be {value}: its slider runs from {low} to {high}."),
                    name=name,
                    value=value,
                    low=allowed[0],
                    high=allowed[-1],
                )

    @classmethod
    def from_link(cls, params: Mapping[str, str]) -> Self:
        """The demo with a link's settings; one that its slider lacks stays at the default."""
        written = {name: {str(value): value for value in slider.values} for name, slider in cls.SLIDERS.items()}
        return cls(**{name: values[params[name]] for name, values in written.items() if params.get(name) in values})

    @property
    def settings(self) -> dict[str, int]:
        return asdict(self)

    def describe(self, say: Translator) -> str:
        """The settings in words."""
        return "; ".join(f"{say(self.SLIDERS[name].label)}: {value}" for name, value in self.settings.items())

    def owns(self, other: object) -> bool:
        """Whether `other` is this demo, at any setting."""
        return type(other) is type(self)

    @property
    def experiment(self) -> "Demo":
        """The demo whose deals the pupils make themselves."""
        return self

    @abstractmethod
    def question(self, say: Translator) -> str: ...

    def question_on_paper(self, say: Translator) -> str:
        """The question for a worksheet that also asks the other demos' questions."""
        return self.question(say)

    def assumption(self, say: Translator) -> str:
        """What the answer takes for granted beyond a fair shuffle. It stays on show."""
        return ""

    @property
    @abstractmethod
    def answer(self) -> Fraction | float: ...

    @abstractmethod
    def deal(self, rng: np.random.Generator, deals: int) -> Deals: ...

    @abstractmethod
    def outcomes(self, deals: Deals) -> Counts:
        """One number for each deal: all that the charts need of it."""

    @abstractmethod
    def show(self, say: Translator, cards: Sequence[int]) -> Shown: ...

    @abstractmethod
    def with_real_cards(self, say: Translator) -> str:
        """How a pupil makes one deal by hand."""

    @abstractmethod
    def groups(self, say: Translator) -> tuple[str, ...]:
        """What can come of a deal. Of two groups, the first is the one asked about."""

    def tally(self, outcomes: Counts) -> Tally:
        hits = int(np.count_nonzero(outcomes))
        return hits, len(outcomes) - hits

    def tally_of(self, deals: Sequence[Sequence[int]]) -> Tally:
        """The tally of a few deals that are known by their cards."""
        return self.tally(self.outcomes(np.array(deals, dtype=np.int8)) if deals else np.zeros(0, dtype=np.int64))

    def read_tally(self, say: Translator, tally: Tally) -> Reading:
        return share_of(say, tally[0], sum(tally))

    def read_simulation(self, say: Translator, outcomes: Counts) -> Reading:
        return self.read_tally(say, self.tally(outcomes))

    @abstractmethod
    def derivation(self, say: Translator) -> tuple[Line, ...]:
        """Only the last line gives the answer."""

    @abstractmethod
    def trap(self, say: Translator) -> Trap: ...

    @abstractmethod
    def decision(self, say: Translator) -> Decision: ...

    @abstractmethod
    def exercises(self, say: Translator) -> tuple[Exercise, ...]: ...

    @abstractmethod
    def notes(self, say: Translator) -> tuple[str, ...]:
        """Background for the teacher alone."""


def share_of(say: Translator, hits: int, deals: int) -> Reading:
    if not deals:
        return Reading(None, "")
    share = hits / deals
    text = say(
        "{hits} of {deals} ({share})",
        hits=say.number(hits),
        deals=say.number(deals),
        share=say.percent(share, 1 if deals > 100 else 0),
    )
    return Reading(share, text)


def exactly(say: Translator, chance: Fraction) -> str:
    """`19/130 ≈ 14.6%`, or only the percentage if the fraction is unreadable."""
    percent = precise_percent(say, chance)
    sign = "=" if (chance * 1000).denominator == 1 else "≈"
    return f"{chance} {sign} {percent}" if 1 < chance.denominator < 10_000 else percent


def weigh(say: Translator, chance: Fraction, cost: int) -> str:
    """A chance of the ten cards that a backward trick is worth, against a certain cost."""
    return say(
        "On average {stake} × {chance} ≈ {mean} cards are at stake, against {cost} for certain.",
        stake=TRICK,
        chance=say.percent(float(chance), 1),
        mean=say.number(float(TRICK * chance), 2),
        cost=cost,
    )


def unseen_cards(size: int, wanted: Sequence[int], seen: Sequence[int] = ()) -> list[int]:
    """`size` cards that include the wanted ones. The others change no chance, so they are simply scattered."""
    others = sorted(set(CARDS).difference(wanted, seen), key=lambda card: card * 37 % 101)
    return [*wanted, *others][:size]
