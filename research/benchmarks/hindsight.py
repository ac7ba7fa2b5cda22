"""How long "Show me a win" takes on games that `greedy` lost, beside solving the same deals from the start."""

from functools import partial

from research.benchmarks import Measurement, percentile, seconds
from thegame.bots import load_bot, play_out
from thegame.engine.game import Game
from thegame.engine.rules import RULE_SETS, Rules
from thegame.hindsight import last_win, solve


def run() -> list[Measurement]:
    tables = [Rules(players, name) for players in range(1, 6) for name in RULE_SETS]
    deals = [Game.deal(rules, 1_000_000 + index) for index, rules in enumerate(tables * 2)]
    from_the_deal = [seconds(partial(solve, deal)) for deal in deals]
    from_the_end = [seconds(partial(last_win, play_out(deal, load_bot("greedy")))) for deal in deals]
    note = f"{len(deals)} games, all table sizes and rule sets"
    return [
        Measurement("solving a deal, median", percentile(from_the_deal, 0.5), "s", note=note),
        Measurement("last winnable turn, median", percentile(from_the_end, 0.5), "s", at_most=5),
        Measurement("last winnable turn, slowest", max(from_the_end), "s", at_most=5),
    ]
