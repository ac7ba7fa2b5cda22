"""The four piles' paths through a game, with their backward tricks."""

from functools import cache

from thegame.charts.drawing import Drawing, Row, Spec, styled
from thegame.charts.palette import colour
from thegame.charts.review_graph import HEIGHT
from thegame.engine.notation import Record
from thegame.engine.rules import PILES, TRICK, Pile, Play
from thegame.language import Translator, translator


def pile_paths(say: Translator, record: Record, step: int | None = None) -> Drawing:
    """Each pile's top card against the turns, up to `step`."""
    return Drawing(_spec(say.language), *path_rows(say, record, step))


def path_rows(say: Translator, record: Record, step: int | None = None) -> tuple[dict[str, list[Row]], str]:
    """The `plays` up to `step`, all the record's `turns`, so that the axis stands still, and a description."""
    step = len(record.steps) if step is None else step
    tops, now = list(record.history[0].tops), 0.0
    rows: list[Row] = [_row(pile, 0, tops[pile], 0) for pile in PILES]
    for turn in record.turns:
        shown = [each for each in turn.steps[: max(step - turn.start, 0)] if isinstance(each, Play)]
        for order, (card, pile) in enumerate(shown, 1):
            now = round(turn.number - 1 + order / len(turn.plays), 3)
            rows.append(_row(pile, now, card, turn.number) | {"trick": pile.jump(tops[pile], card) == -TRICK})
            tops[pile] = card
    ends = [_row(pile, now, tops[pile], 0) for pile in PILES]
    description = say(
        "The piles now show {tops}. Backward tricks so far: {tricks}.",
        tops=say.listing(f"{pile} {tops[pile]}" for pile in PILES),
        tricks=sum(row["trick"] for row in rows),
    )
    turns: list[Row] = [{"turn": n, "tip": f"{say('Turn')} {n}"} for n in range(1, max(len(record.turns), 1) + 1)]
    return {"plays": [*rows, *ends], "turns": turns}, description


def _row(pile: Pile, time: float, top: int, turn: int) -> dict[str, object]:
    return {"pile": pile.name, "time": time, "top": top, "turn": turn, "trick": False}


@cache
def _spec(language: str) -> Spec:
    import altair as alt

    say = translator(language)
    x = alt.X(
        "time:Q",
        title=None,
        scale=alt.Scale(nice=False, padding=8),
        axis=alt.Axis(tickMinStep=1, grid=False, format="d"),
    )
    y = alt.Y("top:Q", title=None, scale=alt.Scale(domain=[0, 100]), axis=alt.Axis(values=[0, 25, 50, 75, 100]))
    names = [pile.name for pile in PILES]
    colours = alt.Scale(domain=names, range=[colour("rise" if pile.rises else "fall") for pile in PILES])
    dashes = alt.Scale(domain=names, range=[[1, 0], [5, 2]] * 2)
    plays = alt.Chart(alt.NamedData(name="plays")).encode(x, y)
    lines = plays.mark_line(interpolate="step-after", strokeWidth=2).encode(
        stroke=alt.Stroke("pile:N", title=None, scale=colours, legend=alt.Legend(symbolType="stroke", symbolSize=300)),
        strokeDash=alt.StrokeDash("pile:N", title=None, scale=dashes),
    )
    tricks = (
        plays.transform_filter("datum.trick")
        .mark_point(filled=True, size=55, opacity=1, color=colour("ink"), cursor="pointer")
        .encode(
            shape=alt.ShapeDatum(say("backward trick")),
            tooltip=[
                alt.Tooltip("turn:Q", title=say("Turn")),
                alt.Tooltip("pile:N", title=say("Pile")),
                alt.Tooltip("top:Q", title=say("Card")),
            ],
        )
    )
    span = alt.Chart(alt.NamedData(name="turns")).transform_calculate(time="datum.turn").mark_rule(opacity=0).encode(x)
    title = alt.Title(say("The piles' paths, turn by turn"), anchor="start")
    chart = alt.layer(span, lines, tricks).properties(width="container", height=HEIGHT, title=title)
    return styled(chart.configure_legend(offset=4))
