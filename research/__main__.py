"""The workshop's commands. They run from a checkout, and several rewrite its files."""

import subprocess
import sys
from collections import Counter
from dataclasses import asdict, replace
from pathlib import Path
from typing import Final

import click
import msgspec

from research import benchmarks, measures, strategy
from research.habits import naming, short_card
from research.strategy.mining import mine, write_exercises
from research.training import company, forecasts, reader, trainer
from research.training.recipe import STAGES
from research.training.saving import save
from thegame.cli.output import progress_bar, show, show_json, table
from thegame.course.exercises import HARDEST, read_exercises
from thegame.course.files import read_file
from thegame.engine.disk import write_whole
from thegame.search import weights

CHECKOUT: Final = Path(__file__).parents[1]
MODELS: Final = (*STAGES, weights.READER, weights.COMPANY)

page_option = click.option("--write", "page", type=Path, help="Put the findings into this Markdown page.")
jobs_option = click.option("--jobs", type=click.IntRange(1, 61), default=1, help="Processes that play at once.")
scale_option = click.option("--scale", type=click.FloatRange(0, 100), default=1.0, help="Multiply every sample size.")
checkpoints_option = click.option(
    "--checkpoints", type=Path, default="checkpoints", help="Keep and resume the work in this folder."
)


@click.group(help=__doc__)
def research() -> None:
    pass


@research.command(epilog=", ".join(benchmarks.names()))
@click.argument("names", nargs=-1, type=click.Choice(benchmarks.names()), metavar="[NAME]...")
@click.option(
    "--baseline",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="A checkout of another release, to measure in the same run.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON, one object per line.")
def bench(names: tuple[str, ...], baseline: Path | None, as_json: bool) -> None:
    """Run the named benchmarks, or all of them. Use an idle machine."""
    for name in names or benchmarks.names():
        found = benchmarks.measure(name, baseline)
        if as_json:
            show_json({"benchmark": name, "measurements": [{**asdict(each), "met": each.met} for each in found]})
        else:
            rows = ((each.name, f"{each.value:.4g} {each.unit}", each.target, each.note) for each in found)
            show(table((name, "Measured", "Target", ""), rows))


@research.command()
@click.argument("names", nargs=-1, type=click.Choice(measures.NAMES))
@page_option
@jobs_option
@scale_option
@checkpoints_option
def measure(names: tuple[str, ...], page: Path | None, jobs: int, scale: float, checkpoints: Path) -> None:
    """Measure the advisor's strength and honesty: the named studies, or all."""
    for name in names or measures.NAMES:
        with progress_bar(name) as progress:
            images = page.parent / "images" if page else None
            text = measures.section(name, measures.Study(checkpoints / "measures", images, jobs, scale, progress))
        show(text)
        if page:
            measures.rewrite(page, name, text)


@research.command("strategy")
@click.option("--figures", type=Path, help="Write the figures for the lessons to this file.")
@click.option("--advanced", is_flag=True, help="Measure the second card, the advanced lessons and the levels.")
@click.option("--tune", is_flag=True, help="Tune the second card's prices by play, and print them.")
@page_option
@jobs_option
@scale_option
@checkpoints_option
def habits(
    figures: Path | None, advanced: bool, tune: bool, page: Path | None, jobs: int, scale: float, checkpoints: Path
) -> None:
    """Measure what each habit of the strategy card is worth."""
    with progress_bar("") as progress:
        study = measures.Study(checkpoints / "strategy", None, jobs, scale, progress)
        if tune:
            show(strategy.tune(study))
            return
        if advanced:
            watched = strategy.watch(study)
            sections, written = watched.sections(), _json(watched.figures())
        else:
            played = strategy.play(study)
            sections, written = strategy.sections(played), _json(played.figures())
    for name, text in sections.items():
        show(name, text)
        if page:
            measures.rewrite(page, name, text)
    if figures:
        write_whole(figures, written)


@research.command("habits")
@click.option("--figures", type=Path, help="Write the figures that the short card quotes to this file.")
@page_option
@jobs_option
@scale_option
@checkpoints_option
def counted_habits(figures: Path | None, page: Path | None, jobs: int, scale: float, checkpoints: Path) -> None:
    """Measure how often a review names the right habit, and what the short card saves."""
    with progress_bar("") as progress:
        study = measures.Study(checkpoints / "habits", None, jobs, scale, progress)
        savings, saved = short_card.measure(study)
        sections = {"short-card": saved, "naming": naming.measure(study)}
    for name, text in sections.items():
        show(name, text)
        if page:
            measures.rewrite(page, name, text)
    if figures:
        write_whole(figures, _json(savings))


