"""`thegame ledger`: fit the prices of the coach's ledger to the advisor."""

from pathlib import Path

import click

from thegame.cli.output import progress_bar, show
from thegame.coach.ledger.prices import FILE
from thegame.engine.disk import write_whole
from thegame.engine.errors import phrase
from thegame.language import Translator


@click.command("ledger", help=phrase("Fit the prices of the coach's ledger to the advisor."))
@click.option(
    "--out", type=Path, metavar="FILE", default=FILE, help=phrase("Write here, and not over the coach's own.")
)
@click.option("--scale", type=click.FloatRange(0, 100), default=1.0, help=phrase("Multiply the number of games."))
@click.pass_obj
def command(say: Translator, out: Path, scale: float) -> None:
    from thegame.lab.ledger import GAMES, fit

    games = max(3, round(GAMES * scale))
    with progress_bar("ledger") as progress:
        write_whole(out, fit(games, progress).encode())
    show(say("Wrote {file}. Games of self-play: {games}.", file=out, games=say.number(games)))
