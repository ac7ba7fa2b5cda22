"""Where the tutor's notebooks are, and how to run them."""

import runpy
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Final

_PACKAGE: Final = Path(__file__).parents[1]

# A wheel carries the notebooks inside the package; a checkout has them beside it.
APP_FOLDER: Final = _PACKAGE / "app" if (_PACKAGE / "app" / "tutor.py").is_file() else _PACKAGE.parent


def app_files() -> list[Path]:
    """The tutor and its notebooks, relative to `APP_FOLDER`."""
    notebooks = sorted((APP_FOLDER / "notebooks").glob("*.py"))
    return [Path("tutor.py"), *(notebook.relative_to(APP_FOLDER) for notebook in notebooks)]


def run_tutor(tutor: Path, options: Sequence[str]) -> None:
    """`marimo run`, in this process, so that ending the command leaves no server behind on any system."""
    sys.argv = ["marimo", "--quiet", "run", str(tutor.resolve()), "--no-check", *options]
    runpy.run_module("marimo", run_name="__main__")
