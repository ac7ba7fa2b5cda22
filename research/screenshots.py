"""Remakes the manual's screenshots in docs/images. Run it with `python -m research.screenshots`."""

from pathlib import Path
from typing import TYPE_CHECKING, Final

from research.browser import DESKTOP, Server, chromium
from thegame import Game, Rules
from thegame.bots import load_bot
from thegame.engine.notation import Record, to_link

if TYPE_CHECKING:
    from playwright.sync_api import Page

IMAGES: Final = Path(__file__).parents[1] / "docs" / "images"
SEED: Final = 11
TURNS: Final = 20


def game_under_way(players: int, seed: int, turns: int) -> str:
    """The address's parameter for a game after so many turns of the planner bot."""
    game, planner = Game.deal(Rules(players), seed), load_bot("planner")
    for _ in range(turns):
        game = game.play_turn(planner.plan(game.view()))
    return f"g={to_link(Record.of(game))}"


def show_whole_hint(page: "Page") -> None:
    hint = page.locator("[data-action=hint]")
    for _ in range(3):
        hint.click()
    page.wait_for_selector(".tb-hand .tb-step")


def save(page: "Page", name: str) -> None:
    """Once the pictures under the hand have been drawn."""
    page.wait_for_selector("[data-picture=chances] svg.marks")
    page.mouse.move(0, 0)
    page.wait_for_timeout(2000)
    page.screenshot(path=IMAGES / name)


def main() -> None:
    with Server() as server, chromium() as browser:
        for language, name in (("en", "table.png"), ("ru", "table-ru.png")):
            with browser.new_context(viewport=DESKTOP, color_scheme="light", reduced_motion="reduce") as context:
                page = context.new_page()
                page.set_default_timeout(300_000)
                page.goto(f"{server.url}?{game_under_way(1, SEED, TURNS)}&lang={language}")
                show_whole_hint(page)
                save(page, name)


if __name__ == "__main__":
    main()
