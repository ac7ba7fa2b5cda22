"""Whether the luck of the draws averages to zero for weak and strong players alike."""

from functools import partial
from typing import Final

from research.measures.study import STANDARD, Study, table
from thegame.bots import load_bot, play_out
from thegame.coach.reviewing import draw_luck
from thegame.engine.game import Game
from thegame.engine.notation import Record
from thegame.engine.rules import Rules
from thegame.odds.sampling import Mean

DEALS: Final = {1: 120, 3: 50}
"""By the number of players."""
_BOTS: Final = ("greedy", "card", "expert")
_PER_CELL: Final = 10_000


def _luck(bot: str, players: int, seed: int) -> float:
    # Each cell has deals of its own, so that their luck is independent.
    seed += _PER_CELL * (_BOTS.index(bot) + len(_BOTS) * players)
    record = Record.of(play_out(Game.deal(Rules(players), seed), load_bot(bot)))
    return round(sum(draw_luck(record, turn) for turn in record.turns), 3)


def run(study: Study) -> str:
    sizes = {players: study.size(deals) for players, deals in DEALS.items()}

    def cell(bot: str, players: int) -> str:
        work, part = partial(_luck, bot, players), (_BOTS.index(bot), len(_BOTS))
        mean = Mean.of(study.gather(f"draws {bot} {players}", work, sizes[players], part, STANDARD))
        return f"{mean.mean:+.1f} ± {mean.margin or 0:.1f}"

    head = ["Cards of luck in a game", f"Solo ({sizes[1]} deals)", f"3 players ({sizes[3]} deals)"]
    return table(head, ([f"`{bot}`", *(cell(bot, players) for players in sizes)] for bot in _BOTS))
