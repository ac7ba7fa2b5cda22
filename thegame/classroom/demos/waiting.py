"""Demo 2: whether a useful card is drawn in time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar, Final

import numpy as np

from thegame.classroom.demo import (
    Decision,
    Demo,
    Exercise,
    Line,
    Shown,
    Slider,
    Tally,
    Trap,
    exactly,
    unseen_cards,
    weigh,
)
from thegame.classroom.formulas import choose, falling, formula, over, result
from thegame.engine.errors import phrase
from thegame.engine.rules import TRICK
from thegame.language import Translator
from thegame.odds import at_least_one
from thegame.odds.dealing import Counts, Deals, deal

MOST_DRAWS: Final = 12
_USEFUL: Final = (37, 61, 14, 82, 25, 76)
_COST_OF_WAITING: Final = 7


@dataclass(frozen=True)
class Waiting(Demo):
    """An outcome is the draw that brings the first useful card, or 0 if none of `MOST_DRAWS` does."""

    deck: int = 40
    useful: int = 3
    draws: int = 10

    NUMBER = 2
    TITLE = phrase("Will my card come in time?")
    TOPIC = phrase("Drawing without replacement")
    SLIDERS: ClassVar[Mapping[str, Slider]] = {
        "deck": Slider(phrase("Cards in the deck"), range(20, 91, 5)),
        "useful": Slider(phrase("Useful cards"), range(1, len(_USEFUL) + 1)),
        "draws": Slider(phrase("Cards you draw"), range(1, MOST_DRAWS + 1)),
    }

    @property
    def wanted(self) -> list[int]:
        return sorted(_USEFUL[: self.useful])

    def question(self, say: Translator) -> str:
        return say(
            "You play alone, with {deck} cards in the deck. You are waiting for {cards}, and have time to draw "
            "{draws}. What is the chance that a useful card comes?",
            deck=self.deck,
            cards=say("any of {cards}", cards=say.listing(self.wanted)) if self.useful > 1 else self.wanted[0],
            draws=self.draws,
        )

    def within(self, draws: int) -> Fraction:
        return at_least_one(self.deck, self.useful, draws)

    @property
    def answer(self) -> Fraction:
        return self.within(self.draws)

    def deal(self, rng: np.random.Generator, deals: int) -> Deals:
        return deal(rng, deals, MOST_DRAWS, unseen_cards(self.deck, self.wanted))

    def outcomes(self, deals: Deals) -> Counts:
        useful = np.isin(deals, self.wanted)
        return np.where(useful.any(axis=1), useful.argmax(axis=1) + 1, 0)

    def tally(self, outcomes: Counts) -> Tally:
        return super().tally(np.where(outcomes <= self.draws, outcomes, 0))

    def show(self, say: Translator, cards: Sequence[int]) -> Shown:
        drawn = cards[: self.draws]
        lit = [card for card in drawn if card in self.wanted]
        if not lit:
            return Shown(drawn, lit, say("No useful card came."))
        return Shown(drawn, lit, say("{card} came on draw {draw}.", card=lit[0], draw=drawn.index(lit[0]) + 1))

    def with_real_cards(self, say: Translator) -> str:
        return say(
            "Make a deck of {deck} cards that includes {cards}. Shuffle it and draw {draws}.",
            deck=self.deck,
            cards=say.listing(self.wanted),
            draws=self.draws,
        )

    def groups(self, say: Translator) -> tuple[str, ...]:
        return say("Came in time"), say("Did not come")

    def derivation(self, say: Translator) -> tuple[Line, ...]:
        others = self.deck - self.useful
        misses = falling(others, self.deck, self.draws)
        return (
            Line(
                say("There are many ways to be lucky and one way to fail: every draw misses. Take the first draw."),
                formula(
                    say("P(miss)"), "=", over(f"{self.deck} − {self.useful}", self.deck), "=", over(others, self.deck)
                ),
            ),
            Line(
                say("A drawn card does not go back. After a miss, the deck has one useless card fewer."),
                formula(say("P(two misses)"), "=", falling(others, self.deck, 2)),
            ),
            Line(
                say("Go on like this, with one factor for each draw."),
                formula(say("P(all miss)"), "=", misses),
            ),
            Line(
                say("In every other case a useful card comes."),
                formula(
                    "1 −",
                    over(choose(say, others, self.draws), choose(say, self.deck, self.draws)),
                    result(say, self.answer),
                ),
            ),
        )

    def trap(self, say: Translator) -> Trap:
        added = self.draws * self.useful / self.deck
        sum_ = f"{self.draws} × {self.useful}/{self.deck}"
        if 1 in (self.useful, self.draws):
            return Trap(
                added, say("Adding up, {sum}, is right only here, where no deal can bring two useful cards.", sum=sum_)
            )
        why = say(
            "Adding up the draws, {sum}, counts a deal twice if it brings two useful cards. With more draws the sum "
            "would pass 100%.",
            sum=sum_,
        )
        return Trap(added, why)

    def decision(self, say: Translator) -> Decision:
        return Decision(
            say(
                "Say that waiting wastes {cost} cards on other piles, and a useful card in time wins {stake} back. "
                "Do you wait?",
                cost=_COST_OF_WAITING,
                stake=TRICK,
            ),
            (say("Wait"), say("Do not wait")),
            0 if TRICK * self.answer > _COST_OF_WAITING else 1,
            weigh(say, self.answer, _COST_OF_WAITING),
        )

    def exercises(self, say: Translator) -> tuple[Exercise, ...]:
        return (
            Exercise(
                say("What is the chance that the first card you draw is useless?"), exactly(say, 1 - self.within(1))
            ),
            Exercise(say("What is the chance that the first two are both useless?"), exactly(say, 1 - self.within(2))),
            Exercise(say("So what is the chance of a useful card within two draws?"), exactly(say, self.within(2))),
            Exercise(
                say("Suppose that only one card is useful. What is the chance that it comes in time?"),
                exactly(say, at_least_one(self.deck, 1, self.draws)),
            ),
        )

    def notes(self, say: Translator) -> tuple[str, ...]:
        return (
            say(
                "Pupils who know dice may use the same factor for every draw, as if cards went back into the deck. "
                "That gives {chance}.",
                chance=say.percent(float(1 - (1 - self.within(1)) ** self.draws), 1),
            ),
            say(
                "With partners at the table, count all the cards that you have not seen, not only the deck: yours may "
                "already be in another hand."
            ),
        )
