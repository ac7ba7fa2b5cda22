"""`thegame arena`: let bots play many deals."""

import sys
from pathlib import Path
from time import perf_counter

import click
from rich.table import Table

from thegame.bots import BotFailure
from thegame.cli.output import complain, json_option, progress_bar, show, show_json, table
from thegame.engine.deals import LAST_SEED
from thegame.engine.errors import phrase
from thegame.engine.notation import Record, write
from thegame.engine.rules import HAND_SIZES, MINIMUMS, MOST_PLAYERS, RULE_SETS, Rules
from thegame.lab.arena import MOST_GAMES, Comparison, Results, Team, difference_words, play_deals
from thegame.language import Translator

players_option = click.option(
    "--players", type=click.IntRange(1, MOST_PLAYERS), default=1, show_default=True, help=phrase("Seats at the table.")
)
rules_option = click.option(
    "--rules", "rule_set", type=click.Choice(RULE_SETS), default="standard", help=phrase("The rule set to play by.")
)
fire_option = click.option(
    "--fire", is_flag=True, help=phrase("Play On Fire: cover 22, 33, 44, 55, 66 and 77 in time.")
)
hand_size_option = click.option(
    "--hand-size", type=click.IntRange(min(HAND_SIZES), max(HAND_SIZES)), help=phrase("House rule: cards in a hand.")
)
minimum_option = click.option(
    "--minimum", type=click.IntRange(min(MINIMUMS), max(MINIMUMS)), help=phrase("House rule: cards owed in a turn.")
)
games_option = click.option(
    "--games", type=click.IntRange(0, MOST_GAMES), default=100, show_default=True, help=phrase("Deals to play.")
)
first_seed_option = click.option(
    "--first-seed",
    type=click.IntRange(min=0),
    default=0,
    show_default=True,
    help=phrase("Seeds run from here upwards."),
)


@click.command("arena", help=phrase("Let a bot play many deals, and report how it did."))
@click.option(
    "--bot", required=True, metavar="NAME", help=phrase("greedy, planner, card, card2, expert or module:function.")
)
@click.option("--versus", metavar="NAME", help=phrase("Compare with this bot on the same deals."))
@click.option("--partner", metavar="NAME", help=phrase("Seat this bot everywhere but in seat 1."))
@players_option
@rules_option
@fire_option
@hand_size_option
@minimum_option
@click.option("--requests", type=click.Choice(["on", "off"]), default="on", help=phrase("Whether players may ask."))
@games_option
@first_seed_option
@click.option("--jobs", type=click.IntRange(1, 61), default=1, help=phrase("Processes that play at once."))
@click.option("--records", type=Path, metavar="FOLDER", help=phrase("Save each game of --bot as FOLDER/SEED.game."))
@json_option
@click.pass_obj
def command(
    say: Translator,
    bot: str,
    versus: str | None,
    partner: str | None,
    players: int,
    rule_set: str,
    fire: bool,
    hand_size: int | None,
    minimum: int | None,
    requests: str,
    games: int,
    first_seed: int,
    jobs: int,
    records: Path | None,
    as_json: bool,
) -> None:
    rules = Rules(players, rule_set, requests == "on", fire=fire, house_hand_size=hand_size, house_minimum=minimum)
    seeds, start = seed_range(say, first_seed, games), perf_counter()
    # A student's module lies in the current folder, which an installed command does not search by itself.
    sys.path.insert(0, str(Path.cwd()))
    teams = [_team(say, name, partner) for name in (bot, versus) if name is not None]
    results = [_play(say, team, rules, seeds, jobs, None if index else records) for index, team in enumerate(teams)]
    if as_json:
        show_json({**results_fields(results[0]), **_comparison_fields(results), "seconds": perf_counter() - start})
        return
    show(results_table(say, [(str(team.bot), each) for team, each in zip(teams, results, strict=True)]))
    if versus is not None and games > 1:
        show(_verdict(say, bot, versus, Comparison(*results)))


def seed_range(say: Translator, first: int, games: int) -> range:
    if first + max(games - 1, 0) > LAST_SEED:
        raise click.BadParameter(say("The last seed is {last}.", last=LAST_SEED), param_hint="'--first-seed'")
    return range(first, first + games)


def results_fields(results: Results) -> dict[str, object]:
    names = ("games", "wins", "win_rate", "win_interval", "near_win_rate", "mean_cards_left", "cards_left_interval")
    return {name: getattr(results, name) for name in names}


def results_table(say: Translator, named: list[tuple[str, Results]]) -> Table:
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
    return {"versus": results_fields(results[1]), "difference": difference}


def _verdict(say: Translator, bot: str, versus: str, comparison: Comparison) -> str:
    return say(
        "{bot} minus {versus}, same deals: wins {wins} points, cards left {cards} (95%).",
        bot=bot,
        versus=versus,
        wins=difference_words(say, comparison.win_rate, 1, factor=100),
        cards=difference_words(say, comparison.cards_left, 2),
    )
