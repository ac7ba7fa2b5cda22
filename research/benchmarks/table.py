"""The Play page in Chromium: how soon a played card and the charts appear, and whether anything flickers."""

from contextlib import ExitStack
from itertools import product, takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Final

from research.benchmarks import Measurement, percentile
from research.browser import DESKTOP, Server, chromium
from thegame.bots import load_bot, play_out
from thegame.engine.game import Game
from thegame.engine.notation import Record
from thegame.engine.rules import Play, Rules

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page

SEED: Final = 1_000_000
MOVES: Final = 40
_SETTLE_MS: Final = 500

# Clicks the pile and watches each animation frame, until the card shows and the charts have been still for a while.
_WATCH: Final = """async ([pile, card, settle]) => {
  const everywhere = (root, selector) => [
    ...root.querySelectorAll(selector),
    ...[...root.querySelectorAll("*")].flatMap((node) => node.shadowRoot ? everywhere(node.shadowRoot, selector) : []),
  ];
  const board = pile.getRootNode();
  const charts = everywhere(document, ".tg-chart");
  const slots = () => board.querySelectorAll("[data-card], [data-gap], [data-pile]").length;
  const drawn = (chart) => chart.firstChild?.shadowRoot?.querySelector("svg.marks g");
  const before = { slots: slots(), top: pile.getBoundingClientRect().top, charts: charts.filter(drawn) };
  const seen = { card: null, charts: null, frames: 0, flickers: 0 };
  const onDrawn = () => { seen.charts = performance.now() - start; };
  addEventListener("tg-drawn", onDrawn);
  const start = performance.now();
  pile.click();
  for (let now = 0; seen.card === null || seen.charts === null || now < seen.charts + settle; ) {
    await new Promise(requestAnimationFrame);
    now = performance.now() - start;
    if (now > 60000) throw new Error("The card or the charts never appeared.");
    if (pile.dataset.top === String(card)) seen.card ??= now;
    const steady = pile.isConnected && slots() === before.slots && pile.getBoundingClientRect().top === before.top;
    seen.frames += 1;
    seen.flickers += !(steady && before.charts.every(drawn));
  }
  removeEventListener("tg-drawn", onDrawn);
  return seen;
}"""

_ROUND_TRIP: Final = """async () => {
  const start = performance.now();
  await fetch("health", { cache: "no-store" });
  await new Promise(requestAnimationFrame);
  return performance.now() - start;
}"""


def run(moves: int = MOVES, baseline: Path | None = None) -> list[Measurement]:
    turns = Record.of(play_out(Game.deal(Rules(), SEED), load_bot("planner"))).turns
    with ExitStack() as stack:
        servers = [stack.enter_context(Server(release=each)) for each in ([None, baseline] if baseline else [None])]
        browser = stack.enter_context(chromium())
        pages = [_opened(browser, server) for server in servers]
        seen: list[list[dict[str, float]]] = [[] for _ in pages]
        # The releases take turns card by card, so that a change in the machine's speed hits both.
        for turn in takewhile(lambda turn: len(seen[0]) < moves and turn.end, turns):
            for play, (page, times) in product(turn.plays, zip(pages, seen, strict=True)):
                times.append(_timed(page, play))
            for page in pages:
                page.click('[data-action="end-turn"]')
                page.wait_for_selector("[data-gap]", state="detached")
        floor = [pages[0].evaluate(_ROUND_TRIP) for _ in seen[0]]

    def median(part: str, release: int = 0) -> float:
        return percentile([each[part] for each in seen[release]], 0.5)

    frames, flickers = (sum(each[part] for each in seen[0]) for part in ("frames", "flickers"))
    slow_card, note = percentile([each["card"] for each in seen[0]], 0.95), f"{len(seen[0])} cards of a solo game"
    empty = percentile(floor, 0.5)
    found = [
        Measurement("Click to card on its pile, median", median("card"), "ms", note=note),
        Measurement("Click to card on its pile, 95th percentile", slow_card, "ms"),
        Measurement("Click to last picture drawn, median", median("charts"), "ms"),
        Measurement("Baseline: an empty request and one frame, median", empty, "ms"),
        Measurement("The card, against an empty request", median("card") / empty, "times", at_most=3),
        Measurement("The pictures, against an empty request", median("charts") / empty, "times", at_most=7),
        Measurement("Frames with a card or chart missing or moved", flickers, "frames", at_most=0, note=f"of {frames}"),
    ]
    for part, most in (("card", 1), ("charts", 1)) if baseline else ():
        ratio, theirs = median(part) / median(part, 1), f"it took {median(part, 1):.0f} ms"
        found.append(Measurement(f"The {part}, against the other release", ratio, "times", at_most=most, note=theirs))
    return found


def _opened(browser: "Browser", server: Server) -> "Page":
    page = browser.new_page(viewport=DESKTOP)
    page.set_default_timeout(300_000)
    page.goto(f"{server.url}?page=play&seed={SEED}&players=1&lang=en")
    # A marked hint proves that the search is compiled, and so no longer competes for the processor.
    for _ in range(3):
        page.click('[data-action="hint"]')
    page.wait_for_selector(".tb-hand .tb-step")
    page.wait_for_selector(".tg-chart[role=img]")
    return page


def _timed(page: "Page", play: Play) -> dict[str, float]:
    page.click(f'[data-card="{play.card}"]')
    # Choosing a card redraws the charts too, and a person takes a moment to reach the pile.
    page.wait_for_timeout(_SETTLE_MS)
    pile = page.query_selector(f'[data-pile="{play.pile.letter}"]')
    seen: dict[str, float] = page.evaluate(_WATCH, [pile, play.card, _SETTLE_MS])
    return seen
