"""Which notebook an address opens."""

from collections.abc import Mapping
from pathlib import Path
from typing import Final

import marimo as mo

from thegame.engine.errors import phrase
from thegame.language import Translator
from thegame.ui.launching import APP_FOLDER

PAGES: Final = {
    "play": phrase("Play"),
    "learn": phrase("Learn"),
    "review": phrase("Review"),
    "classroom": phrase("Classroom"),
}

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
    if page == "classroom":
        for notebook in sorted(folder.glob("demo*_*.py")):
            if notebook.name.startswith(f"demo{params.get('demo', '').strip()}_"):
                return notebook
    # A copy may be older than the page.
    return own if (own := folder / f"{page}.py").is_file() else APP_FOLDER / "notebooks" / own.name


def credit(say: Translator) -> mo.Html:
    """The line at the foot of every page."""
    words = say("An unofficial tutor. The Game is by Steffen Benndorf and is published by NSV.")
    return mo.Html(f'<footer class="tg-credit">{words}</footer>')
