"""`thegame margins`: measure the exercises of lessons and puzzles again, and write the figures into their files."""

from collections.abc import Callable, Iterator
from pathlib import Path

import click
import tomlkit

from thegame.cli.output import complain, progress_bar, show
from thegame.course.exercises import Exercise, read_exercises
from thegame.course.files import BrokenFile, Section, read_file, source_text
from thegame.course.judging import SHUFFLES, flaws, measured, measured_entries
from thegame.course.lessons import ADVANCED, built_in_files, read_lesson
from thegame.course.puzzles import PUZZLE_FILE
from thegame.engine.disk import write_whole
from thegame.engine.errors import GameError, phrase
from thegame.language import Translator


@click.command(
    "margins", help=phrase("Measure the exercises in lesson or puzzle files again; by default in all of ours.")
)
@click.argument("files", nargs=-1, metavar="[FILE...]", type=click.Path(path_type=Path))
@click.option("--shuffles", type=click.IntRange(20, 100_000), help=phrase("Shuffles for each exercise."))
@click.option("--check", is_flag=True, help=phrase("Only report; do not change the files."))
@click.option("--prune", is_flag=True, help=phrase("Delete the puzzles that no longer hold."))
@click.pass_obj
def command(say: Translator, files: tuple[Path, ...], shuffles: int | None, check: bool, prune: bool) -> None:
    sound = True
    for file in files or (*built_in_files(), *built_in_files(ADVANCED), PUZZLE_FILE):
        try:
            with progress_bar(file.name) as progress:
                faults = list(_measure_file(file, shuffles, progress, write=not check, prune=prune))
        except GameError as error:
            faults = [error]
        for fault in faults:
            complain(say.error(fault))
        if not faults:
            show(say("{file}: every exercise holds.", file=file.name))
        sound = sound and not faults
    if not sound:
        click.get_current_context().exit(1)


def _measure_file(
    file: Path, shuffles: int | None, progress: Callable[[float], None], *, write: bool, prune: bool
) -> Iterator[GameError]:
    source = read_file(file)
    is_lesson = not Section.read(file.name, source).entries.keys() <= {"format", "exercise"}
    exercises: tuple[Exercise, ...] = (
        read_lesson(file.name, source).exercises if is_lesson else read_exercises(file.name, source)
    )
    document = tomlkit.parse(source_text(source))
    sections = document["exercise"]
    flawed = []
    for index, exercise in enumerate(exercises):
        fresh = measured(exercise, shuffles or max(SHUFFLES, exercise.gap.shuffles if exercise.gap else 0))
        if fresh.wants_a_turn:
            sections[index].update(measured_entries(fresh))
        for flaw in flaws(fresh):
            flawed.append(index)
            yield BrokenFile(file.name, flaw, index + 1)
        progress((index + 1) / len(exercises))
    for index in sorted(set(flawed), reverse=True) if prune and not is_lesson else ():
        del sections[index]
    if write:
        write_whole(file, tomlkit.dumps(document).encode())
