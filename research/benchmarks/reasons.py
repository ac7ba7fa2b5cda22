"""How often the ledger's sum favours the advisor's turn over a worse one, on deals that it was not fitted to."""

from collections import Counter
from collections.abc import Iterator
from itertools import cycle
from random import Random
from typing import Final

from research.benchmarks import Measurement
from research.ledger import Careless, turn_starts
from thegame.bots import Bot, load_bot, play_out
from thegame.coach import Option, advise
from thegame.coach.contrast import Contrast
from thegame.engine.game import Game
from thegame.engine.rules import Rules, Turn
from thegame.engine.view import View
from thegame.odds import wilson

FIRST_SEED: Final = 1_000_000
GAMES: Final = 24
"""For each size of table."""
TABLES: Final = (1, 2, 3, 5)


class Erratic(Bot):
    """Plays any legal cards, and stops at random."""

    name = "random"

    def plan(self, view: View) -> Turn:
        random, turn = Random(repr(view)), []
        while view.legal and (view.owed or random.random() < 0.25):
            turn.append(random.choice(view.legal))
            view = view.play(turn[-1])
        return tuple(turn)


def wrong_turns(players: int, seeds: range) -> Iterator[tuple[str, View, Option, Option]]:
    """In games of `card` and `planner`: each bot's turn that is graded inaccuracy or worse, after the best turn."""
    bots = [*map(load_bot, ("card", "planner", "greedy")), Careless()]
    for seed, player in zip(seeds, cycle(bots[:2]), strict=False):
        for view in turn_starts(play_out(Game.deal(Rules(players), seed), player)):
            plans = {bot.name: bot.plan(view) for bot in bots}
            verdicts = {turn: advise(view, turn) for turn in set(plans.values())}
            for name, turn in plans.items():
                if (tried := verdicts[turn].tried) and not tried.grade.is_right:
                    yield name, view, verdicts[turn].best, tried


def run() -> list[Measurement]:
    turns, agreed = Counter[str](), Counter[str]()
    for players in TABLES:
        for name, view, best, tried in wrong_turns(players, range(FIRST_SEED, FIRST_SEED + GAMES)):
            found = Contrast(best, tried)
            if name == Careless.name:
                groups = ["careless", "careless mistakes"][: 1 + tried.grade.is_costly]
            else:
                phase = "early" if view.cards_left > 65 else "middle" if view.cards_left > 32 else "late"
                groups = ["all", f"{players} at the table", phase, *["mistakes"] * tried.grade.is_costly]
                groups += ["card"] * (name == "card")
                turns.update(["accounted", "baseline"])
                agreed["accounted"] += found.accounted
                agreed["baseline"] += len(best.played.passed) < len(tried.played.passed)
            turns.update(groups)
            agreed.update(groups if sum(found.lead.values()) > 0 else ())
    rows = [
        ("all", "Bots' turns graded inaccuracy or worse", 95),
        ("mistakes", "Their mistakes and blunders", 98),
        ("card", "Those of the card bot alone", 85),
        *((f"{players} at the table", f"At a table of {players}", None) for players in TABLES),
        *((phase, f"In the {phase} game", None) for phase in ("early", "middle", "late")),
        ("careless", "A careless player's turns graded inaccuracy or worse", 95),
        ("careless mistakes", "That player's mistakes and blunders", 98),
        ("accounted", "Bots' turns for which the coach has words too", None),
        ("baseline", "Baseline: the best turn passes fewer live cards", None),
    ]
    return [_share(name, agreed[group], turns[group], target) for group, name, target in rows]


def _share(name: str, count: int, turns: int, at_least: float | None) -> Measurement:
    low, high = wilson(count, turns)
    note = f"{count} of {turns}; 95% interval {low:.0%} to {high:.0%}"
    return Measurement(name, 100 * count / max(turns, 1), "%", at_least=at_least, note=note)
