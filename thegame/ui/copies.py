"""Copies of our notebooks in a user's folder: which are outdated, and which hold an edit."""

import json
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Final, NamedTuple

from thegame.engine.disk import write_whole
from thegame.ui.launching import APP_FOLDER, app_files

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
