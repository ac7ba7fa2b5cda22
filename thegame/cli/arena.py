"""`thegame arena` and `thegame hindsight`: many deals, played by bots or by a solver that sees every card."""

import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from time import perf_counter
from typing import Any

import click
from rich.table import Table

from thegame.bots import BotFailure
from thegame.cli.output import complain, json_option, progress_bar, show, show_json, table
from thegame.engine.errors import phrase
from thegame.engine.game import LAST_SEED, Game
from thegame.engine.notation import Record, write
from thegame.engine.rules import HAND_SIZES, MINIMUMS, MOST_PLAYERS, RULE_SETS, Rules
from thegame.hindsight import Winnable, solve
from thegame.lab.arena import MOST_GAMES, Comparison, Results, Team, difference_words, play_deals
from thegame.language import Translator
from thegame.odds import wilson


def _deal_options(command: Callable[..., None]) -> Callable[..., None]:
    """Which deals to play, and at which table. The table's options reach the command as the fields of `Rules`."""
    option, between = click.option, click.IntRange
    hand_sizes, minimums = between(HAND_SIZES[0], HAND_SIZES[-1]), between(MINIMUMS[0], MINIMUMS[-1])
    options = (
        option("--players", type=between(1, MOST_PLAYERS), default=1, help=phrase("Players at the table.")),
        option("--rules", "name", type=click.Choice(RULE_SETS), default="standard", help=phrase("The rule set.")),
        option("--fire", is_flag=True, help=phrase("Play On Fire: cover 22, 33, 44, 55, 66 and 77 in time.")),
        option("--hand-size", "house_hand_size", type=hand_sizes, help=phrase("House rule: cards in a hand.")),
        option("--minimum", "house_minimum", type=minimums, help=phrase("House rule: cards owed in a turn.")),
        option("--games", type=between(0, MOST_GAMES), default=100, help=phrase("Deals to play.")),
        option("--first-seed", type=between(0), default=0, help=phrase("Seeds run from here upwards.")),
    )
    for add_to in reversed(options):
        command = add_to(command)
    return command


@click.command("arena", help=phrase("Let a bot play many deals, and report how it did."))
@click.option(
    "--bot", required=True, metavar="NAME", help=phrase("greedy, planner, card, card2, expert or module:function.")
)
@click.option("--versus", metavar="NAME", help=phrase("Compare with this bot on the same deals."))
@click.option("--partner", metavar="NAME", help=phrase("This bot plays everyone but player 1."))
@_deal_options
@click.option("--requests", type=click.Choice(["on", "off"]), default="on", help=phrase("Whether players may ask."))
@click.option("--jobs", type=click.IntRange(1, 61), default=1, help=phrase("Processes that play at once."))
@click.option("--records", type=Path, metavar="FOLDER", help=phrase("Save each game of --bot as FOLDER/SEED.game."))
@json_option
@click.pass_obj
def arena_command(
    say: Translator,
    /,
    bot: str,
    versus: str | None,
    partner: str | None,
    requests: str,
    games: int,
    first_seed: int,
    jobs: int,
    records: Path | None,
    as_json: bool,
    **rule_fields: Any,
) -> None:
    rules = Rules(requests=requests == "on", **rule_fields)
    seeds, start = _seed_range(say, first_seed, games), perf_counter()
    # A student's module lies in the current folder, which an installed command does not search by itself.
    sys.path.insert(0, str(Path.cwd()))
    teams = [_team(say, name, partner) for name in (bot, versus) if name is not None]
    results = [_play(say, team, rules, seeds, jobs, None if index else records) for index, team in enumerate(teams)]
    if as_json:
        show_json({**_results_fields(results[0]), **_comparison_fields(results), "seconds": perf_counter() - start})
        return
    show(_results_table(say, [(str(team.bot), each) for team, each in zip(teams, results, strict=True)]))
    if versus is not None and games > 1:
        show(_verdict(say, bot, versus, Comparison(*results)))


def _seed_range(say: Translator, first: int, games: int) -> range:
    if first + max(games - 1, 0) > LAST_SEED:
        raise click.BadParameter(say("The last seed is {last}.", last=LAST_SEED), param_hint="'--first-seed'")
    return range(first, first + games)


def _results_fields(results: Results) -> dict[str, object]:
    names = ("games", "wins", "win_rate", "win_interval", "near_win_rate", "mean_cards_left", "cards_left_interval")
    return {name: getattr(results, name) for name in names}


def _results_table(say: Translator, named: list[tuple[str, Results]]) -> Table:
    rows = []
    for name, results in named:
        wins = " - ".join(say.percent(end, 1) for end in results.win_interval)
        cards = " - ".join(say.number(end, 2) for end in results.cards_left_interval)
        figures = (
            f"{say.percent(results.win_rate, 1)}\n({wins})",
            say.percent(results.near_win_rate, 1),
            f"{say.number(results.mean_cards_left, 2)}\n({cards})",
        )
        rows.append((name, say.number(results.games), *(figures if results.games else "---")))
    head = ("", say("Games played"), say("Wins (95% interval)"), say("Under 10 left"), say("Cards left (95% interval)"))
    return table(head, rows)


def _team(say: Translator, bot: str, partner: str | None) -> Team:
    try:
        return Team(bot, partner)
    except BotFailure as failure:
        if ":" in failure.facts["name"]:
            raise
        raise click.UsageError(say.error(failure)) from None


def _play(say: Translator, team: Team, rules: Rules, seeds: range, jobs: int, records: Path | None) -> Results:
    try:
        with progress_bar(str(team.bot)) as progress:
            return play_deals(team, rules, seeds, jobs=jobs, records=records, progress=progress)
    except BotFailure as failure:
        complain(say.error(failure))
        if "reason" in failure.facts:
            complain(say.error(failure.facts["reason"]))
        if "view" in failure.facts:
            complain(say("It happened in this position, on the deal with seed {seed}:", seed=failure.facts["seed"]))
            complain(write(Record.of(failure.facts["view"])))
        click.get_current_context().exit(1)


def _comparison_fields(results: list[Results]) -> dict[str, object]:
    if len(results) == 1:
        return {}
    comparison = Comparison(*results)
    difference = {"win_rate": comparison.win_rate._asdict(), "cards_left": comparison.cards_left._asdict()}
    return {"versus": _results_fields(results[1]), "difference": difference}


def _verdict(say: Translator, bot: str, versus: str, comparison: Comparison) -> str:
    return say(
        "{bot} minus {versus}, same deals: wins {wins} points, cards left {cards} (95%).",
        bot=bot,
        versus=versus,
        wins=difference_words(say, comparison.win_rate, 1, factor=100),
        cards=difference_words(say, comparison.cards_left, 2),
    )


@click.command("hindsight", help=phrase("Count the deals that a solver wins when it sees all cards."))
@_deal_options
@json_option
@click.pass_obj
def hindsight_command(say: Translator, /, games: int, first_seed: int, as_json: bool, **rule_fields: Any) -> None:
    rules = Rules(**rule_fields)
    verdicts, seeds, start = Counter[Winnable](), _seed_range(say, first_seed, games), perf_counter()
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
