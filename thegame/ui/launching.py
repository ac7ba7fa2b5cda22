"""Where the tutor's notebooks are, and how to run them."""

import os
import runpy
import shlex
import shutil
import subprocess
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


def network_command(port: int | None, folder: Path | None) -> str:
    """The command that started this server, changed so that it listens to the network on the same port."""
    words = _as_typed(sys.orig_argv)
    if not _serves(words):
        # marimo's editor runs whatever it is sent, so it must never be opened to a network.
        tutor = next((each for each in (folder, folder and folder.parent) if each and holds_tutor(each)), APP_FOLDER)
        words = [*_as_typed([sys.executable, "-m", "thegame"]), "serve", *([] if tutor == APP_FOLDER else [str(tutor)])]
    # What follows `--` belongs to the notebook.
    end = words.index("--") if "--" in words else len(words)
    address = ["--host", "0.0.0.0", *(["--port", str(port)] if port else [])]
    words[:end] = [*_without(words[:end], "--host", "--port", "-p"), *address]
    if sys.platform == "win32":
        return subprocess.list2cmdline(words)
    # Elsewhere a variable may have been set for this one command.
    data = os.environ.get("THEGAME_DATA")
    given = not data or any(word.startswith("--data") for word in words)
    return ("" if given else f"THEGAME_DATA={shlex.quote(data or '')} ") + shlex.join(words)


def _as_typed(argv: Sequence[str]) -> list[str]:
    """Python's own command line, with the program by its short name if the terminal will find that."""
    is_script = len(argv) > 1 and Path(argv[1]).stem in ("marimo", "thegame")
    program, *rest = argv[1:] if is_script else argv
    name = Path(program).name.removesuffix(".exe")
    if "UV_RUN_RECURSION_DEPTH" in os.environ:
        return ["uv", "run", name, *rest]
    found = shutil.which(name)
    # `uvx` puts its environment on the PATH for this process only.
    on_path = found is not None and Path(found).parent == Path(program).parent and "UV" not in os.environ
    return [name if on_path else program, *rest]


def _serves(words: Sequence[str]) -> bool:
    programs = [place for place, word in enumerate(words) if Path(word).stem in ("marimo", "thegame")]
    return bool(programs) and "edit" not in words and not {"run", "serve"}.isdisjoint(words[programs[0] :])


def _without(words: Sequence[str], *options: str) -> list[str]:
    """The words without these options and their values."""
    pairs = zip(["", *words], words, strict=False)
    return [word for before, word in pairs if before not in options and word.partition("=")[0] not in options]


def holds_tutor(folder: Path) -> bool:
    return (folder / "tutor.py").is_file() and (folder / "notebooks").is_dir()
