"""A demo's experiment, and its numbers as the reader's schoolbooks write them."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple, SupportsFloat, TypeAlias

import numpy as np
from numpy.typing import NDArray

from thegame.language import Translator
from thegame.store.rooms import Task

Numbers: TypeAlias = NDArray[Any]
Tally: TypeAlias = tuple[int, ...]
"""How many deals fell into each group."""


class CardRow(NamedTuple):
    """Cards that lie together under a label, such as a pile or a hand. Those that matter are `lit`."""

    label: str
    cards: Sequence[int]
    lit: Collection[int] = ()


class Reading(NamedTuple):
    """What some deals suggest the answer is, if they suggest anything yet."""

    value: float | None
    text: str


@dataclass(frozen=True)
class Experiment:
    """`deal(rng, n)` makes a row of cards for each of n deals, and `outcome(deals)` says what came of each.

    An outcome is true for the first of two `groups`, or a group's index, or its number if they are a range. If it is
    none of these, `group(outcomes)` makes it one. `show(cards)` gives a deal's cards, those to light, and a verdict.
    `reading(tally)` gives a value and its words, and `summary(outcomes)` the simulation's; both default to a share.
    """

    deal: Callable[[np.random.Generator, int], Numbers]
    outcome: Callable[[Numbers], Numbers]
    groups: Sequence[str] | range
    _: KW_ONLY
    by_hand: str = ""
    counted: str = ""
    """What the numbers are, if the groups are a range."""
    show: Callable[[list[int]], tuple[Sequence[int], Sequence[int], str]] | None = None
    draws: Callable[[list[int]], Sequence[tuple[str, Sequence[CardRow]]]] | None = None
    """Shows a deal card by card in the Try step: a sentence and the cards on the table, for each press of Next."""
    columns: Sequence[str] = ()
    """What the worksheet has pupils copy from the screen, if not each group's count or the mean."""
    group: Callable[[Numbers], Numbers] | None = None
    reading: Callable[[Tally], tuple[float | None, str]] | None = None
    summary: Callable[[Numbers], str] | None = None
    most: int = 100_000
    task: Task | None = None
    """Set if the class's hands belong to another demo."""
    _blocks: dict[tuple[int, int], tuple[Numbers, Numbers]] = field(default_factory=dict, init=False, repr=False)

    def outcomes(self, seed: int, deals: int) -> Numbers:
        """What came of a seed's first deals. Dealing more never changes the earlier ones."""
        blocks = [self._block(seed, block)[1] for block in range(max(1, -(-deals // self._size)))]
        return np.concatenate(blocks)[:deals]

    def cards(self, seed: int, deal: int) -> list[int]:
        """The cards of one of those deals, counted from 1."""
        block, row = divmod(deal - 1, self._size)
        return list(map(int, self._block(seed, block)[0][row]))

    def fresh_cards(self) -> list[int]:
        return list(map(int, self.deal(np.random.default_rng(), 1)[0]))

    def group_of(self, cards: Sequence[int]) -> int:
        return self.tally(np.asarray(self.outcome(np.array([cards])))).index(1)

    def tally(self, outcomes: Numbers) -> Tally:
        groups = np.asarray(self.group(outcomes) if self.group else outcomes)
        first = self.groups.start if isinstance(self.groups, range) else 0
        indices = (~groups if groups.dtype == bool else groups - first).astype(np.int64)
        if len(indices) and not 0 <= indices.min() <= indices.max() < len(self.groups):
            raise ValueError(f"An outcome belongs to none of the {len(self.groups)} groups")
        return tuple(np.bincount(indices, minlength=len(self.groups)).tolist())

    def shown(self, cards: list[int]) -> tuple[Sequence[int], Sequence[int], str]:
        """One deal on the table: its cards, those that matter, and what came of it."""
        if self.show:
            return self.show(cards)
        return sorted(cards), (), f"{self.counted} {self.groups[self.group_of(cards)]}".strip()

    def read(self, say: Translator, tally: Tally) -> Reading:
        if not any(tally):
            return Reading(None, "")
        if self.reading:
            return Reading(*self.reading(tally))
        if isinstance(self.groups, range):
            mean = float(np.average(self.groups, weights=tally))
            text = say.plural("mean {mean} ({n} deal)", "mean {mean} ({n} deals)", sum(tally), mean=say.number(mean, 2))
            return Reading(mean, text)
        return Reading(tally[0] / sum(tally), share_words(say, tally[0], sum(tally)))

    def summarise(self, say: Translator, outcomes: Numbers) -> str:
        if not len(outcomes):
            return ""
        return self.summary(outcomes) if self.summary else self.read(say, self.tally(outcomes)).text

    @property
    def _size(self) -> int:
        return max(self.most // 100, 1)

    def _block(self, seed: int, block: int) -> tuple[Numbers, Numbers]:
        if (seed, block) not in self._blocks:
            if len(self._blocks) > 110:
                self._blocks.clear()
            deals = np.asarray(self.deal(np.random.default_rng([seed, block]), self._size))
            self._blocks[seed, block] = deals.astype(np.int8), np.asarray(self.outcome(deals))
        return self._blocks[seed, block]


def share_words(say: Translator, hits: int, deals: int) -> str:
    """`13 of 30 (43%)`."""
    return say(
        "{hits} of {deals} ({share})",
        hits=say.number(hits),
        deals=say.number(deals),
        share=say.percent(hits / deals, 1 if deals > 100 else 0),
    )


@dataclass(frozen=True)
class NumberWriter:
    """`number`, `percent`, `exactly`, `share` and `listing` are for sentences, and the others for LaTeX."""

    say: Translator

    def number(self, value: SupportsFloat, digits: int = 0) -> str:
        return self.say.number(float(value), digits)

    def percent(self, chance: SupportsFloat, digits: int = 1) -> str:
        return self.say.percent(float(chance), digits)

    def share(self, hits: int, deals: int) -> str:
        return share_words(self.say, hits, deals)

    def listing(self, items: Iterable[object]) -> str:
        return self.say.listing(items)

    def exactly(self, chance: Fraction) -> str:
        """`19/130 ≈ 14.6%`, or only the percentage if the fraction is unreadable."""
        sign = "=" if _is_round(chance) else "≈"
        return f"{chance} {sign} {self._precise(chance)}" if 1 < chance.denominator < 10_000 else self._precise(chance)

    def tex(self, figure: str | SupportsFloat, digits: int = 0) -> str:
        """A number, or one of the figures above."""
        text = figure if isinstance(figure, str) else self.number(figure, digits)
        return re.sub(r"\s", r"\\,", text.replace(",", "{,}").replace("%", r"\%"))

    def choose(self, n: object, k: object) -> str:
        return f"C_{{{n}}}^{{{k}}}" if self.say.language == "ru" else f"C({n}, {k})"

    def result(self, chance: Fraction) -> str:
        """How a formula ends: the exact fraction while it is short enough to read, then the percentage."""
        sign = "=" if _is_round(chance) else r"\approx"
        percent = rf"{sign} \mathbf{{{self.tex(self._precise(chance))}}}"
        if 1 < chance.denominator < 1_000_000:
            return rf"= \frac{{{self.tex(chance.numerator)}}}{{{self.tex(chance.denominator)}}} {percent}"
        return percent

    def about(self, chance: Fraction) -> str:
        """The same without the fraction, and always to one decimal."""
        sign = "=" if _is_round(chance) else r"\approx"
        return rf"{sign} \mathbf{{{self.tex(self.percent(chance))}}}"

    def _precise(self, chance: Fraction) -> str:
        """A small chance gets a second decimal, so that pupils can multiply it."""
        return self.percent(chance, 2 if 0 < chance < 0.05 else 1)


def _is_round(chance: Fraction) -> bool:
    return (chance * 1000).denominator == 1
