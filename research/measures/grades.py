"""What the turns of each grade really cost, when the game is played to the end."""

from random import Random
from typing import Final

from research.measures.positions import reached_by
from research.measures.study import STANDARD, Study, table
from thegame.bots import load_bot
from thegame.coach import Grade, advise
from thegame.engine.rules import Turn
from thegame.engine.view import View
from thegame.odds.sampling import Mean
from thegame.search.network import LEFT
from thegame.search.rollouts import TO_THE_END, shuffles

TURNS: Final = 150
SHUFFLES: Final = 30
_UNSEEN = 500_000  # the first deals showed the need for a second opinion, so they cannot also test it
_SCALE = (Grade.FINE, Grade.INACCURACY, Grade.MISTAKE, Grade.BLUNDER)


def _slip(view: View, random: Random) -> Turn:
    """A plausible slip: one of the six smallest jumps, and then the planner's way on."""
    nearest = sorted(view.legal, key=lambda play: play.pile.jump(view.tops[play.pile], play.card))[:6]
    first = random.choice(nearest)
    return (first, *load_bot("planner").plan(view.play(first)))


def _costs(seed: int) -> tuple[Grade, float, float] | None:
    """A turn's quick grade and loss, and the cards that it loses on the shuffles."""
    seed += _UNSEEN
    if (game := reached_by("planner" if seed % 2 else "expert", seed)) is None:
        return None
    view = game.view()
    turn = _slip(view, Random(f"slip {seed}")) if seed % 3 else load_bot("greedy").plan(view)
    advice = advise(view, turn)
    if advice.tried is None or advice.tried.exact or advice.tried.grade in (Grade.BEST, Grade.FORCED):
        return None
    (best, tried), _ = shuffles(view, [advice.best.turn, turn], SHUFFLES, TO_THE_END, "grades")
    return advice.tried.grade, advice.tried.loss, float((tried - best)[:, LEFT].mean())


def run(study: Study) -> str:
    found = [each for each in study.gather("costs", _costs, study.size(TURNS), networks=STANDARD) if each]

    def row(grade: Grade) -> list[str]:
        said = Mean.of([loss for called, loss, _ in found if called == grade])
        real = Mean.of(lost := [lost for called, _, lost in found if called == grade])
        return [f"`{grade}`", str(len(lost)), f"{said.mean:.2f}", f"{real.mean:.2f} ± {real.margin or 0:.2f}"]

    return table(["Grade", "Turns", "Cards lost, says the coach", "Cards really lost"], map(row, _SCALE))
