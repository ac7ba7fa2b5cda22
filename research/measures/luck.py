"""Whether a review's luck averages to zero, as luck must."""

from functools import partial
from typing import Final

from research.measures.study import STANDARD, Study, table
from thegame.bots import load_bot, play_out
from thegame.coach import review
from thegame.engine.game import Game
from thegame.engine.rules import MOST_PLAYERS, Rules
from thegame.lab.arena import Mean

DEALS: Final = 400
_BOTS, _SIZES = ("greedy", "planner", "card"), range(1, MOST_PLAYERS + 1)
_PER_CELL = 10_000


def _luck(bot: str, players: int, seed: int) -> float:
    # Each cell has deals of its own, so that their luck is independent.
    seed += _PER_CELL * (_BOTS.index(bot) * MOST_PLAYERS + players)
    return round(review(play_out(Game.deal(Rules(players, requests=False), seed), load_bot(bot))).luck, 3)


def _cell(values: list[float]) -> str:
    mean = Mean.of(values)
    return f"{mean.mean:+.1f} ± {mean.margin or 0:.1f}"


def run(study: Study) -> str:
    deals = study.size(DEALS)
    found = {
        (bot, players): study.gather(
            f"luck {bot} {players}", partial(_luck, bot, players), deals, (index, len(_BOTS)), STANDARD
        )
        for index, bot in enumerate(_BOTS)
        for players in _SIZES
    }

    def row(label: str, bots: tuple[str, ...]) -> list[str]:
        cells = [[luck for bot in bots for luck in found[bot, players]] for players in _SIZES]
        return [label, *map(_cell, cells), _cell([luck for cell in cells for luck in cell])]

    head = [f"Cards of luck ({deals:,} deals a cell)", "Solo", *(f"{players} players" for players in _SIZES[1:]), "All"]
    return table(head, [*(row(f"`{bot}`", (bot,)) for bot in _BOTS), row("All", _BOTS)])
