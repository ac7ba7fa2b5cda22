"""Cards lost per turn, game after game."""

from collections.abc import Sequence
from functools import cache
from statistics import fmean
from typing import Final

from thegame.charts.drawing import Drawing, Row, Spec, styled
from thegame.charts.palette import colour
from thegame.course.progress import PlayedGame
from thegame.language import Translator, translator

WINDOW: Final = 5


def loss_history(say: Translator, games: Sequence[PlayedGame]) -> Drawing:
    """A point for each of at least one game, and the mean of the latest few as a line."""
    losses = [game.loss_per_turn for game in games]
    rows: list[Row] = []
    for number, game in enumerate(games, 1):
        tip = say(
            "Game {number}, {day}: {loss} lost per turn, {left} left.",
            number=number,
            day=game.day,
            loss=say.number(game.loss_per_turn, 2),
            left=game.cards_left,
        )
        rows.append(
            {"number": number, "loss": game.loss_per_turn, "mean": fmean(losses[:number][-WINDOW:]), "tip": tip}
            | {"result": say("not won") if game.cards_left else say("won")}
        )
    return Drawing(_spec(say.language, len(games)), {"games": rows}, " ".join(row["tip"] for row in rows[-WINDOW:]))


@cache
def _spec(language: str, count: int) -> Spec:
    import altair as alt

    say = translator(language)
    comma = f"replace(datum.label, '.', '{say.number(0.5, 1)[1]}')"
    x_axis = alt.Axis(
        title=say("Your games"), values=list(range(1, count + 1, count // 10 + 1)), format="d", grid=False
    )
    y_axis = alt.Axis(title=say("Cards lost per turn"), labelExpr=comma, tickCount=4)
    games = alt.Chart(alt.NamedData("games")).encode(
        alt.X("number:Q", scale=alt.Scale(domain=[0.5, max(count, WINDOW) + 0.5], nice=False), axis=x_axis)
    )
    results, key = [say("won"), say("not won")], alt.Legend(title=None)
    line = games.mark_line(color=colour("accent"), strokeWidth=2.5, interpolate="monotone").encode(y="mean:Q")
    points = games.mark_point(filled=True, size=90, opacity=1).encode(
        alt.Y("loss:Q", axis=y_axis),
        alt.Fill("result:N", scale=alt.Scale(domain=results, range=[colour("good"), colour("unseen")]), legend=key),
        alt.Shape("result:N", scale=alt.Scale(domain=results, range=["diamond", "circle"]), legend=key),
        tooltip="tip:N",
    )
    return styled(alt.layer(points, line).properties(width="container", height=200), font_size=13)
