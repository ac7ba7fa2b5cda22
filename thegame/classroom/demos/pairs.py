"""Demo 1: how often a hand holds two cards 10 apart."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import comb
from typing import ClassVar, Final

import numpy as np

from thegame.classroom.demo import Decision, Demo, Exercise, Line, Shown, Slider, Trap, exactly
from thegame.classroom.formulas import choose, formula, over, result
from thegame.engine.errors import phrase
from thegame.engine.rules import CARDS
from thegame.language import Translator
from thegame.odds.dealing import Counts, Deals, deal
from thegame.odds.pairs import count_pairs, expected_pairs, hands_without_pair, pair_chance, pairs_in_deck, pairs_of

_DECK: Final = len(CARDS)


@dataclass(frozen=True)
class Pairs(Demo):
    hand: int = 8

    NUMBER = 1
    TITLE = phrase("How often does a hand hold two cards 10 apart?")
    TOPIC = phrase("Counting and the complement")
    SLIDERS: ClassVar[Mapping[str, Slider]] = {"hand": Slider(phrase("Cards in the hand"), range(3, 13))}

    def question(self, say: Translator) -> str:
        return say.plural(
            "You are dealt {n} card from the deck of 2 to 99. What is the chance of a pair: two cards exactly 10 "
            "apart, like 4 and 14?",
            "You are dealt {n} cards from the deck of 2 to 99. What is the chance of a pair: two cards exactly 10 "
            "apart, like 4 and 14?",
            self.hand,
        )

    @property
    def answer(self) -> Fraction:
        return pair_chance(self.hand)

    def deal(self, rng: np.random.Generator, deals: int) -> Deals:
        return deal(rng, deals, self.hand)

    def outcomes(self, deals: Deals) -> Counts:
        return count_pairs(deals)

    def show(self, say: Translator, cards: Sequence[int]) -> Shown:
        pairs = pairs_of(cards)
        verdict = say("A pair: {cards}.", cards=say.listing(pairs[0])) if pairs else say("No pair in this hand.")
        return Shown(sorted(cards), [card for pair in pairs for card in pair], verdict)

    def with_real_cards(self, say: Translator) -> str:
        return say.plural(
            "Shuffle the deck, take {n} card and look for a pair.",
            "Shuffle the deck, take {n} cards and look for a pair.",
            self.hand,
        )

    def groups(self, say: Translator) -> tuple[str, ...]:
        return say("With a pair"), say("Without a pair")

    def derivation(self, say: Translator) -> tuple[Line, ...]:
        without, hands = say.number(hands_without_pair(self.hand)), say.number(comb(_DECK, self.hand))
        return (
            Line(
                say(
                    "Start with two cards. The deck holds {pairs} pairs, from 2 and 12 up to 89 and 99.",
                    pairs=pairs_in_deck(),
                ),
                formula(over(pairs_in_deck(), choose(say, _DECK, 2)), result(say, pair_chance(2))),
            ),
            Line(
                say("A hand gives many such chances: any two of its cards might be a pair."),
                formula(choose(say, self.hand, 2), "=", over(f"{self.hand} × {self.hand - 1}", 2), "=", self._couples),
            ),
            Line(
                say(
                    "These chances overlap, so count the opposite: hands with no neighbours in any chain such as "
                    "2, 12, 22 … 92."
                ),
                formula(
                    say("P(no pair)"), "=", over(without, choose(say, _DECK, self.hand)), "=", over(without, hands)
                ),
            ),
            Line(
                say("Every other hand holds a pair."),
                formula(say("P(pair)"), "=", "1 −", over(without, hands), result(say, self.answer)),
            ),
        )

    def trap(self, say: Translator) -> Trap:
        mean = float(expected_pairs(self.hand))
        why = say(
            "{couples} × {chance} counts a hand with two pairs twice. It gives the mean number of pairs, {mean}, "
            "which is not a chance: with enough cards it passes 1.",
            couples=self._couples,
            chance=say.percent(float(pair_chance(2)), 2),
            mean=say.number(mean, 2),
        )
        return Trap(mean, why)

    def decision(self, say: Translator) -> Decision:
        chance = float(self.answer)
        return Decision(
            say(
                "Before each deal a friend offers: “If your hand holds a pair, I shuffle next time. If not, you do.” "
                "Is that good for you?"
            ),
            (say("Accept"), say("Decline")),
            0 if chance > 0.5 else 1,
            say(
                "Your friend would shuffle after {theirs} of the deals, and you after {yours}.",
                theirs=say.percent(chance, 1),
                yours=say.percent(1 - chance, 1),
            ),
        )

    def exercises(self, say: Translator) -> tuple[Exercise, ...]:
        return (
            Exercise(say("How many pairs does the deck of 2 to 99 hold?"), say.number(pairs_in_deck())),
            Exercise(
                say("You take just two cards. What is the chance that they are a pair?"), exactly(say, pair_chance(2))
            ),
            Exercise(
                say("In how many ways can you pick two of your {hand} cards?", hand=self.hand),
                say.number(self._couples),
            ),
            Exercise(say("Multiply your last two answers. Why is that not the chance of a pair?"), self.trap(say).why),
        )

    def notes(self, say: Translator) -> tuple[str, ...]:
        return (
            say(
                "By their last digit the cards form eight chains of 10 and two of 9. A chain of n cards gives j cards, "
                "no two of them neighbours, in C(n − j + 1, j) ways. Make these the coefficients of one polynomial for "
                "each chain and multiply all ten: the coefficient of degree {hand} counts the hands without a pair.",
                hand=self.hand,
            ),
            say(
                "A subtler mistake treats the chances as independent, which gives {chance}. They are not, because they "
                "share cards.",
                chance=say.percent(float(1 - (1 - pair_chance(2)) ** self._couples), 1),
            ),
        )

    @property
    def _couples(self) -> int:
        return comb(self.hand, 2)
