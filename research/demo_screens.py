"""A screenshot of every step of every demo on a projector: `python -m research.demo_screens FOLDER [DEMO]...`."""

from itertools import cycle
from pathlib import Path
from typing import TYPE_CHECKING, Final

import click

from research.browser import PROJECTOR, Server, chromium

if TYPE_CHECKING:
    from playwright.sync_api import Page

MOST_STEPS: Final = 60
_GUESSES: Final = {
    4: "2 5 5 8 10",
    6: "3 5 5 10 20",
    7: "1 1.5 1.5 2",
    8: "10 20 20 30 45;60 70 70 80 90;40 50 50 60 70",
}
_FORWARD: Final = 'button[data-action="next"]:not([disabled], [aria-disabled="true"])'


def settle(page: "Page") -> None:
    """Waits for the server's answer, the last of the deals and the drawing."""
    page.wait_for_function("[...window.theGameOutboxes].every((waiting) => !waiting.length)")
    page.locator('[data-action="pause"]:not([disabled], [aria-disabled="true"])').wait_for(state="detached")
    for formula in page.locator(".tb-formula").all():
        formula.locator(".katex").wait_for()
    page.wait_for_timeout(300)


def photograph(page: "Page", folder: Path, name: str, guesses: str) -> None:
    """Types the guesses of a class, and goes through the open demo as a clicker does."""
    page.locator(".tb-dots").wait_for()
    field = page.locator('input[data-field="guess-0"]')
    rounds = cycle(guesses.split(";"))
    for step in range(1, MOST_STEPS):
        settle(page)
        if field.count():
            field.fill(next(rounds))
            page.keyboard.press("Enter")
            settle(page)
        page.screenshot(path=folder / f"{name}-{step:02}.png")
        if not page.locator(_FORWARD).count():
            return
        page.keyboard.press("PageDown")


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(path_type=Path))
@click.argument("demos", nargs=-1, type=int)
@click.option("--lang", "languages", multiple=True, default=["en"], help="Give it twice for both languages.")
def main(folder: Path, demos: tuple[int, ...], languages: tuple[str, ...]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with chromium() as browser:
        for language in languages:
            # A server remembers how far each demo got, so each language needs a new one.
            with Server() as server, browser.new_context(viewport=PROJECTOR, reduced_motion="reduce") as context:
                context.set_default_timeout(120_000)
                page = context.new_page()
                for demo in demos or range(1, 9):
                    page.goto(f"{server.url}?page=classroom&demo={demo}&projector=1&lang={language}")
                    photograph(page, folder, f"{language}-demo{demo}", _GUESSES.get(demo, "10 20 20 30 45"))


if __name__ == "__main__":
    main()
