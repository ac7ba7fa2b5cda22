"""The demos of a folder. Running a notebook with no page gives its content to tiles, pupils, results and printouts."""

import logging
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from threading import Lock, local
from typing import Final, NoReturn

from thegame.engine.errors import GameError, phrase
from thegame.ui.classroom.content.demo import Cover, Demo
from thegame.ui.embedding import loaded
from thegame.ui.launching import APP_FOLDER
from thegame.ui.routes import demo_notebooks
from thegame.ui.visit import Visit

log = logging.getLogger(__name__)

_reading: Final = Lock()
_thread: Final = local()


class _Enough(Exception):
    """The notebook has given what was wanted of it."""


@dataclass(frozen=True, eq=False)
class ReadingVisit(Visit):
    """The visit of nobody: a `Lesson` that gets it draws nothing, and hands its content over."""

    only_cover: bool = False
    found: list[Cover | Demo] = field(default_factory=list)

    def take(self, content: Cover | Demo) -> NoReturn:
        self.found.append(content)
        raise _Enough


@dataclass(frozen=True)
class DemoFolder:
    folder: Path
    language: str

    @classmethod
    def of(cls, visit: Visit) -> "DemoFolder":
        """The folder beside the running tutor, or that of a notebook which runs alone."""
        here = visit.folder or APP_FOLDER
        return cls(here / "notebooks" if (here / "tutor.py").is_file() else here, visit.language)

    @property
    def numbers(self) -> list[int]:
        return sorted(demo_notebooks(self.folder))

    def cover(self, number: int) -> Cover:
        return self._content(number, {}, only_cover=True)  # type: ignore[return-value]

    def read(self, number: int, settings: Mapping[str, object]) -> Demo:
        return self._content(number, settings, only_cover=False)  # type: ignore[return-value]

    def _content(self, number: int, settings: Mapping[str, object], *, only_cover: bool) -> Cover | Demo:
        if (notebook := demo_notebooks(self.folder).get(number)) is None:
            raise GameError(phrase("There is no demo {number}."), number=number)
        params = {name: str(value) for name, value in settings.items() if name != "round"} | {"lang": self.language}
        if (content := run(notebook, self.folder, params, only_cover=only_cover)) is None:
            raise GameError(phrase("The notebook {name} has an error. The server's log shows it."), name=notebook.name)
        return content


def run(notebook: Path, folder: Path, params: Mapping[str, str], *, only_cover: bool = False) -> Cover | Demo | None:
    """None if it fails. A class asks for the same content thirty times, so it is kept until a file changes."""
    # Any of them, since one demo may borrow from another.
    versions = tuple((each, each.stat().st_mtime_ns) for each in demo_notebooks(folder).values())
    asked = notebook, folder, versions, tuple(sorted(params.items())), only_cover
    if getattr(_thread, "is_reading", False):
        # One demo borrows from another.
        return _content(*asked)
    with _reading:
        return _content(*asked)


@lru_cache(maxsize=256)
def _content(
    notebook: Path, folder: Path, _versions: object, params: tuple[tuple[str, str], ...], only_cover: bool
) -> Cover | Demo | None:
    reading = ReadingVisit(dict(params), folder=folder, only_cover=only_cover)

    def run_cells() -> None:
        _thread.is_reading = True
        try:
            loaded(notebook).run(defs={"visit": reading})
        except Exception:
            if not reading.found:
                log.exception("%s cannot be read", notebook)

    # On a thread of its own, because marimo ties a visitor's cells and controls to the visitor's thread.
    with ThreadPoolExecutor(1, "thegame-reader") as thread:
        thread.submit(run_cells)
    return reading.found[0] if reading.found else None