@research.command()
@click.argument("file", type=Path)
@click.option("--per-theme", type=click.IntRange(1, 50), default=28, help="Puzzles for each theme.")
@jobs_option
@checkpoints_option
def puzzles(file: Path, per_theme: int, jobs: int, checkpoints: Path) -> None:
    """Mine puzzles from bots' games, and add them to a file."""
    found = list(read_exercises(file.name, read_file(file), replay=False)) if file.exists() else []
    with progress_bar("") as progress:
        study = measures.Study(checkpoints / "puzzles", jobs=jobs, progress=progress)
        for puzzle in mine(study, per_theme, known=tuple(found)):
            found.append(puzzle)
            write_whole(file, write_exercises(found).encode())
    counts, levels = Counter((puzzle.theme, puzzle.difficulty) for puzzle in found), range(1, HARDEST + 1)
    themes = dict.fromkeys(puzzle.theme for puzzle in found)
    rows = ((theme, *(counts[theme, level] for level in levels)) for theme in themes)
    show(table(("Puzzles by difficulty", *map(str, levels)), rows))


@research.command()
@click.argument("names", nargs=-1, type=click.Choice(MODELS))
@click.option("--out", type=Path, default="weights", help="Write the weights and their manifest to this folder.")
@click.option("--onward", is_flag=True, help="Play only the stages that the shipped networks lack.")
@scale_option
@checkpoints_option
def train(names: tuple[str, ...], out: Path, onward: bool, scale: float, checkpoints: Path) -> None:
    """Train the named models, or all, by self-play on one core."""
    if onward and scale != 1:
        raise click.UsageError("--onward follows the recipe as it stands, and takes no --scale.")
    for name in names or MODELS:
        if name == weights.READER:
            games = max(1, round(reader.GAMES * scale))
            layers = reader.fit_reader([reader.example_game(seed) for seed in range(games)])
            path = save(name, layers, {"games": games, "partners": reader.PARTNERS}, out)
        elif name == weights.COMPANY:
            games = max(1, round(company.GAMES * scale))
            path = save(name, company.fit_company(map(company.mixed_game, range(games))), {"games": games}, out)
        else:
            path, games = _train_network(name, out, scale, checkpoints / f"{name}.npz", onward)
        show(f"Wrote {path} after {games:,} games of self-play.")


def _train_network(name: str, out: Path, scale: float, checkpoint: Path, onward: bool) -> tuple[Path, int]:
    stages = [replace(stage, games=round(stage.games * scale)) for stage in STAGES[name]]
    if onward and not checkpoint.exists() and (start := trainer.shipped_start(stages)):
        start.write(checkpoint)
    with progress_bar(name) as progress:
        state = trainer.train(stages, checkpoint, progress)
    forecast_games = max(1, round(forecasts.GAMES * scale))
    facts = {"games": state.games, "core_seconds": round(state.seconds), "stages": [stage.facts for stage in stages]}
    layers = forecasts.calibrated(name, state.average, stages[-1], forecast_games)
    return save(name, layers, {**facts, "forecast_games": forecast_games}, out), state.games


def regeneration_steps(jobs: int, scale: float, checkpoints: Path) -> tuple[list[str], ...]:
    sized = ["--scale", str(scale), "--checkpoints", str(checkpoints)]
    shared = [*sized, "--jobs", str(jobs)]
    habits = ["research", "strategy", "--write", "research/results/strategy.md", *shared]
    return (
        ["research", "train", "company", "--out", "thegame/search/weights", *sized],
        ["thegame", "margins", *(["--shuffles", "20"] if scale < 1 else [])],
        [*habits, "--figures", "thegame/coach/figures.json"],
        [*habits, "--figures", "thegame/course/advanced.json", "--advanced"],
        ["research", "habits", "--write", "research/results/habits.md", *shared],
        ["research", "measure", "--write", "research/results/strength.md", *shared],
    )


@research.command()
@jobs_option
@scale_option
@checkpoints_option
def regenerate(jobs: int, scale: float, checkpoints: Path) -> None:
    """After training, redo every figure and verdict that depends on the weights."""
    failed = []
    for step in regeneration_steps(jobs, scale, checkpoints):
        show(" ".join(step), style="bold")
        # A process each, so that every step reads what the one before it wrote.
        if subprocess.run([sys.executable, "-m", *step], cwd=CHECKOUT, check=False).returncode:
            failed.append(step[1])
    if failed:
        raise click.ClickException(f"These steps reported a fault: {', '.join(failed)}.")


def _json(figures: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(figures), indent=1) + b"\n"


if __name__ == "__main__":
    research(prog_name="python -m research")
