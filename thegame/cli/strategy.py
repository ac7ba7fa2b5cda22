"""`thegame strategy`: measure the strategy card's habits, and watch the expert's."""

from pathlib import Path

import click

from thegame.cli.measure import checkpoints_option, jobs_option, page_option, scale_option
from thegame.cli.output import progress_bar, show
from thegame.engine.disk import write_whole
from thegame.engine.errors import phrase
from thegame.lab import measures, strategy


@click.command("strategy", help=phrase("Measure what each habit of the strategy card is worth."))
@click.option("--figures", type=Path, metavar="FILE", help=phrase("Write the figures for the lessons to this file."))
@click.option("--advanced", is_flag=True, help=phrase("Measure the second card, the advanced lessons and the levels."))
@click.option("--tune", is_flag=True, help=phrase("Tune the second card's prices by play, and print them."))
@page_option
@jobs_option
@scale_option
@checkpoints_option
def command(
    figures: Path | None, advanced: bool, tune: bool, page: Path | None, jobs: int, scale: float, checkpoints: Path
) -> None:
    with progress_bar("") as progress:
        study = measures.Study(checkpoints / "strategy", None, jobs, scale, progress)
        if tune:
            show(strategy.tune(study))
            return
        if advanced:
            watched = strategy.watch(study)
            sections, written = watched.sections(), watched.figures().write()
        else:
            played = strategy.play(study)
            sections, written = strategy.sections(played), played.figures().write()
    for name, text in sections.items():
        show(name, text)
        if page:
            measures.rewrite(page, name, text)
    if figures:
        write_whole(figures, written.encode())
