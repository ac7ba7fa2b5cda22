"""Remakes the manual's screenshots in docs/images: `python -m research.screenshots [FILE NAME]...`."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Final

from research.browser import DESKTOP, PROJECTOR, Server, chromium
from thegame import Game, Rules
from thegame.bots import load_bot, play_out
from thegame.engine.notation import Record, to_link

if TYPE_CHECKING:
    from playwright.sync_api import Page

IMAGES: Final = Path(__file__).parents[1] / "docs" / "images"
_QUALITY: Final = 72
"""As JPEG, because the grain of the felt makes a PNG three times as large."""


def _press(page: "Page", action: str, times: int = 1) -> None:
    for _ in range(times):
        page.locator(f'[data-action="{action}"]').first.click()
        page.wait_for_timeout(1500)


def _table(page: "Page", url: str, language: str) -> None:
    """A whole hint in the middle of a solo game."""
    game, planner = Game.deal(Rules(), 11), load_bot("planner")
    for _ in range(20):
        game = game.play_turn(planner.plan(game.view()))
    page.goto(f"{url}?g={to_link(Record.of(game))}&lang={language}")
    _press(page, "hint", 3)
    page.wait_for_selector(".tb-hand .tb-step")
    page.wait_for_selector("[data-picture=chances] svg.marks")


def _review(page: "Page", url: str) -> None:
    """The summary of a beginner's game."""
    game = play_out(Game.deal(Rules(), 8), load_bot("greedy"))
    page.goto(f"{url}?page=review&g={to_link(Record.of(game))}&lang=en")
    page.wait_for_selector("[data-action=moment]")


def _lesson(page: "Page", url: str) -> None:
    page.goto(f"{url}?page=learn&lesson=2&lang=en")
    page.wait_for_selector("[data-picture=ranges] svg.marks")


def _odds(page: "Page", url: str) -> None:
    """A trial under way."""
    page.set_viewport_size(PROJECTOR)
    page.goto(f"{url}?page=classroom&table=odds&projector=1&lang=en")
    _press(page, "next", 5)


SHOTS: Final[dict[str, Callable[["Page", str], None]]] = {
    "table.jpg": partial(_table, language="en"),
    "table-ru.jpg": partial(_table, language="ru"),
    "review.jpg": _review,
    "lesson.jpg": _lesson,
    "odds.jpg": _odds,
}


def main(names: list[str]) -> None:
    with Server() as server, chromium() as browser:
        for name in names or SHOTS:
            with browser.new_context(viewport=DESKTOP, color_scheme="light", reduced_motion="reduce") as context:
                page = context.new_page()
                page.set_default_timeout(300_000)
                SHOTS[name](page, server.url)
                page.mouse.move(0, 0)
                page.wait_for_timeout(2000)
                page.screenshot(path=IMAGES / name, quality=_QUALITY)


if __name__ == "__main__":
    main(sys.argv[1:])
