"""`thegame measure`: study the advisor's strength and honesty."""

from pathlib import Path

import click

from thegame.cli.output import progress_bar, show
from thegame.engine.errors import phrase
from thegame.lab import measures

page_option = click.option(
    "--write", "page", type=Path, metavar="FILE", help=phrase("Put the findings into this Markdown page.")
)
jobs_option = click.option("--jobs", type=click.IntRange(1, 61), default=1, help=phrase("Processes that play at once."))
scale_option = click.option(
    "--scale", type=click.FloatRange(0, 100), default=1.0, help=phrase("Multiply every sample size.")
)
checkpoints_option = click.option(
    "--checkpoints", type=Path, metavar="FOLDER", default="checkpoints", help=phrase("Keep and resume the work here.")
)


@click.command("measure", help=phrase("Measure the advisor's strength and honesty: the named studies, or all."))
@click.argument("names", nargs=-1, type=click.Choice(measures.NAMES))
@page_option
@jobs_option
@scale_option
@checkpoints_option
def command(names: tuple[str, ...], page: Path | None, jobs: int, scale: float, checkpoints: Path) -> None:
    for name in names or measures.NAMES:
        with progress_bar(name) as progress:
            images = page.parent / "images" if page else None
            text = measures.section(name, measures.Study(checkpoints / "measures", images, jobs, scale, progress))
        show(text)
        if page:
            measures.rewrite(page, name, text)
