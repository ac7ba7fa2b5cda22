"""`thegame train`: train the value networks by self-play, and fit the small models beside them."""

from dataclasses import replace
from pathlib import Path

import click

from thegame.cli.output import progress_bar, show
from thegame.engine.errors import phrase
from thegame.lab.training.recipe import STAGES
from thegame.language import Translator
from thegame.search import weights


@click.command("train", help=phrase("Train the named value networks, or all, by self-play on one core."))
@click.argument("names", nargs=-1, type=click.Choice([*STAGES, weights.READER, weights.COMPANY]))
@click.option("--out", type=Path, metavar="FOLDER", default="weights", help=phrase("Write weights and manifest here."))
@click.option("--scale", type=click.FloatRange(0, 100), default=1.0, help=phrase("Multiply the number of games."))
@click.option(
    "--checkpoints", type=Path, metavar="FOLDER", default="checkpoints", help=phrase("Keep and resume the work here.")
)
@click.option("--onward", is_flag=True, help=phrase("Play only the stages that the shipped networks lack."))
@click.pass_obj
def command(say: Translator, names: tuple[str, ...], out: Path, scale: float, checkpoints: Path, onward: bool) -> None:
    from thegame.lab.training import company, reader

    if onward and scale != 1:
        raise click.UsageError(say("--onward follows the recipe as it stands, and takes no --scale."))
    for name in names or (*STAGES, weights.READER, weights.COMPANY):
        if name == weights.READER:
            games = max(1, round(reader.GAMES * scale))
            layers = reader.fit_reader([reader.example_game(seed) for seed in range(games)])
            path = weights.save(name, layers, {"games": games, "partners": reader.PARTNERS}, out)
        elif name == weights.COMPANY:
            games = max(1, round(company.GAMES * scale))
            path = weights.save(name, company.fit_company(map(company.mixed_game, range(games))), {"games": games}, out)
        else:
            path, games = _train_network(name, out, scale, checkpoints / f"{name}.npz", onward)
        show(say("Wrote {file}. Games of self-play: {games}.", file=path, games=say.number(games)))


def _train_network(name: str, out: Path, scale: float, checkpoint: Path, onward: bool) -> tuple[Path, int]:
    from thegame.lab.training import forecasts
    from thegame.lab.training.trainer import shipped_start, train

    stages = [replace(stage, games=round(stage.games * scale)) for stage in STAGES[name]]
    if onward and not checkpoint.exists() and (start := shipped_start(stages)):
        start.write(checkpoint)
    with progress_bar(name) as progress:
        state = train(stages, checkpoint, progress)
    forecast_games = max(1, round(forecasts.GAMES * scale))
    facts = {"games": state.games, "core_seconds": round(state.seconds), "stages": [stage.facts for stage in stages]}
    layers = forecasts.calibrated(name, state.average, stages[-1], forecast_games)
    return weights.save(name, layers, {**facts, "forecast_games": forecast_games}, out), state.games
