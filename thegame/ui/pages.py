"""Which notebook an address opens."""

from collections.abc import Mapping
from functools import lru_cache
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from threading import Lock
from typing import Final

import marimo as mo

from thegame.engine.errors import phrase
from thegame.language import Translator

PAGES: Final = {
    "play": phrase("Play"),
    "learn": phrase("Learn"),
    "review": phrase("Review"),
    "classroom": phrase("Classroom"),
}

# A parameter that only one page reads is enough to open that page.
_IMPLIED_PAGES: Final = {"room": "classroom", "demo": "classroom", "lesson": "learn", "example": "review"}

_loading = Lock()


def page_title(say: Translator, page: str) -> str:
    return say(PAGES[page])


def page_of(params: Mapping[str, str]) -> str:
    """The page that the address names or implies; Play for any other."""
    named = params.get("page", "").strip().lower()
    if named in PAGES:
        return named
    return next((page for name, page in _IMPLIED_PAGES.items() if name in params), "play")


def notebook_of(params: Mapping[str, str], folder: Path) -> Path:
    """The page's notebook, or that of its demo or tab."""
    page = page_of(params)
    if page == "review" and params.get("tab") == "position":
        return folder / "position.py"
    if page == "classroom":
        for notebook in sorted(folder.glob("demo*_*.py")):
            if notebook.name.startswith(f"demo{params.get('demo', '').strip()}_"):
                return notebook
    return folder / f"{page}.py"


def open_page(params: Mapping[str, str], folder: Path) -> mo.App:
    """One visitor's own copy of the notebook, ready to embed."""
    notebook = notebook_of(params, folder)
    with _loading:
        return _load(notebook, notebook.stat().st_mtime_ns).clone()


def credit(say: Translator) -> mo.Html:
    """The line at the foot of every page."""
    words = say("An unofficial tutor. The Game is by Steffen Benndorf and is published by NSV.")
    return mo.Html(f'<footer class="tg-credit">{words}</footer>')


@lru_cache(maxsize=32)
def _load(notebook: Path, _modified: int) -> mo.App:
    """Compiled once, and again after a teacher has edited it."""
    spec = spec_from_file_location(f"notebooks.{notebook.stem}", notebook)
    assert spec is not None and spec.loader is not None
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    app: mo.App = module.app
    return app
