"""How much better than a flat chance the advisor knows who holds what."""

from functools import partial
from typing import Final

import numpy as np

from research.measures.study import Study, table
from thegame.bots import load_bot
from thegame.bots.bot import next_steps
from thegame.engine.game import Game
from thegame.engine.rules import END_TURN, Rules
from thegame.search import Holdings, weights

DEALS: Final = 200
_BOTS, _SIZES = ("expert", "card", "planner", "greedy"), (2, 3, 5)


def brier_sums(bot: str, rules: Rules, seed: int) -> tuple[float, float]:
    """The model's squared errors and the flat chance's, over each partner and unseen card as each turn begins."""
    model = flat = 0.0
    for game in next_steps(Game.deal(rules, seed), dict.fromkeys(rules.seats, load_bot(bot))):
        if game.steps[-1] is END_TURN and (view := game.view()).unseen:
            for seat, chances in Holdings(view).by_seat.items():
                hand = game.hands[seat - 1]
                model += sum((chance - (card in hand)) ** 2 for card, chance in chances.items())
                flat += len(hand) * (1 - len(hand) / len(view.unseen))
    return round(model, 4), round(flat, 4)


def _gain(sums: list[list[float]]) -> str:
    model, flat = np.array(sums).T
    ratio = model.sum() / flat.sum()
    return f"{1 - ratio:.1%} ± {196 * (model - ratio * flat).std() / flat.mean() / np.sqrt(len(sums)):.1f}"


def run(study: Study) -> str:
    deals, rows = study.size(DEALS), []
    for index, bot in enumerate(_BOTS):
        rows.append([f"`{bot}`"])
        for players in _SIZES:
            rules = Rules(players, requests=False)
            networks = [weights.READER, weights.network_for(rules)]
            work, part = partial(brier_sums, bot, rules), (index, len(_BOTS))
            rows[-1].append(_gain(study.gather(f"holdings {bot} {rules}", work, deals, part, networks)))
    return table([f"Partners ({deals:,} deals a cell)", *(f"{players} players" for players in _SIZES)], rows)
