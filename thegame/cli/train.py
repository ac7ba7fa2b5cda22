"""`thegame train`: train the value networks by self-play."""

from dataclasses import asdict, replace
from pathlib import Path

import click

from thegame.cli.output import progress_bar, show
from thegame.engine.errors import phrase
from thegame.lab.training.recipe import STAGES
from thegame.language import Translator


@click.command("train", help=phrase("Train the named value networks, or all, by self-play on one core."))
@click.argument("names", nargs=-1, type=click.Choice(list(STAGES)))
@click.option("--out", type=Path, metavar="FOLDER", default="weights", help=phrase("Write weights and manifest here."))
@click.option("--scale", type=click.FloatRange(0, 100), default=1.0, help=phrase("Multiply the number of games."))
@click.option(
    "--checkpoints", type=Path, metavar="FOLDER", default="checkpoints", help=phrase("Keep and resume the work here.")
)
@click.pass_obj
def command(say: Translator, names: tuple[str, ...], out: Path, scale: float, checkpoints: Path) -> None:
    from thegame.lab.training.trainer import train
    from thegame.search import weights

    for name in names or STAGES:
        stages = [replace(stage, games=round(stage.games * scale)) for stage in STAGES[name]]
        with progress_bar(name) as progress:
            state = train(stages, checkpoints / f"{name}.npz", progress)
        facts = {"games": state.games, "core_seconds": round(state.seconds), "stages": list(map(asdict, stages))}
        path = weights.save(name, state.average, facts, out)
        show(say("Wrote {file}. Games of self-play: {games}.", file=path, games=say.number(state.games)))
