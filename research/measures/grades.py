"""Quick grades against rollouts to the end of the game."""

from collections import Counter
from random import Random
from typing import Final

from research.measures.positions import reached_by
from research.measures.study import STANDARD, Study, share, table
from thegame.bots import load_bot
from thegame.coach import Grade, advise
from thegame.coach.grades import grade
from thegame.engine.rules import Turn
from thegame.engine.view import View
from thegame.search.rollouts import TO_THE_END, compared, shuffles

TURNS: Final = 800
SHUFFLES: Final = 500
_UNSEEN = 500_000  # the first deals showed the need for a second opinion, so they cannot also test it
_SCALE = (Grade.FINE, Grade.INACCURACY, Grade.MISTAKE, Grade.BLUNDER)


def _slip(view: View, random: Random) -> Turn:
    """A plausible slip: one of the six smallest jumps, and then the planner's way on."""
    nearest = sorted(view.legal, key=lambda play: play.pile.jump(view.tops[play.pile], play.card))[:6]
    first = random.choice(nearest)
    return (first, *load_bot("planner").plan(view.play(first)))


def _graded_twice(seed: int) -> tuple[Grade, Grade] | None:
    seed += _UNSEEN
    if (game := reached_by("planner" if seed % 2 else "expert", seed)) is None:
        return None
    view = game.view()
    turn = _slip(view, Random(f"slip {seed}")) if seed % 3 else load_bot("greedy").plan(view)
    advice = advise(view, turn)
    if advice.tried is None or advice.tried.exact or advice.tried.grade in (Grade.BEST, Grade.FORCED):
        return None
    (best, tried), _ = shuffles(view, [advice.best.turn, turn], SHUFFLES, TO_THE_END, "grades")
    top, own = compared(view, (), best, best), compared(view, (), tried, best)
    real = grade(max(0, own.cards_left - top.cards_left), max(0, top.win_chance - own.win_chance))
    return advice.tried.grade, Grade.FINE if real.is_right else real


def run(study: Study) -> str:
    found = study.gather("checked grades", _graded_twice, study.size(TURNS), networks=STANDARD)
    pairs = [(Grade(pair[0]), Grade(pair[1])) for pair in found if pair]
    counts = Counter(pairs)
    accused = [real for called, real in pairs if called.is_costly]
    blunders = [called.is_costly for called, real in pairs if real == Grade.BLUNDER]
    head = ["Quick grade", *(f"Really {real}" for real in _SCALE)]
    return (
        table(head, ([called, *(str(counts[called, real]) for real in _SCALE)] for called in _SCALE))
        + f"\n- Called a mistake or worse, but really fine: {share(accused.count(Grade.FINE), len(accused))}."
        + f"\n- Real blunders called a mistake or worse: {share(sum(blunders), len(blunders))}."
    )
