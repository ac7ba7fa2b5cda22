"""On Fire under the standard rules, with requests: the expert beside the strategy card, on the same deals."""

from typing import Final

from research.measures.strength import cell, scores
from research.measures.study import Study, table
from thegame.engine.rules import MOST_PLAYERS, Rules
from thegame.lab.arena import Results, Team

DEALS: Final = 2000
_BOTS, _SIZES = ("expert", "card"), range(1, MOST_PLAYERS + 1)


def run(study: Study) -> str:
    deals = study.size(DEALS)

    def row(index: int, bot: str) -> list[str]:
        found = (scores(study, Team(bot), Rules(players, fire=True), deals, (index, len(_BOTS))) for players in _SIZES)
        return [f"`{bot}`", f"{deals:,}", *(cell(Results(tuple(left))) for left in found)]

    head = ["On Fire", "Deals", "Solo", *(f"{players} players" for players in _SIZES[1:])]
    return table(head, (row(index, bot) for index, bot in enumerate(_BOTS)))
