"""Demo 6: how far a simulation can be trusted."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import ClassVar, Final, NamedTuple

import numpy as np
from markupsafe import Markup

from thegame.classroom.demo import Decision, Demo, Exercise, Line, Reading, Scale, Shown, Slider, Tally, Trap, share_of
from thegame.classroom.demos.pairs import Pairs
from thegame.classroom.formulas import formula, over
from thegame.engine.errors import phrase
from thegame.engine.rules import CARDS
from thegame.language import Translator
from thegame.odds import wilson
from thegame.odds.dealing import Counts, Deals, deal
from thegame.odds.race import Gap, cards_left
from thegame.odds.sampling import Z, binomial, coverage, margin, textbook_interval, usual_hits

SAMPLES: Final = (10, 30, 100, 400, 1000)
_PAIRS: Final = Pairs()
CHANCE: Final = _PAIRS.answer

# Fixed, so that a printed key agrees with the screen.
_RACE_SEED: Final = 1_000_000


class Race(NamedTuple):
    """Cards left by the player who stops, and by the one who plays on: with the same decks, and with others."""

    stopping: Counts
    playing_on: Counts
    playing_on_elsewhere: Counts

    def lead(self, deals: int, *, shared: bool = True) -> Gap:
        """How many cards playing on saves over the first `deals` deals."""
        return Gap.between(self.stopping[:deals], (self.playing_on if shared else self.playing_on_elsewhere)[:deals])


@cache
def race(reach: int) -> Race:
    rng = np.random.default_rng(_RACE_SEED)
    decks, others = (deal(rng, SAMPLES[-1], len(CARDS)) for _ in range(2))
    return Race(cards_left(decks), cards_left(decks, reach), cards_left(others, reach))


@dataclass(frozen=True)
class Trust(Demo):
    """A deal is a whole sample of hands, and its outcome is how many of them hold a pair."""

    sample: int = 30
    reach: int = 3

    NUMBER = 6
    TITLE = phrase("How far can we trust a simulation?")
    TOPIC = phrase("Large numbers, intervals and a fair race")
    SLIDERS: ClassVar[Mapping[str, Slider]] = {
        "sample": Slider(phrase("Deals in a sample"), SAMPLES),
        "reach": Slider(phrase("Extra jump in the race"), range(1, 9)),
    }
    SCALE = Scale(50, 100, "")
    MOST_DEALS = 2000
    BLOCK = 25

    @property
    def experiment(self) -> Demo:
        return _PAIRS

    def question(self, say: Translator) -> str:
        return say(
            "Of all hands, {chance} hold a pair. You deal a sample of {sample}, and its share misses that figure. "
            "Within how many percentage points do 19 samples out of 20 land?",
            chance=say.percent(float(CHANCE), 1),
            sample=self.sample,
        )

    def question_on_paper(self, say: Translator) -> str:
        return say(
            "You deal a sample of {sample} hands, and its share of pairs misses the true chance. Within how many "
            "percentage points do 19 samples out of 20 land?",
            sample=self.sample,
        )

    @property
    def answer(self) -> float:
        return margin(float(CHANCE), self.sample)

    def deal(self, rng: np.random.Generator, deals: int) -> Deals:
        return _PAIRS.deal(rng, deals * self.sample).reshape(deals, -1)

    def outcomes(self, deals: Deals) -> Counts:
        pairs = _PAIRS.outcomes(deals.reshape(-1, _PAIRS.hand)).reshape(len(deals), self.sample)
        return np.asarray(np.count_nonzero(pairs, axis=1), dtype=np.int64)

    def show(self, say: Translator, cards: Sequence[int]) -> Shown:
        hits = int(self.outcomes(np.array([cards], dtype=np.int8))[0])
        verdict = say(
            "The last hand of this sample. Hands with a pair: {share}.", share=share_of(say, hits, self.sample).text
        )
        return _PAIRS.show(say, cards[-_PAIRS.hand :])._replace(verdict=verdict)

    def with_real_cards(self, say: Translator) -> str:
        return _PAIRS.with_real_cards(say)

    def groups(self, say: Translator) -> tuple[str, ...]:
        return _PAIRS.groups(say)

    def read_tally(self, say: Translator, tally: Tally) -> Reading:
        share = _PAIRS.read_tally(say, tally)
        if share.value is None:
            return share
        miss = abs(share.value - float(CHANCE))
        return Reading(miss, say("{share}, off by {miss} points", share=share.text, miss=say.number(100 * miss, 1)))

    def read_simulation(self, say: Translator, outcomes: Counts) -> Reading:
        if not len(outcomes):
            return Reading(None, "")
        miss = float(np.quantile(abs(outcomes / self.sample - float(CHANCE)), 0.95))
        covered = sum(low <= CHANCE <= high for low, high in map(self.interval, outcomes.tolist()))
        text = say(
            "{share} intervals hit; 19 in 20 within ± {miss}",
            share=share_of(say, covered, len(outcomes)).text,
            miss=say.number(100 * miss, 1),
        )
        return Reading(miss, text)

    def interval(self, hits: int) -> tuple[float, float]:
        """What one sample can say about the chance, by itself."""
        return wilson(hits, self.sample)

    def derivation(self, say: Translator) -> tuple[Line, ...]:
        chance = float(CHANCE)
        variance, z = say.number(chance * (1 - chance), 4), say.number(Z, 2)
        return (
            Line(
                say("Score 1 for a hand with a pair, and otherwise 0. The variance is p(1 − p)."),
                formula(say.number(chance, 3), "×", say.number(1 - chance, 3), "≈", variance),
            ),
            Line(
                say("A share is the mean of n such scores, so its standard deviation shrinks with the root of n."),
                formula("σ =", _root(over("p(1 − p)", "n"))),
            ),
            Line(
                say("Shares pile up in a bell shape, and about 19 in 20 land within {z} deviations.", z=z),
                formula(f"± {z} σ"),
            ),
            Line(
                say("This is the margin, by the normal approximation. Four times the deals halve it."),
                formula(
                    f"{z} ×",
                    _root(over(variance, self.sample)),
                    "≈",
                    Markup("<strong>{}</strong>").format(
                        say("{points} points", points=say.number(100 * self.answer, 1))
                    ),
                ),
            ),
        )

    def trap(self, say: Translator) -> Trap:
        why = say(
            "“Each hand is 1/{sample} of the sample, so we are off by about that much.” But errors shrink with the "
            "root of n, not with n: ten times the precision takes a hundred times the deals.",
            sample=self.sample,
        )
        return Trap(1 / self.sample, why)

    def decision(self, say: Translator) -> Decision:
        runners = race(self.reach)
        lead = runners.lead(self.sample)
        return Decision(
            say(
                "Two solo players get the same {sample} deals. One stops after two cards and leaves {stops} on "
                "average. The other also plays jumps up to {reach}, and leaves {plays}. Whom do you copy?",
                sample=self.sample,
                reach=self.reach,
                stops=say.number(float(runners.stopping[: self.sample].mean()), 1),
                plays=say.number(float(runners.playing_on[: self.sample].mean()), 1),
            ),
            (say("Stop after two"), say("Play small jumps too"), say("Too early to tell")),
            int(lead.mean > 0) if lead.is_clear else 2,
            say(
                "The gap is {gap} ± {margin} cards. Trust it only once its interval leaves out zero. Shared deals "
                "cancel some luck, and narrow the interval.",
                gap=say.number(abs(lead.mean), 1),
                margin=say.number(lead.margin, 1),
            ),
        )

    def exercises(self, say: Translator) -> tuple[Exercise, ...]:
        margins = (say.number(100 * margin(float(CHANCE), sample), 1) for sample in (100, 400, 10_000))
        return (
            Exercise(
                say("How many hands with a pair do you expect in your sample?"),
                say.number(float(CHANCE * self.sample), 1),
            ),
            Exercise(
                say("The margin is 1.96 × √(p(1 − p)/n). Find it, in points, for 100, 400 and 10,000 deals."),
                "; ".join(margins),
            ),
            Exercise(
                say("Of 100 such intervals, will exactly 95 contain the truth?"),
                say(
                    "No, that count is random too. Even if each has a chance of just 95%, exactly 95 hit only {chance} "
                    "of the time.",
                    chance=say.percent(float(binomial(Fraction(19, 20), 100, [95]))),
                ),
            ),
        )

    def notes(self, say: Translator) -> tuple[str, ...]:
        usual, rare = usual_hits(CHANCE, self.sample), Fraction(1, 50)
        return (
            say(
                "A class that misses has made no mistake. Of {sample} hands, between {low} and {high} hold a pair "
                "{chance} of the time.",
                sample=self.sample,
                low=usual[0],
                high=usual[-1],
                chance=say.percent(float(binomial(CHANCE, self.sample, usual)), 1),
            ),
            say(
                "The chart draws Wilson's intervals, because the textbook formula fails for rare events. With a chance "
                "of 2% and 50 trials it contains the truth {textbook} of the time, and Wilson's {wilson}. For no wins "
                "in 100 games, Wilson's runs from 0 to {high}.",
                textbook=say.percent(float(coverage(textbook_interval, rare, 50)), 1),
                wilson=say.percent(float(coverage(wilson, rare, 50)), 1),
                high=say.percent(wilson(0, 100)[1], 1),
            ),
        )


def _root(inside: Markup) -> Markup:
    return Markup('<span class="root"><span class="slash">√</span>{}</span>').format(inside)
