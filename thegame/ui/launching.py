"""The tutor's notebooks: where they are, how to run them, and how to keep a user's copies of them up to date."""

import json
import os
import runpy
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Final, NamedTuple

from thegame.engine.disk import write_whole

_PACKAGE: Final = Path(__file__).parents[1]

# A wheel carries the notebooks inside the package; a checkout has them beside it.
APP_FOLDER: Final = _PACKAGE / "app" if (_PACKAGE / "app" / "tutor.py").is_file() else _PACKAGE.parent
NOTEBOOKS: Final = APP_FOLDER / "notebooks"

_UV_RUN: Final = "UV_RUN_RECURSION_DEPTH"
"""`uv run` sets this variable."""


def app_files() -> list[Path]:
    """The tutor and its notebooks, relative to `APP_FOLDER`."""
    notebooks = sorted(NOTEBOOKS.glob("*.py"))
    return [Path("tutor.py"), *(notebook.relative_to(APP_FOLDER) for notebook in notebooks)]


def run_tutor(tutor: Path, options: Sequence[str]) -> None:
    """`marimo run`, in this process, so that ending the command leaves no server behind on any system."""
    sys.argv = ["marimo", "--quiet", "run", str(tutor.resolve()), "--no-check", *options]
    runpy.run_module("marimo", run_name="__main__")


def command_line(program: str, *arguments: str) -> str:
    """A command of `thegame` or `marimo`, as it must be typed in the terminal that started this process."""
    return _joined([*_program(program), *arguments])


def network_command(port: int | None, folder: Path | None) -> str:
    """The command that started this server, changed so that it listens to the network on the same port."""
    words = _without(_as_typed(sys.orig_argv), "--host", "--port", "-p")
    # marimo's editor runs whatever it is sent, so it must never be opened to a network. A plain `marimo run` gives way
    # to the manual's command too, but one with options stays, because they may hold a password.
    if not _serves(words) or (words[-2] == "run" and Path(words[-1]).name == "tutor.py"):
        tutor = next((each for each in (folder, folder and folder.parent) if each and holds_tutor(each)), APP_FOLDER)
        words = [*_program("thegame"), "serve", *([] if tutor == APP_FOLDER else [str(tutor)])]
    end = words.index("--") if "--" in words else len(words)
    words[end:end] = ["--host", "0.0.0.0", *(["--port", str(port)] if port else [])]
    # Except on Windows, a variable may have been set for this one command.
    data = os.environ.get("THEGAME_DATA")
    if not data or sys.platform == "win32" or any(word.startswith("--data") for word in words):
        return _joined(words)
    return f"THEGAME_DATA={shlex.quote(data)} {_joined(words)}"


def _joined(words: Sequence[str]) -> str:
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def _program(name: str) -> list[str]:
    script = Path(sys.executable).with_name(name)
    return _as_typed([str(script)] if _UV_RUN in os.environ or script.is_file() else [sys.executable, "-m", name])


def _as_typed(argv: Sequence[str]) -> list[str]:
    """Python's own command line, with the program by its short name if the terminal will find that."""
    is_script = len(argv) > 1 and Path(argv[1]).stem in ("marimo", "thegame")
    program, *rest = argv[1:] if is_script else argv
    name = Path(program).name.removesuffix(".exe")
    if _UV_RUN in os.environ:
        return ["uv", "run", name, *rest]
    found = shutil.which(name)
    # `uvx` puts its environment on the PATH for this process only.
    on_path = found is not None and Path(found).parent == Path(program).parent and "UV" not in os.environ
    return [name if on_path else program, *rest]


def _serves(words: Sequence[str]) -> bool:
    programs = [place for place, word in enumerate(words) if Path(word).stem in ("marimo", "thegame")]
    return bool(programs) and "edit" not in words and not {"run", "serve"}.isdisjoint(words[programs[0] :])


def _without(words: Sequence[str], *options: str) -> list[str]:
    """The words without these options and their values. What follows `--` belongs to the notebook, and stays."""
    end = words.index("--") if "--" in words else len(words)
    pairs = zip(["", *words], words[:end], strict=False)
    kept = [word for before, word in pairs if before not in options and word.partition("=")[0] not in options]
    return [*kept, *words[end:]]


def holds_tutor(folder: Path) -> bool:
    return (folder / "tutor.py").is_file() and (folder / "notebooks").is_dir()


_ORIGINS: Final = ".thegame-copy.json"
"""In a copy, this file holds each notebook's digest as it was copied."""
_BEFORE_ORIGINS: Final = """
    091731f4 118d0b17 1e633f9b 2a296539 2b35506d 2b56688e 2c8ea532 31e5c026 33aba94c 3fee845b
    4186da65 4783e568 54badb2a 636eb1e9 69e5d275 6f077557 79c0c4a0 81f92ad1 8b2ae10b 8d05756f
    9a969902 a46f44e9 ac1a6abc b777f796 c0b9a1a4 df75dfeb df8b375e e9079731 ec2d44fa f9825696
"""
"""The digests of the notebooks in the releases that did not write that file."""


class Copied(NamedTuple):
    written: list[Path]
    left_outdated: list[Path]
    """These are outdated too, but they hold an edit."""


def copy_into(folder: Path) -> Copied:
    """Write the notebooks that are missing, and those that are outdated and hold no edit."""
    origins, old, copied = _origins(folder), outdated(folder), Copied([], [])
    for file in app_files():
        own, name = folder / file, file.as_posix()
        if not own.exists() or (file in old and _digest(own) in (origins.get(name), *_BEFORE_ORIGINS.split())):
            own.parent.mkdir(parents=True, exist_ok=True)
            # Not shutil.copy: the copy must be writable even if the package is not.
            write_whole(own, (APP_FOLDER / file).read_bytes())
            copied.written.append(file)
        elif file in old:
            copied.left_outdated.append(file)
            continue
        origins[name] = _digest(APP_FOLDER / file)
    if origins != _origins(folder):
        write_whole(folder / _ORIGINS, json.dumps(origins, indent=1).encode())
    return copied


def outdated(folder: Path) -> list[Path]:
    """The notebooks, relative to `folder`, whose original has changed since they were copied."""
    origins = _origins(folder)
    return [
        file
        for file in app_files()
        if (folder / file).is_file()
        and _digest(APP_FOLDER / file) not in (_digest(folder / file), origins.get(file.as_posix()))
    ]


def _origins(folder: Path) -> dict[str, str]:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads((folder / _ORIGINS).read_bytes()))
    return {}


def _digest(notebook: Path) -> str:
    # Git on Windows may have changed the line ends.
    return sha256(notebook.read_bytes().replace(b"\r\n", b"\n")).hexdigest()[:8]
