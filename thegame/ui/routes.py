"""Which notebook an address opens."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Final

import marimo as mo

from thegame.engine.errors import phrase
from thegame.language import Translator
from thegame.ui.browser import whole_number
from thegame.ui.launching import APP_FOLDER

PAGES: Final = {
    "play": phrase("Play"),
    "learn": phrase("Learn"),
    "review": phrase("Review"),
    "classroom": phrase("Classroom"),
}

READERS: Final = {"start": "start_here", "coach": "how_the_coach_thinks"}
"""The notebooks that Learn shows with their code, by their name in the address."""

# A parameter that only one page reads is enough to open that page.
_IMPLIED_PAGES: Final = {"room": "classroom", "demo": "classroom", "lesson": "learn", "example": "review"}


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
    if page == "review" and params.get("tab") in ("position", "games"):
        page = params["tab"]
    if page == "learn":
        page = READERS.get(params.get("notebook", ""), page)
    if page == "classroom" and params.get("table") == "odds":
        page = "live_odds"
    if page == "classroom" and (demo := demo_notebooks(folder).get(whole_number(params.get("demo", "")) or 0)):
        return demo
    # A copy may be older than the page.
    return own if (own := folder / f"{page}.py").is_file() else APP_FOLDER / "notebooks" / own.name


def demo_number(notebook: Path) -> int | None:
    named = re.fullmatch(r"demo([1-9][0-9]{0,3})_.*\.py", notebook.name)
    return int(named[1]) if named else None


def demo_notebooks(folder: Path) -> dict[int, Path]:
    """Each demo's file by its number. A teacher's own file wins over a copy of ours, and that over ours."""
    ours = sorted((APP_FOLDER / "notebooks").glob("demo*_*.py"))
    copied = {notebook.name for notebook in ours}
    theirs = sorted(folder.glob("demo*_*.py"), key=lambda notebook: (notebook.name not in copied, notebook.name))
    return {number: notebook for notebook in (*ours, *theirs) if (number := demo_number(notebook))}


def credit(say: Translator) -> mo.Html:
    """The line at the foot of every page."""
    words = say("An unofficial tutor. The Game is by Steffen Benndorf and is published by NSV.")
    return mo.Html(f'<footer class="tg-credit">{words}</footer>')
