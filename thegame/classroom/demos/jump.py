"""Demo 4: the size of the smallest opening jump."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import floor
from typing import ClassVar, Final

import numpy as np

from thegame.classroom.demo import Decision, Demo, Exercise, Line, Reading, Scale, Shown, Slider, Tally, Trap, exactly
from thegame.classroom.formulas import choose, formula, over
from thegame.engine.errors import phrase
from thegame.engine.rules import CARDS
from thegame.language import Translator
from thegame.odds.dealing import Counts, Deals, deal
from thegame.odds.jumps import (
    jump_at_least,
    jump_exactly,
    mean_jump,
    mean_rising_jump,
    median_jump,
    opening_jump,
    smallest_jumps,
)

JUMPS: Final = range(1, max(map(opening_jump, CARDS)) + 1)


@dataclass(frozen=True)
class OpeningJump(Demo):
    """An outcome is the hand's smallest jump, and each jump is a group of its own."""

    hand: int = 8

    NUMBER = 4
    TITLE = phrase("How big is the smallest opening jump?")
    TOPIC = phrase("A distribution: mean against median")
    SLIDERS: ClassVar[Mapping[str, Slider]] = {"hand": Slider(phrase("Cards in the hand"), range(3, 13))}
    SCALE = Scale(JUMPS[-1], 1, "")

    def question(self, say: Translator) -> str:
        return say(
            "Piles start at 1 and at 100, so 5 and 96 are both jumps of 4. You open with the smallest jump among your "
            "{hand} cards. Which jump is typical: half of all hands match or beat it?",
            hand=self.hand,
        )

    @property
    def answer(self) -> Fraction:
        return Fraction(median_jump(self.hand))

    def deal(self, rng: np.random.Generator, deals: int) -> Deals:
        return deal(rng, deals, self.hand)

    def outcomes(self, deals: Deals) -> Counts:
        return smallest_jumps(deals)

    def show(self, say: Translator, cards: Sequence[int]) -> Shown:
        best = min(sorted(cards), key=opening_jump)
        verdict = say("The best card is {card}: a jump of {jump}.", card=best, jump=opening_jump(best))
        return Shown(sorted(cards), [best], verdict)

    def with_real_cards(self, say: Translator) -> str:
        return say.plural(
            "Shuffle the deck, take {n} card and find the smallest distance to 1 or to 100.",
            "Shuffle the deck, take {n} cards and find the smallest distance to 1 or to 100.",
            self.hand,
        )

    def groups(self, say: Translator) -> tuple[str, ...]:
        return tuple(map(str, JUMPS))

    def tally(self, outcomes: Counts) -> Tally:
        return tuple(np.bincount(outcomes, minlength=JUMPS.stop)[JUMPS.start :].tolist())

    def read_tally(self, say: Translator, tally: Tally) -> Reading:
        if not any(tally):
            return Reading(None, "")
        jumps = np.repeat(JUMPS, tally)
        median = int(jumps[(len(jumps) - 1) // 2])
        text = say.plural(
            "median {median}, mean {mean} ({n} hand)",
            "median {median}, mean {mean} ({n} hands)",
            len(jumps),
            median=median,
            mean=say.number(float(jumps.mean()), 1),
        )
        return Reading(median, text)

    def derivation(self, say: Translator) -> tuple[Line, ...]:
        hands, median = choose(say, len(CARDS), self.hand), median_jump(self.hand)
        return (
            Line(
                say("Call the smallest jump J. It is more than 1 when the hand holds neither 2 nor 99."),
                formula("P(J > 1) =", over(choose(say, len(CARDS) - 2, self.hand), hands)),
            ),
            Line(
                say("It is more than j when the hand misses j cards at each end of the deck."),
                formula("P(J > j) =", over(choose(say, f"{len(CARDS)} − 2j", self.hand), hands)),
            ),
            Line(
                say("The median is the first j at which half of all hands are counted."),
                formula("P(J ≤ j) = 1 − P(J > j) ≥", over(1, 2)),
            ),
            Line(
                say("The median is {median}: that is where the count passes one half.", median=median),
                formula(
                    *(
                        f"P(J ≤ {jump}) ≈ {say.percent(float(self._up_to(jump)), 1)}{end}"
                        for jump, end in ((median - 1, ";"), (median, ""))
                    )
                ),
            ),
        )

    def trap(self, say: Translator) -> Trap:
        mean = mean_jump(self.hand)
        why = say(
            "That is the mean. A few very bad hands pull it up, so it is not typical: {share} of all hands do better.",
            share=say.percent(float(self._up_to(floor(mean)))),
        )
        return Trap(float(mean), why)

    def decision(self, say: Translator) -> Decision:
        mean = mean_jump(self.hand)
        mine = floor(mean)
        better, worse = self._up_to(mine - 1), 1 - self._up_to(mine)
        return Decision(
            say(
                "Your smallest jump is {jump}. You may shuffle your hand back and deal again. Is the new hand more "
                "likely to open better, or worse?",
                jump=mine,
            ),
            (say("Better: deal again"), say("Worse: keep this one")),
            0 if better > worse else 1,
            say(
                "Better in {better} of the deals, worse in {worse}. Yet the mean is {mean}: when a new hand is worse, "
                "it can be much worse.",
                better=say.percent(float(better), 1),
                worse=say.percent(float(worse), 1),
                mean=say.number(float(mean), 2),
            ),
        )

    def exercises(self, say: Translator) -> tuple[Exercise, ...]:
        sample = (1, 2, 2, 3, 4, 6, 24)
        return (
            Exercise(
                say("Seven hands had the jumps {jumps}. Find their median and their mean.", jumps=say.listing(sample)),
                say.listing(say.number(float(figure)) for figure in (np.median(sample), np.mean(sample))),
            ),
            Exercise(
                say("What is the chance that your smallest jump is exactly 1?"),
                exactly(say, jump_exactly(1, self.hand)),
            ),
            Exercise(say("What is the chance that it is at most 3?"), exactly(say, self._up_to(3))),
            Exercise(say("What is the chance that it is more than 10?"), exactly(say, 1 - self._up_to(10))),
        )

    def notes(self, say: Translator) -> tuple[str, ...]:
        return (
            say(
                "The mean is the sum of P(J > j) for j = 0, 1, 2 and so on: {mean}. With rising piles alone it would "
                "be {rising}.",
                mean=say.number(float(mean_jump(self.hand)), 2),
                rising=say.number(float(mean_rising_jump(self.hand)), 2),
            ),
            say(
                "A simulation's median may be off by one for a long time, if a jump brings the count very close to "
                "one half. Here it reaches {share} at the median.",
                share=say.percent(float(self._up_to(median_jump(self.hand))), 1),
            ),
            say(
                "The most common jump is 1, whatever the size of the hand. Mode, median and mean all differ, as they "
                "do for incomes and waiting times. Ask which of them answers which question."
            ),
        )

    def _up_to(self, jump: int) -> Fraction:
        return 1 - jump_at_least(jump + 1, self.hand)
