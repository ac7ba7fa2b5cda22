"""Demo 3: whether a partner holds one of the cards that a jump passes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar, Final

import numpy as np

from thegame.classroom.demo import Decision, Demo, Exercise, Line, Shown, Slider, Trap, exactly, unseen_cards, weigh
from thegame.classroom.formulas import choose, formula, over, result
from thegame.engine.errors import phrase
from thegame.engine.rules import CARDS, MOST_PLAYERS, TRICK, Rules
from thegame.language import Translator
from thegame.odds import at_least_one, hypergeometric
from thegame.odds.dealing import Counts, Deals, deal

MOST_PASSED: Final = 10
_COST_OF_DETOUR: Final = 6


@dataclass(frozen=True)
class Partners(Demo):
    """An outcome is how many of the passed cards are in partners' hands."""

    players: int = 3
    passed: int = 5
    gone: int = 0

    NUMBER = 3
    TITLE = phrase("Does a partner hold one of these cards?")
    TOPIC = phrase("The hypergeometric distribution")
    SLIDERS: ClassVar[Mapping[str, Slider]] = {
        "players": Slider(phrase("Players at the table"), range(2, MOST_PLAYERS + 1)),
        "passed": Slider(phrase("Cards you jump over"), range(1, MOST_PASSED + 1)),
        "gone": Slider(phrase("Cards already played"), range(0, 56, 5)),
    }

    @property
    def unseen(self) -> int:
        return len(CARDS) - Rules(self.players).hand_size - self.gone

    @property
    def held(self) -> int:
        """The cards in partners' hands."""
        return Rules(self.players).hand_size * (self.players - 1)

    @property
    def wanted(self) -> range:
        return CARDS[: self.passed]

    def question(self, say: Translator) -> str:
        return say(
            "Your {card} on a fresh pile would jump over {cards}. Of the {unseen} cards that you cannot see, {held} "
            "are in partners' hands. What is the chance that you jump over at least one of theirs?",
            card=self.wanted.stop,
            cards=self._named(say),
            unseen=self.unseen,
            held=self.held,
        )

    def exactly(self, count: int) -> Fraction:
        return hypergeometric(self.unseen, self.passed, self.held, count)

    @property
    def answer(self) -> Fraction:
        return at_least_one(self.unseen, self.passed, self.held)

    def deal(self, rng: np.random.Generator, deals: int) -> Deals:
        return deal(rng, deals, self.held, unseen_cards(self.unseen, self.wanted, seen=[self.wanted.stop]))

    def outcomes(self, deals: Deals) -> Counts:
        return np.asarray((deals < self.wanted.stop).sum(axis=1), dtype=np.int64)

    def show(self, say: Translator, cards: Sequence[int]) -> Shown:
        lit = sorted(card for card in cards if card in self.wanted)
        verdict = say("Your partners hold {cards}.", cards=say.listing(lit)) if lit else say("They hold none of them.")
        return Shown(sorted(cards), lit, verdict)

    def with_real_cards(self, say: Translator) -> str:
        return say(
            "Make a deck of {unseen} cards that includes {cards}. Shuffle it and deal {held} to your partners.",
            unseen=self.unseen,
            cards=self._named(say),
            held=self.held,
        )

    def groups(self, say: Translator) -> tuple[str, ...]:
        return say("They hold at least one"), say("They hold none")

    def derivation(self, say: Translator) -> tuple[Line, ...]:
        others = self.unseen - self.passed
        hands, misses = choose(say, self.unseen, self.held), choose(say, others, self.held)
        with_k = formula(choose(say, self.passed, "k"), "×", choose(say, others, f"{self.held} − k"))
        return (
            Line(
                say("Put your partners' hands together. Every set of unseen cards of that size is equally likely."),
                formula(say("All sets:"), hands),
            ),
            Line(
                say(
                    "To hold exactly k of the cards you jump over, they take k of those, and the rest from the others."
                ),
                formula("P(k) =", over(with_k, hands)),
            ),
            Line(
                say("“At least one” covers many values of k. Its opposite is a single one: k = 0."),
                formula("P(0) =", over(misses, hands)),
            ),
            Line(
                say("In every other case you jump over a partner's card."),
                formula("1 −", over(misses, hands), result(say, self.answer)),
            ),
        )

    def trap(self, say: Translator) -> Trap:
        product = f"{self.passed} × {self.held}/{self.unseen}"
        if self.passed == 1:
            why = say("Multiplying, {product}, is right only here, for a single card.", product=product)
        else:
            why = say(
                "Multiplying one card's chance, {product}, counts a deal twice if your partners hold two of the "
                "cards. It gives the mean number that they hold.",
                product=product,
            )
        return Trap(self.passed * self.held / self.unseen, why)

    def decision(self, say: Translator) -> Decision:
        return Decision(
            say(
                "Say that jumping over any partner's card costs the team {stake} cards in all, and playing elsewhere "
                "costs {cost}. What do you do?",
                stake=TRICK,
                cost=_COST_OF_DETOUR,
            ),
            (say("Jump over them"), say("Play elsewhere")),
            1 if TRICK * self.answer > _COST_OF_DETOUR else 0,
            weigh(say, self.answer, _COST_OF_DETOUR),
        )

    def exercises(self, say: Translator) -> tuple[Exercise, ...]:
        return (
            Exercise(
                say("What is the chance that the 2 is in a partner's hand?"),
                exactly(say, at_least_one(self.unseen, 1, self.held)),
            ),
            Exercise(
                say("What is the chance that your partners hold neither of two given unseen cards?"),
                exactly(say, hypergeometric(self.unseen, 2, self.held, 0)),
            ),
            Exercise(
                say("What is the chance that they hold exactly one of the cards you jump over?"),
                exactly(say, self.exactly(1)),
            ),
        )

    def notes(self, say: Translator) -> tuple[str, ...]:
        return (
            say(
                "It does not matter how the cards are split between the partners, only how many they hold together. "
                "The formula assumes that their play has given no clue; demo 5 drops that assumption."
            ),
            say(
                "The chance grows as the game goes on. With two players, 20 unseen cards and a jump over three of "
                "them, it is {chance}.",
                chance=say.percent(float(at_least_one(20, 3, Rules(2).hand_size)), 1),
            ),
        )

    def _named(self, say: Translator) -> str:
        return say.listing(self.wanted) if self.passed < 3 else f"{self.wanted[0]}–{self.wanted[-1]}"
