"""`thegame regenerate`: redo all that depends on the weights, in a checkout."""

import subprocess
import sys
from pathlib import Path
from typing import Final

import click

from thegame.cli.measure import jobs_option
from thegame.cli.output import show
from thegame.engine.errors import GameError, phrase
from thegame.language import Translator

CHECKOUT: Final = Path(__file__).parents[2]
STEPS: Final = (
    "train company --out thegame/search/weights",
    "ledger",
    "margins",
    "strategy --write docs/strategy.md --figures thegame/course/strategy/figures.json --jobs {jobs}",
    "strategy --advanced --write docs/strategy.md --figures thegame/course/strategy/advanced.json --jobs {jobs}",
    "measure --write docs/strength.md --jobs {jobs}",
)


@click.command("regenerate", help=phrase("After training, redo every figure and verdict that depends on the weights."))
@jobs_option
@click.pass_obj
def command(say: Translator, jobs: int) -> None:
    if not (CHECKOUT / "docs" / "strength.md").is_file():
        raise GameError(phrase("This command rewrites the project's own files, so it needs a checkout."))
    failed = []
    for step in (each.format(jobs=jobs) for each in STEPS):
        show(f"thegame {step}", style="bold")
        # A process each, so that every step reads what the one before it wrote.
        if subprocess.run([sys.executable, "-m", "thegame", *step.split()], cwd=CHECKOUT, check=False).returncode:
            failed.append(step.split()[0])
    if failed:
        raise GameError(phrase("These steps reported a fault: {steps}."), steps=", ".join(failed))
