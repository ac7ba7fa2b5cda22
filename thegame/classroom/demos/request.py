"""Demo 5: what a partner's request says about their hand."""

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
    Reading,
    Shown,
    Slider,
    Tally,
    Trap,
    share_of,
    unseen_cards,
    weigh,
)
from thegame.classroom.formulas import choose, formula, over, result
from thegame.engine.errors import phrase
from thegame.engine.rules import TRICK, Rules
from thegame.language import Translator
from thegame.odds.dealing import Counts, Deals, deal
from thegame.odds.evidence import Asking, Lead, asking

_TOP: Final = 47
_BACKWARD: Final = _TOP - TRICK
_HAND: Final = Rules(players=2).hand_size
_COST_OF_KEEPING_OFF: Final = 5
_IMAGINED_DEALS: Final = 1000


@dataclass(frozen=True)
class PartnersRequest(Demo):
    """An outcome is a group's index: asks with the backward card, asks without it, stays silent."""

    unseen: int = 60
    close: int = 3

    NUMBER = 5
    TITLE = phrase("What does a partner's request tell me?")
    TOPIC = phrase("Bayes' rule, with natural frequencies")
    SLIDERS: ClassVar[Mapping[str, Slider]] = {
        "unseen": Slider(phrase("Cards you cannot see"), range(20, 91, 5)),
        "close": Slider(phrase("Other reasons to ask"), range(1, 10)),
    }

    @property
    def reasons(self) -> list[int]:
        """The cards that make the partner ask."""
        return [_BACKWARD, *range(_TOP + 1, _TOP + 1 + self.close)]

    @property
    def chances(self) -> Asking:
        return asking(self.unseen, _HAND, self.close)

    def assumption(self, say: Translator) -> str:
        close = self.reasons[1:]
        return say(
            "We assume: your partner asks exactly when holding 37 or {cards}.",
            cards=say("any of {cards}", cards=f"{close[0]}–{close[-1]}") if self.close > 1 else close[0],
        )

    def question(self, say: Translator) -> str:
        return say(
            "A rising pile shows 47. Your partner, who holds 7 of the {unseen} cards that you cannot see, asks you to "
            "keep off it. What is the chance that they hold the backward card, 37?",
            unseen=self.unseen,
        )

    @property
    def answer(self) -> Fraction:
        return self.chances.trick_given_request

    def deal(self, rng: np.random.Generator, deals: int) -> Deals:
        return deal(rng, deals, _HAND, unseen_cards(self.unseen, self.reasons, seen=[_TOP]))

    def outcomes(self, deals: Deals) -> Counts:
        return np.select([(deals == _BACKWARD).any(axis=1), np.isin(deals, self.reasons).any(axis=1)], [0, 1], 2)

    def tally(self, outcomes: Counts) -> Tally:
        return tuple(np.bincount(outcomes, minlength=3).tolist())

    def read_tally(self, say: Translator, tally: Tally) -> Reading:
        if not any(tally):
            return Reading(None, "")
        if not any(tally[:2]):
            return Reading(None, say("no request yet"))
        share = share_of(say, tally[0], tally[0] + tally[1])
        return Reading(share.value, say("37 behind {share} requests", share=share.text))

    def show(self, say: Translator, cards: Sequence[int]) -> Shown:
        lit = [card for card in self.reasons if card in cards]
        if not lit:
            return Shown(sorted(cards), lit, say("Your partner stays silent."))
        if _BACKWARD in lit:
            return Shown(sorted(cards), lit, say("Your partner asks, and holds 37."))
        return Shown(sorted(cards), lit, say("Your partner asks, but has no 37."))

    def with_real_cards(self, say: Translator) -> str:
        return say(
            "Make a deck of {unseen} cards that includes {cards}. Shuffle it and deal 7 to your partner.",
            unseen=self.unseen,
            cards=say.listing(self.reasons),
        )

    def groups(self, say: Translator) -> tuple[str, ...]:
        return say("Asks, with 37"), say("Asks, without 37"), say("Stays silent")

    def derivation(self, say: Translator) -> tuple[Line, ...]:
        with_trick, without, silent = self._frequencies
        deals = say.number(_IMAGINED_DEALS)
        none = over(choose(say, self.unseen - len(self.reasons), _HAND), choose(say, self.unseen, _HAND))
        return (
            Line(
                say("Imagine {deals} deals. In how many does your partner hold 37, and so ask?", deals=deals),
                formula(deals, "×", over(_HAND, self.unseen), "≈", with_trick),
            ),
            Line(
                say("In how many do they hold no reason to ask, and stay silent?"),
                formula(deals, "×", none, "≈", silent),
            ),
            Line(
                say("In all the others they ask without holding 37."),
                formula(deals, "−", with_trick, "−", silent, "=", without),
            ),
            Line(
                say("You heard a request, so forget the silent deals. Only the requests count."),
                formula(
                    over(with_trick, f"{with_trick} + {without}"),
                    "≈",
                    over(say("P(37)"), say("P(request)")),
                    result(say, self.answer),
                ),
            ),
        )

    def trap(self, say: Translator) -> Trap:
        why = say(
            "“With 37 they always ask, so a request means 37” turns the condition round. P(request | 37) is 100%, but "
            "P(37 | request) is not: other cards cause requests too."
        )
        return Trap(1, why)

    def decision(self, say: Translator) -> Decision:
        return Decision(
            say(
                "Say that keeping off wastes {cost} cards on another pile, and only the 37 would repay you, with "
                "{stake}. Do you keep off?",
                cost=_COST_OF_KEEPING_OFF,
                stake=TRICK,
            ),
            (say("Keep off the pile"), say("Play there anyway")),
            0 if TRICK * self.answer > _COST_OF_KEEPING_OFF else 1,
            weigh(say, self.answer, _COST_OF_KEEPING_OFF),
        )

    def exercises(self, say: Translator) -> tuple[Exercise, ...]:
        with_trick, without, silent = self._frequencies
        return (
            Exercise(say("In about how many of 1,000 deals does your partner hold 37?"), say.number(with_trick)),
            Exercise(
                say("They stay silent in about {silent} of them. In how many do they ask without 37?", silent=silent),
                say.number(without),
            ),
            Exercise(
                say("In what share of the requests do they hold 37?"),
                f"{with_trick}/{with_trick + without} ≈ {say.percent(with_trick / (with_trick + without))}",
            ),
            Exercise(
                say("Your partner stays silent. What is the chance of 37 now?"),
                say("Zero: under this rule, silence tells you more than a request."),
            ),
        )

    def notes(self, say: Translator) -> tuple[str, ...]:
        lead = Lead.against((23, 35, 41, 52, 60, 68, 77), 12)
        return (
            say(
                "A request raises the chance of 37 from {before} to {after}. Both the rule and a randomly dealt hand "
                "are assumptions: a partner who asks more readily tells you less.",
                before=say.percent(float(self.chances.with_trick), 1),
                after=say.percent(float(self.answer), 1),
            ),
            say(
                "A played card is evidence too. You hold 23, 35, 41, 52, 60, 68 and 77. With even odds your partner "
                "opens with their smallest jump (the low card on a tie) or with a random card. They open with 12. That "
                "has a chance of {careful} for the first kind of partner and {random} for the second, so the first "
                "kind now has {after}. The chance that they hold 95 falls from {before} to {holds}.",
                careful=say.percent(float(lead.if_careful), 2),
                random=say.percent(float(lead.if_random), 2),
                after=say.percent(float(lead.careful), 1),
                before=say.percent((lead.hand - 1) / (len(lead.unseen) - 1), 1),
                holds=say.percent(float(lead.holds(95)), 1),
            ),
        )

    @property
    def _frequencies(self) -> tuple[int, int, int]:
        """Whole numbers of deals that add up."""
        with_trick, without, _ = (round(_IMAGINED_DEALS * chance) for chance in self.chances)
        return with_trick, without, _IMAGINED_DEALS - with_trick - without
