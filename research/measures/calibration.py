"""Whether the chances and cards that a quick hint predicts come true when the expert plays on."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from research.measures.positions import any_table, reached_by
from research.measures.study import STANDARD, Study, table
from thegame.bots import Bot, play_out
from thegame.engine.game import Game
from thegame.engine.rules import RULE_SETS, Turn
from thegame.engine.view import View
from thegame.search import Estimate, Method, best_turn, evaluate

GAMES: Final = 5000
GREEDY_GAMES: Final = 12_000
"""More, because each gives a single position."""
WELL_FILLED: Final = 500
"""The games that a tenth needs to count."""


@dataclass
class _Forecaster(Bot):
    """The expert, with a note of what it expected at the start of its first `most` turns."""

    name: str = "expert"
    most: int | None = None
    forecasts: list[tuple[Estimate, Method]] = field(default_factory=list)

    def plan(self, view: View) -> Turn:
        if view.played or len(self.forecasts) == self.most:
            return best_turn(view)
        evaluation = evaluate(view)
        self.forecasts.append((evaluation.options[0], evaluation.method))
        return evaluation.options[0].turn


def _forecasts(game: Game, most: int | None) -> list[tuple[float, float, int]]:
    expert = _Forecaster(most=most)
    left = play_out(game, expert).cards_left
    estimated = [each for each, method in expert.forecasts if method == Method.NETWORK]
    return [(round(each.win_chance, 4), round(each.cards_left, 3), left) for each in estimated]


def _own_game(seed: int) -> list[tuple[float, float, int]]:
    return _forecasts(Game.deal(any_table(seed), seed), None)


def _greedy_position(seed: int) -> list[tuple[float, float, int]]:
    game = reached_by("greedy", seed)
    return _forecasts(game, 1) if game else []


def _hard_game(seed: int) -> list[tuple[float, float, int]]:
    rules = replace(any_table(seed), name=RULE_SETS[seed % 3], fire=seed % 3 == 0)
    return _forecasts(Game.deal(rules, seed), None)


def margin(errors: NDArray[np.float64], games: NDArray[np.int64]) -> float:
    """The 95% margin of the mean error. Turns of one game share its outcome, so games are the unit."""
    by_game = np.bincount(games, errors - errors.mean())
    return float(1.96 * np.sqrt((by_game**2).sum()) / len(errors))


def _tenths(source: str, found: list[list[list[float]]]) -> Iterator[dict[str, Any]]:
    games = np.array([index for index, rows in enumerate(found) for _ in rows], np.int64)
    chance, cards, left = np.array([row for rows in found for row in rows]).reshape(-1, 3).T
    for tenth in range(10):
        if (inside := np.minimum(chance * 10, 9).astype(int) == tenth).any():
            yield {
                "source": source,
                "games": len(set(games[inside])),
                "predicted": chance[inside].mean(),
                "won": (left[inside] == 0).mean(),
                "margin": margin(((left == 0) - chance)[inside], games[inside]),
                "cards": cards[inside].mean(),
                "left": left[inside].mean(),
                "cards_margin": margin((left - cards)[inside], games[inside]),
            }


def _plot(rows: list[dict[str, Any]], path: Path) -> None:
    import altair as alt
    import vl_convert

    from thegame.ui.drawing import Drawing, styled
    from thegame.ui.drawing.palette import colour

    def panel(predicted: str, real: str, margin: str, titles: tuple[str, str], end: float, form: str) -> Any:
        base = (
            alt.Chart(alt.Data(name="rows"), width=300, height=300)  # type: ignore[no-untyped-call]
            .transform_calculate(low=f"datum.{real} - datum.{margin}", high=f"datum.{real} + datum.{margin}")
            .encode(
                alt.X(f"{predicted}:Q", title=titles[0]).scale(domain=[0, end]).axis(format=form),
                alt.Color("source:N", title=None).scale(range=[colour("rise"), colour("fall"), colour("muted")]),
            )
        )
        points = base.mark_point(filled=True, size=50, opacity=1).encode(
            alt.Y(f"{real}:Q", title=titles[1]).scale(domain=[0, end]).axis(format=form), alt.Shape("source:N")
        )
        diagonal = alt.Chart({"values": [{"at": 0}, {"at": end}]}).mark_line(color=colour("line"))
        return diagonal.encode(x="at:Q", y="at:Q") + base.mark_rule(clip=True).encode(y="low:Q", y2="high:Q") + points

    most_cards = 1 + max(max(row["cards"], row["left"]) for row in rows)
    chart = panel("predicted", "won", "margin", ("Predicted chance to win", "Games won"), 1, "%") | panel(
        "cards", "left", "cards_margin", ("Predicted cards left", "Cards left"), most_cards, "d"
    )
    drawing = Drawing(styled(chart), {"rows": rows}, "Predictions against outcomes")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(vl_convert.vegalite_to_svg(drawing.to_dict("light")), encoding="utf-8")


def run(study: Study) -> str:
    sources = {
        "Expert's games": (_own_game, study.size(GAMES), STANDARD),
        "Positions that greedy reached": (_greedy_position, study.size(GREEDY_GAMES), STANDARD),
        "Hard rules and On Fire": (_hard_game, study.size(GAMES), None),
    }
    rows = [
        row
        for index, (source, (work, deals, networks)) in enumerate(sources.items())
        for row in _tenths(source, study.gather(source, work, deals, (index, len(sources)), networks))
    ]
    if study.images:
        _plot(rows, study.images / "calibration.svg")
    return "\n".join(
        table(
            [f"{source} ({deals:,} deals)", "Predicted wins", "Won", "Predicted cards left", "Left"],
            (
                [
                    f"{row['games']:,} games" + ("" if row["games"] >= WELL_FILLED else " (few)"),
                    f"{row['predicted']:.1%}",
                    f"{row['won']:.1%} ± {100 * row['margin']:.1f}",
                    f"{row['cards']:.2f}",
                    f"{row['left']:.2f} ± {row['cards_margin']:.2f}",
                ]
                for row in rows
                if row["source"] == source
            ),
        )
        for source, (_, deals, _) in sources.items()
    )
