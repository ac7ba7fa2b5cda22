"""How many deals a solver wins when it sees every card, beside the expert on the same deals."""

from functools import partial
from typing import Final

from research.measures.strength import scores
from research.measures.study import Study, share, table
from thegame.engine.game import Game
from thegame.engine.rules import MOST_PLAYERS, Rules
from thegame.hindsight import Winnable, solve
from thegame.lab.arena import Team

DEALS: Final = 200


def _is_won(rules: Rules, seed: int) -> bool:
    return solve(Game.deal(rules, seed)).verdict == Winnable.WON


def run(study: Study) -> str:
    deals, rows = study.size(DEALS), []
    for players in range(1, MOST_PLAYERS + 1):
        rules, part = Rules(players, requests=players > 1), (players - 1, MOST_PLAYERS)
        solved = study.gather(f"hindsight {rules}", partial(_is_won, rules), deals, part, networks=())
        played = scores(study, Team("expert"), rules, deals, part)
        rows.append([str(players), share(sum(solved), deals), share(played.count(0), deals)])
    return table(["Players", "The solver, seeing every card", "`expert`, seeing its own hand"], rows)
