"""How often the coach finds a reason for a costly turn, on the turns of weak players."""

from collections.abc import Iterator
from random import Random
from typing import Final

from thegame.bots import Bot, load_bot, play_out
from thegame.coach import Advice, review
from thegame.coach.reasons.compare import compare
from thegame.engine.game import Game
from thegame.engine.rules import MOST_PLAYERS, Rules, Turn
from thegame.engine.view import View
from thegame.lab.benchmarks import Measurement
from thegame.odds import wilson

FIRST_SEED: Final = 1_000_000
GAMES: Final = 8
"""For each player and table size."""


class Erratic(Bot):
    """Plays any legal cards, and stops at random."""

    name = "random"

    def plan(self, view: View) -> Turn:
        random, turn = Random(repr(view)), []
        while view.legal and (view.owed or random.random() < 0.25):
            turn.append(random.choice(view.legal))
            view = view.play(turn[-1])
        return tuple(turn)


def costly_turns(bot: Bot, seeds: range) -> Iterator[Advice]:
    """The advice on each turn graded mistake or worse, at every table size."""
    for players in range(1, MOST_PLAYERS + 1):
        for seed in seeds:
            turns = review(play_out(Game.deal(Rules(players), seed), bot)).turns
            yield from (turn.advice for turn in turns if turn.grade.is_costly)


def run() -> list[Measurement]:
    measurements = []
    for bot in (load_bot("greedy"), load_bot("planner"), Erratic()):
        cases = [(each, each.tried) for each in costly_turns(bot, range(FIRST_SEED, FIRST_SEED + GAMES)) if each.tried]
        found = sum(bool(tried.drawbacks) for _, tried in cases)
        # The baseline: finders that objected to any turn at all would score as well with the two turns swapped.
        swapped = sum(bool(compare(each.view, each.best.turn, tried.turn)) for each, tried in cases)
        measurements += [
            _share(f"{bot.name}: costly turns with a reason", found, len(cases), at_least=90),
            _share(f"{bot.name}: the same, with the two turns swapped", swapped, len(cases)),
        ]
    return measurements


def _share(name: str, count: int, turns: int, at_least: float | None = None) -> Measurement:
    low, high = wilson(count, turns)
    note = f"{count} of {turns}; 95% interval {low:.0%} to {high:.0%}"
    return Measurement(name, 100 * count / max(turns, 1), "%", at_least=at_least, note=note)
