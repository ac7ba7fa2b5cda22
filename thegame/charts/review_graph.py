"""How a game's prospects went, turn by turn, with the grades marked."""

from functools import cache
from typing import Final

from thegame.charts.drawing import Drawing, Row, Spec, styled
from thegame.charts.palette import colour
from thegame.coach import Grade, Review, ReviewedTurn
from thegame.coach.reviewing import Prospects
from thegame.language import Translator, translator
from thegame.language.coaching import grade_name
from thegame.language.reviewing import signed

HEIGHT: Final = 132

_MARKED: Final = {
    Grade.INACCURACY: ("circle", "warn"),
    Grade.MISTAKE: ("diamond", "fall"),
    Grade.BLUNDER: ("cross", "bad"),
}


def review_graph(say: Translator, review: Review, turn: int | None = None, *, wins: bool = False) -> Drawing:
    """Expected cards left, or the chance of `wins`, after each turn."""
    return Drawing(_spec(say.language, wins), *graph_rows(say, review, turn, wins=wins))


def graph_rows(
    say: Translator, review: Review, turn: int | None = None, *, wins: bool = False
) -> tuple[dict[str, list[Row]], str]:
    """The graph's `path` and `turns`, and its description. `turn` is the one to highlight."""

    def height(prospects: Prospects) -> float:
        return round(prospects.win_chance * 100 if wins else prospects.cards_left, 2)

    def words(prospects: Prospects) -> str:
        return say.percent(prospects.win_chance) if wins else say.number(prospects.cards_left, 1)

    def tip(each: ReviewedTurn) -> str:
        measure = say("Chance to win") if wins else say("Cards left")
        figures = (
            say("Turn {number}: {grade}", number=each.number, grade=grade_name(say, each.grade)),
            f"{say('decisions')} {signed(say, each.loss)}",
            f"{say('luck')} {signed(say, each.luck)}",
            f"{measure}: {'≈ ' * (not each.after.exact)}{words(each.after)}",
        )
        return " · ".join(figures)

    turns: list[Row] = [
        {
            "turn": each.number,
            "value": height(each.after),
            "grade": grade_name(say, each.grade),
            "marked": each.grade in _MARKED,
            "here": each.number == turn,
            "tip": tip(each),
        }
        for each in review.turns
    ]
    path: list[Row] = [
        {"turn": 0, "value": height(review.opening)},
        *({"turn": row["turn"], "value": row["value"]} for row in turns),
    ]
    description = say(
        "{title}: from {start} at the start to {end}.",
        title=_title(say, wins),
        start=words(review.opening),
        end=words(review.turns[-1].after if review.turns else review.opening),
    )
    if costly := [each.number for each in review.turns if each.grade.is_costly]:
        description += " " + say("Turns with a mistake: {turns}.", turns=say.listing(costly))
    return {"path": path, "turns": turns}, description


def _title(say: Translator, wins: bool) -> str:
    return say("Estimated chance to win, %") if wins else say("Expected cards left after each turn")


@cache
def _spec(language: str, wins: bool) -> Spec:
    import altair as alt

    say = translator(language)
    x = alt.X(
        "turn:Q",
        title=None,
        scale=alt.Scale(nice=False, padding=8),
        axis=alt.Axis(tickMinStep=1, grid=False, format="d"),
    )
    y = alt.Y(
        "value:Q",
        title=None,
        scale=alt.Scale(domain=[0, 100]) if wins else alt.Scale(domain={"unionWith": [0, 4]}),
        axis=alt.Axis(tickCount=4, tickMinStep=1, format="d"),
    )
    path, turns = alt.Chart(alt.NamedData(name="path")).encode(x, y), alt.Chart(alt.NamedData(name="turns"))
    names = [grade_name(say, grade) for grade in _MARKED]
    shapes, colours = zip(*_MARKED.values(), strict=True)
    grades = (
        turns.transform_filter("datum.marked")
        .mark_point(filled=True, size=110, opacity=1, stroke=colour("surface"), strokeWidth=1)
        .encode(
            x,
            y,
            shape=alt.Shape("grade:N", title=None, scale=alt.Scale(domain=names, range=list(shapes))),
            color=alt.Color("grade:N", title=None, scale=alt.Scale(domain=names, range=list(map(colour, colours)))),
        )
    )
    # Whole columns take the clicks: a point is too small for a finger.
    columns = (
        turns.transform_calculate(left="max(datum.turn - 0.5, 0)", right="datum.turn + 0.5")
        .mark_rect(color=colour("accent"), cursor="pointer")
        .encode(
            x="left:Q",
            x2="right:Q",
            opacity=alt.condition("datum.here", alt.value(0.2), alt.value(0)),
            tooltip="tip:N",
        )
    )
    chart = alt.layer(path.mark_area(opacity=0.12), path.mark_line(strokeWidth=2, strokeJoin="round"), grades, columns)
    title = alt.Title(_title(say, wins), anchor="start")
    return styled(chart.properties(width="container", height=HEIGHT, title=title).configure_legend(offset=4))
