"""The Learn page in Chromium: how soon the verdict on an answer appears, for each lesson's first exercise."""

from typing import TYPE_CHECKING, Final

from research.benchmarks import Measurement, percentile
from research.browser import DESKTOP, Server, chromium
from thegame.coach import Theme
from thegame.course.lessons import syllabus
from thegame.engine.rules import Turn

if TYPE_CHECKING:
    from playwright.sync_api import Page

TARGET_MS: Final = 200
_SETTLE_MS: Final = 400

# Clicks a button, and times the first frames that show the element `sign` and a new chart.
_WATCH: Final = """async ([button, sign]) => {
  const board = button.getRootNode();
  const seen = {};
  const start = performance.now();
  addEventListener("tg-drawn", () => { seen.chart = performance.now() - start; }, { once: true });
  button.click();
  // An answer may leave the chart as it is.
  while (!seen.words || (!seen.chart && performance.now() - start < seen.words + 1000)) {
    await new Promise(requestAnimationFrame);
    if (board.querySelector(sign)) seen.words ??= performance.now() - start;
    if (performance.now() - start > 30000) throw new Error("The answer never appeared.");
  }
  return seen;
}"""
_VERDICT: Final = '[data-action="retry"]'


def run(lessons: int = len(Theme)) -> list[Measurement]:
    verdicts: list[dict[str, float]] = []
    retries: list[dict[str, float]] = []
    with Server() as server, chromium() as browser:
        page = browser.new_page(viewport=DESKTOP)
        page.set_default_timeout(90_000)
        page.goto(f"{server.url}?page=learn&lang=en&lesson=1")
        # A marked hint proves that the search is compiled, and so no longer competes for the processor.
        for _ in range(3):
            page.click('[data-action="hint"]')
        page.wait_for_selector(".tb-hand .tb-step")
        for number, lesson in list(syllabus().lessons.items())[:lessons]:
            page.get_by_role("button", name="Lessons").click()
            page.click(f'.tb-tile[href*="lesson={number}&"]')
            first, exercise = f'[data-value="lesson={number}&exercise=1"]', lesson.exercises[0]
            page.click(first)
            page.wait_for_selector(f"{first}[aria-pressed=true]")
            for turn in () if exercise.tempting is None else (exercise.tempting, *exercise.accepted[:1]):
                _lay(page, turn)
                verdicts.append(_timed(page, "end-turn", _VERDICT))
                retries.append(_timed(page, "retry", '[data-action="end-turn"]'))
    words, charts = ([each[part] for each in verdicts if part in each] for part in ("words", "chart"))
    note = f"{len(verdicts)} answers, half of them wrong"
    return [
        Measurement("End turn to verdict, median", percentile(words, 0.5), "ms", at_most=TARGET_MS, note=note),
        Measurement("End turn to verdict, 95th percentile", percentile(words, 0.95), "ms", at_most=TARGET_MS),
        Measurement("End turn to verdict, slowest", max(words), "ms"),
        Measurement("End turn to its chart, median", percentile(charts, 0.5), "ms"),
        Measurement(
            "Baseline: Try again, which needs no advisor, median",
            percentile([each["words"] for each in retries], 0.5),
            "ms",
        ),
    ]


def _lay(page: "Page", turn: Turn) -> None:
    for card, pile in turn:
        page.click(f'[data-card="{card}"]')
        page.click(f'[data-pile="{pile.letter}"]')
        page.wait_for_selector(f'[data-pile="{pile.letter}"][data-top="{card}"]')


def _timed(page: "Page", action: str, sign: str) -> dict[str, float]:
    # The last card's chart must be on screen before the clock starts.
    page.wait_for_timeout(_SETTLE_MS)
    seen: dict[str, float] = page.evaluate(_WATCH, [page.query_selector(f'[data-action="{action}"]'), sign])
    return seen
