"""`thegame hindsight`: how many deals can be won by a player who sees every card."""

from collections import Counter
from time import perf_counter

import click

from thegame.cli.arena import (
    fire_option,
    first_seed_option,
    games_option,
    hand_size_option,
    minimum_option,
    players_option,
    rules_option,
    seed_range,
)
from thegame.cli.output import json_option, progress_bar, show, show_json
from thegame.engine.errors import phrase
from thegame.engine.game import Game
from thegame.engine.rules import Rules
from thegame.hindsight import Winnable, solve
from thegame.language import Translator
from thegame.odds import wilson


@click.command("hindsight", help=phrase("Count the deals that a solver wins when it sees all cards."))
@players_option
@rules_option
@fire_option
@hand_size_option
@minimum_option
@games_option
@first_seed_option
@json_option
@click.pass_obj
def command(
    say: Translator,
    players: int,
    rule_set: str,
    fire: bool,
    hand_size: int | None,
    minimum: int | None,
    games: int,
    first_seed: int,
    as_json: bool,
) -> None:
    rules = Rules(players, rule_set, fire=fire, house_hand_size=hand_size, house_minimum=minimum)
    verdicts, seeds, start = Counter[Winnable](), seed_range(say, first_seed, games), perf_counter()
    with progress_bar("") as progress:
        for seed in seeds:
            verdicts[solve(Game.deal(rules, seed)).verdict] += 1
            progress(verdicts.total() / games)
    wins, unknown, lost = verdicts[Winnable.WON], verdicts[Winnable.NONE_FOUND], verdicts[Winnable.IMPOSSIBLE]
    low, high = wilson(wins, games)
    if as_json:
        rates = {"games": games, "wins": wins, "win_rate": wins / max(games, 1), "win_interval": (low, high)}
        show_json({**rates, "none_found": unknown, "impossible": lost, "seconds": perf_counter() - start})
        return
    show(
        say(
            "Deals won with all cards seen: {wins} of {games} (95% interval: {low} to {high}).",
            wins=wins,
            games=games,
            low=say.percent(low, 1),
            high=say.percent(high, 1),
        ),
        say("No win found: {unknown}. Proven impossible: {lost}.", unknown=unknown, lost=lost),
    )
