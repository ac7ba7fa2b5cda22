"""How long a whole game takes to review, and one step through the replay to appear in a browser."""

from functools import partial
from typing import Final

from research.benchmarks import Measurement, percentile, seconds
from research.browser import DESKTOP, Server, chromium
from thegame import search
from thegame.bots import load_bot, play_out
from thegame.coach import review
from thegame.engine.game import Game
from thegame.engine.notation import Record, to_link
from thegame.engine.rules import MOST_PLAYERS, Rules

SEEDS: Final = range(1_000_000, 1_000_006)
STEPS: Final = 30

# From the click to the first frame in which the board has changed, and to the last chart drawn after it.
_TIME_A_STEP: Final = """async (button) => {
  const board = button.getRootNode(), before = board.textContent, start = performance.now();
  let charts = start;
  const onDrawn = () => { charts = performance.now(); };
  document.addEventListener("tg-drawn", onDrawn);
  button.click();
  do await new Promise(requestAnimationFrame); while (board.textContent === before);
  const table = performance.now();
  do await new Promise((resolve) => setTimeout(resolve, 100));
  while (performance.now() - Math.max(charts, table) < 1000);
  document.removeEventListener("tg-drawn", onDrawn);
  return [table - start, Math.max(charts, table) - start];
}"""


def run() -> list[Measurement]:
    search.warm_up()
    planner = load_bot("planner")
    games = [play_out(Game.deal(Rules(size), seed), planner) for size in range(1, MOST_PLAYERS + 1) for seed in SEEDS]
    replays = [seconds(partial(_replay, game)) for game in games]
    reviews = [seconds(partial(_review, game)) for game in games]
    table, charts = zip(*_steps(games[len(SEEDS)]), strict=True)
    note = f"{len(games)} games of planner, 1-5 players; with the summary, the expert's game and exact endings"
    return [
        Measurement("a whole review, median", percentile(reviews, 0.5), "s", at_most=2, note=note),
        Measurement("a whole review, slowest", max(reviews), "s"),
        Measurement("replaying a game without grading it, median", percentile(replays, 0.5), "s"),
        Measurement("a step of the replay on the table, median", percentile(list(table), 0.5), "ms", at_most=150),
        Measurement("the same step in all the charts, median", percentile(list(charts), 0.5), "ms"),
    ]


def _steps(game: Game) -> list[list[float]]:
    with Server() as server, chromium() as browser:
        page = browser.new_page(viewport=DESKTOP)
        page.goto(f"{server.url}?page=review&turn=1&g={to_link(game)}")
        page.get_by_role("img", name="Expected cards left").wait_for(timeout=120_000)
        button = page.locator('[data-value="next-card"]')
        return [button.evaluate(_TIME_A_STEP) for _ in range(STEPS)]


def _replay(game: Game) -> object:
    return Record.of(game).turns


def _review(game: Game) -> object:
    return review(game)
