"""The demos of a folder. A notebook is run with no page to get its content for pupils, results and printouts."""

import logging
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from threading import Lock, local
from typing import Any, Final, NoReturn

from thegame.engine.errors import GameError, phrase
from thegame.ui.browser import whole_number
from thegame.ui.classroom.demo import Cover, Demo
from thegame.ui.embedding import loaded
from thegame.ui.launching import APP_FOLDER
from thegame.ui.routes import demo_notebooks
from thegame.ui.visit import Visit

log = logging.getLogger(__name__)

RESERVED = {"demo", "game", "lang", "page", "plan", "print", "projector", "room", "round", "sheet", "table", "theme"}
"""The address's own parameters, which are no slider's."""
YOUNGER_DEMOS: Final[Mapping[int, Mapping[str, int]]] = {1: {}, 2: {"deck": 20, "useful": 2, "draws": 2}}
"""The demos of the class for ages 10 to 13, with their sliders. Its links and its printouts both use them."""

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

    def line_up(self, params: Mapping[str, str]) -> tuple[int, ...]:
        """The demos that an address lines up as a class, as in `line-up=3,1,7`."""
        named, numbers = map(whole_number, params.get("line-up", "")[:200].split(",")), self.numbers
        return tuple(number for number in dict.fromkeys(named) if number is not None and number in numbers)

    def cover(self, number: int) -> Cover:
        cover: Cover = self._content(number, {}, only_cover=True)
        return cover

    def read(self, number: int, settings: Mapping[str, object]) -> Demo:
        demo: Demo = self._content(number, settings, only_cover=False)
        return demo

    def _content(self, number: int, settings: Mapping[str, object], *, only_cover: bool) -> Any:
        notebooks = demo_notebooks(self.folder)
        if (notebook := notebooks.get(number)) is None:
            raise GameError(phrase("There is no demo {number}."), number=number)
        params = {name: str(value) for name, value in settings.items() if name not in RESERVED}
        params["lang"] = self.language
        # All of them, since one demo may borrow from another. It then does so under the borrower's lock.
        versions = tuple((each, each.stat().st_mtime_ns) for each in notebooks.values())
        with nullcontext() if getattr(_thread, "is_reading", False) else _reading:
            content = _run(notebook, self.folder, versions, tuple(sorted(params.items())), only_cover)
        if content is None:
            raise GameError(phrase("The notebook {name} has an error. The server's log shows it."), name=notebook.name)
        return content


@lru_cache(maxsize=256)
def _run(
    notebook: Path, folder: Path, _versions: object, params: tuple[tuple[str, str], ...], only_cover: bool
) -> Cover | Demo | None:
    """None if it fails. A class asks for the same content thirty times, so it is kept until a file changes."""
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
