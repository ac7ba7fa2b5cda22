"""`thegame puzzles`: mine puzzles from bots' games."""

from collections import Counter
from pathlib import Path

import click

from thegame.cli.measure import checkpoints_option, jobs_option
from thegame.cli.output import progress_bar, show, table
from thegame.engine.disk import write_whole
from thegame.engine.errors import phrase
from thegame.language import Translator


@click.command("puzzles", help=phrase("Mine puzzles from bots' games, and add them to a file."))
@click.argument("file", type=Path)
@click.option("--per-theme", type=click.IntRange(1, 50), default=28, help=phrase("Puzzles for each theme."))
@jobs_option
@checkpoints_option
@click.pass_obj
def command(say: Translator, file: Path, per_theme: int, jobs: int, checkpoints: Path) -> None:
    from thegame.course.exercises import HARDEST, read_exercises, write_exercises
    from thegame.course.sheets import read_file
    from thegame.course.topics import TOPICS
    from thegame.lab.measures import Study
    from thegame.lab.strategy.mining import mine
    from thegame.language.course import topic_name

    puzzles = list(read_exercises(file.name, read_file(file), replay=False)) if file.exists() else []
    with progress_bar("") as progress:
        study = Study(checkpoints / "puzzles", jobs=jobs, progress=progress)
        for puzzle in mine(study, per_theme, known=tuple(puzzles)):
            puzzles.append(puzzle)
            write_whole(file, write_exercises(puzzles).encode())
    counts, levels = Counter((puzzle.theme, puzzle.difficulty) for puzzle in puzzles), range(1, HARDEST + 1)
    rows = ((topic_name(say, each), *(counts[each, level] for level in levels)) for each in TOPICS.values())
    show(table((say("Puzzles by difficulty"), *map(str, levels)), rows))
