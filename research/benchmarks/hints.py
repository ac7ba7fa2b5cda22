"""Paired deals played by following the hints card by card, beside the expert. It takes about half an hour."""

from collections.abc import Iterator
from typing import Final

from research.benchmarks import Measurement
from thegame.bots import Bot, load_bot, play_out
from thegame.coach import advise
from thegame.engine.game import Game
from thegame.engine.rules import Rules, Turn
from thegame.engine.view import View
from thegame.lab.arena import Comparison, Results

DEALS: Final = {1: 1000, 3: 500}
"""By the number of players."""
FIRST_SEED: Final = 8_100_000
"""Nothing was tuned on these deals."""


class Follower(Bot):
    """Plays the advised turn, and asks for a new hint whenever a partner has spoken."""

    name = "hints"

    def plan(self, view: View) -> Turn:
        return () if view.outcome else advise(view).advised.turn


def run() -> list[Measurement]:
    return [
        each for players, deals in DEALS.items() for each in measured(players, range(FIRST_SEED, FIRST_SEED + deals))
    ]


def measured(players: int, seeds: range) -> Iterator[Measurement]:
    hints, expert = (
        Results(tuple(play_out(Game.deal(Rules(players), seed), bot).cards_left for seed in seeds))
        for bot in (Follower(), load_bot("expert"))
    )
    for name, results in (("Following the hints", hints), ("Baseline: expert", expert)):
        low, high = results.win_interval
        note = f"{low:.1%} to {high:.1%}; {results.mean_cards_left:.2f} cards left; {len(seeds)} deals"
        yield Measurement(f"{name}, table of {players}: wins", 100 * results.win_rate, "%", note=note)
    gap, cards = Comparison(hints, expert).win_rate, Comparison(hints, expert).cards_left
    margin = 100 * (gap.margin or 0)
    note = f"95% margin {margin:.1f}; cards left {cards.mean:+.2f} ± {cards.margin or 0:.2f}"
    yield Measurement(f"Hints less expert, table of {players}", 100 * gap.mean, "points", at_least=-margin, note=note)
