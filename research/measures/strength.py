"""The results table: every rule set and table size, through the engine, at the setting that the page uses."""

from functools import partial
from itertools import product
from typing import Final, NamedTuple

from research.measures.study import Study, table
from thegame.engine.rules import MOST_PLAYERS, RULE_SETS, Rules
from thegame.lab.arena import Results, Team, play_deals
from thegame.search import weights

DEALS: Final = 2000
_SIZES = range(1, MOST_PLAYERS + 1)


class _Row(NamedTuple):
    label: str
    team: Team
    rules: str
    requests: bool
    deals: int


def _rows(rules: str) -> list[_Row]:
    rows = [
        _Row("`expert`, no requests", Team("expert"), rules, False, DEALS),
        _Row("`expert`, requests", Team("expert"), rules, True, DEALS),
        _Row("`greedy`", Team("greedy"), rules, False, 300),
    ]
    if rules == "standard":
        rows.insert(2, _Row("One `expert`, the others `greedy`", Team("expert", "greedy"), rules, True, 300))
        rows.insert(3, _Row("One `planner`, the others `greedy`", Team("planner", "greedy"), rules, True, 300))
    return rows


def _score(team: Team, rules: Rules, seed: int) -> int:
    return play_deals(team, rules, [seed]).scores[0]


def scores(study: Study, team: Team, rules: Rules, deals: int, part: tuple[int, int]) -> list[int]:
    """The cards left in each of the study's first deals, played again only when this table's network changes."""
    network = weights.network_for(rules)
    return study.gather(f"{team} {rules}", partial(_score, team, rules), deals, part, networks=[network])


def cell(results: Results) -> str:
    (low, high), (fewest, most) = results.win_interval, results.cards_left_interval
    wins = f"**{results.win_rate:.1%}** ({100 * low:.1f}-{100 * high:.1f})"
    return f"{wins}<br>{results.mean_cards_left:.2f} ± {max(most - results.mean_cards_left, (most - fewest) / 2):.2f}"


def run(study: Study) -> str:
    rows = [row for rules in RULE_SETS for row in _rows(rules)]
    cells = [(row, players) for row, players in product(rows, _SIZES) if players > 1 or not row.requests]
    found = {}
    for index, (row, players) in enumerate(cells):
        rules = Rules(players, row.rules, row.requests)
        left = scores(study, row.team, rules, study.size(row.deals), (index, len(cells)))
        found[row, players] = cell(Results(tuple(left)))
    return "\n".join(
        table(
            [f"`{rules}` rules", "Deals", "Solo", *(f"{players} players" for players in _SIZES[1:])],
            (
                [row.label, f"{study.size(row.deals):,}", *(found.get((row, players), "") for players in _SIZES)]
                for row in _rows(rules)
            ),
        )
        for rules in RULE_SETS
    )
