"""The server's processor time for an arrival and for a move, with real browsers; and a card's way to a friend."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Final

from research.benchmarks import Measurement, percentile
from research.benchmarks._visitors import FIRST_SEED, processor_seconds, warmed
from research.browser import DESKTOP, Server, chromium
from thegame.engine.rules import PILES

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page

_MY_TURN: Final = '[data-card][aria-disabled="false"]'
_CLICK: Final = "(pile) => (pile.click(), Date.now())"
_AWAIT_TOP: Final = """(pile, card) => void (window.shown = (async () => {
  while (pile.dataset.top !== String(card)) await new Promise(requestAnimationFrame);
  return Date.now();
})())"""


def run(arrivals: int = 4, turns: int = 6, baseline: Path | None = None) -> list[Measurement]:
    with ExitStack() as stack:
        servers = [
            warmed(stack.enter_context(Server(release=each))) for each in [None, baseline][: 2 if baseline else 1]
        ]
        browser = stack.enter_context(chromium())
        first, again, moves = zip(*(_costs(browser, server, arrivals, turns) for server in servers), strict=True)
        delays = _delays(browser, servers[0], turns)

    found = []
    for name, figures, most in (
        ("A first arrival, with the download", first, 0.5),
        ("An arrival of a browser that has been here", again, 0.5),
        ("A move, with its share of the bot's turn, the cells and the charts", moves, 1),
    ):
        found.append(Measurement(name, figures[0], "ms"))
        if baseline:
            theirs = f"it took {figures[1]:.0f} ms"
            found.append(
                Measurement("  against the other release", figures[0] / figures[1], "times", most, note=theirs)
            )
    cards = f"{len(delays)} cards; both browsers share the machine"
    return [
        *found,
        Measurement("Click to the card on a friend's screen, median", percentile(delays, 0.5), "ms", 150, note=cards),
        Measurement("Click to the card on a friend's screen, slowest", max(delays), "ms"),
    ]


def _costs(browser: "Browser", server: Server, arrivals: int, turns: int) -> tuple[float, float, float]:
    """In milliseconds. An arrival includes the leaving, and a move is a card or the end of a turn."""
    address = f"{server.url}?page=play&seed={FIRST_SEED}&players=2&speed=fast&lang=en"

    def milliseconds(times: int, work: Callable[[], object]) -> float:
        before = processor_seconds(server)
        for _ in range(times):
            work()
        time.sleep(0.5)
        return 1000 * (processor_seconds(server) - before) / times

    def arrive(page: "Page") -> "Page":
        page.goto(address)
        page.wait_for_selector(".tg-chart[role=img]")
        page.wait_for_timeout(300)
        return page

    def take_turn() -> None:
        for _ in range(2):
            page.click(f'[data-pile="{_choose(page)[1]}"]')
            page.wait_for_timeout(300)
        page.click('[data-action="end-turn"]')
        page.wait_for_selector(_MY_TURN, state="detached")
        page.wait_for_selector(_MY_TURN)

    page = arrive(_page(browser))
    first = milliseconds(arrivals, lambda: arrive(_page(browser)).close())
    again = milliseconds(arrivals, lambda: arrive(page))
    move = milliseconds(turns, take_turn) / 3
    page.close()
    return first, again, move


def _delays(browser: "Browser", server: Server, turns: int) -> list[float]:
    mover, other = _page(browser), _page(browser)
    mover.goto(f"{server.url}?lang=en")
    mover.click('[data-action="invite"]')
    other.goto(mover.get_attribute("[data-invite]", "data-invite") or "")
    other.wait_for_selector("[data-invite]")
    mover.click('[data-action="start"]')
    delays = []
    for _ in range(turns):
        for _ in range(2):
            card, letter = _choose(mover)
            other.eval_on_selector(f'[data-pile="{letter}"]', _AWAIT_TOP, card)
            clicked = mover.eval_on_selector(f'[data-pile="{letter}"]', _CLICK)
            delays.append(other.evaluate("window.shown") - clicked)
            mover.wait_for_timeout(300)
        mover.click('[data-action="end-turn"]')
        mover, other = other, mover
    return delays


def _page(browser: "Browser") -> "Page":
    page = browser.new_page(viewport=DESKTOP)
    page.set_default_timeout(120_000)
    return page


def _choose(page: "Page") -> tuple[int, str]:
    """Select the card with the smallest jump, and take as long as a person would to reach its pile."""
    page.wait_for_selector(_MY_TURN)
    tops = page.eval_on_selector_all("[data-pile]", "piles => piles.map(pile => +pile.dataset.top)")
    hand = page.eval_on_selector_all("[data-card]", "cards => cards.map(card => +card.dataset.card)")
    fits = ((pile, card) for pile in PILES for card in hand if pile.accepts(tops[pile], card))
    pile, card = min(fits, key=lambda fit: fit[0].jump(tops[fit[0]], fit[1]))
    page.click(f'[data-card="{card}"]')
    page.wait_for_timeout(400)
    return card, pile.letter
