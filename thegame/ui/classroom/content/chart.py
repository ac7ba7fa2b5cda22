"""A demo's own design, made fit for the class: sized for its screen, with the class's entries and the answer on it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any, Final

from thegame.charts.drawing import Drawing, Row, Spec, styled
from thegame.charts.palette import colour
from thegame.language import Translator
from thegame.ui.classroom.content.demo import Demo, Moment, Picture
from thegame.ui.classroom.content.experiment import Reading

CLASS: Final = "mine"

_FONT_SIZE: Final = {False: 14, True: 23}
_HEIGHT: Final = {False: 228, True: 198}
_OUTERMOST: Final = ("$schema", "config", "usermeta", "datasets", "width", "height", "params")
_RUSSIAN_NUMBERS: Final = {"number": {"decimal": ",", "thousands": "\u00a0", "grouping": [3], "currency": ["", ""]}}


def demo_chart(
    say: Translator, demo: Demo, picture: Picture, moment: Moment, *, revealed: bool, mistaken: bool, large: bool
) -> Drawing:
    """Until `revealed`, it holds nothing that comes from the answer."""
    question, mistake = demo.questions[-1], demo.derivation.mistake
    exact = picture.headline or say("Exact: {value}", value=question.scale.write(say, question.answer))
    simulated = demo.experiment.summarise(say, moment.outcomes)
    words = say("Simulation: {result}", result=simulated) if simulated else say("Nothing has been dealt yet")
    return picture_chart(
        say,
        picture,
        moment,
        f"{words}. {exact}" if revealed else words,
        exact if revealed else "",
        float(question.answer) if revealed else None,
        float(mistake[0]) if mistaken and mistake else None,
        demo.trial.read(say, moment.tally),
        large=large,
    )


def picture_chart(
    say: Translator,
    picture: Picture,
    moment: Moment,
    description: str,
    headline: str,
    answer: float | None = None,
    mistake: float | None = None,
    hands: Reading | None = None,
    *,
    large: bool,
) -> Drawing:
    """A notebook's picture, with a line for an `answer` and a `mistake`, and a column for the class's `hands`."""
    own = picture.rows(moment)
    datasets: dict[str, list[Row]] = {
        name: list(rows) for name, rows in (own.items() if isinstance(own, Mapping) else [("rows", own)])
    }
    datasets["exact"] = [] if answer is None else list(picture.exact)
    datasets["mistake"] = [] if mistake is None else list(picture.mistake)
    # The blank keeps the headline's room, so that a reveal moves nothing.
    levels: list[dict[str, Any]] = [{"chance": None, "text": headline or "\u00a0", "wrong": False}]
    lines = ((answer, False), (mistake, True))
    levels += [{"chance": chance, "text": "", "wrong": wrong} for chance, wrong in lines if chance is not None]
    datasets["levels"] = [level | {"start": picture.level_from} for level in levels]
    if picture.chances:
        datasets["guesses"] = [
            {"chance": chance, "shift": (level - (count - 1) / 2) * min(0.45, 4 / count)}
            for chance, level, count in stacked(moment.guesses, 0.025)
        ]
        datasets["class"] = [{"chance": hands.value, "text": hands.text}] if hands and hands.value is not None else []
    design = picture.design if isinstance(picture.design, dict) else styled(picture.design)
    over = _marks(say, large, picture.chances, hands is not None)
    return Drawing(for_screen(say, design, large=large, over=over), datasets, description)


def for_screen(say: Translator, design: Spec, *, large: bool, over: Spec | None = None) -> Spec:
    """As wide as the page, in type that suits the screen. Only a single view can have marks laid `over` it."""
    size, config = _FONT_SIZE[large], design["config"]
    words = {"labelFontSize": size, "titleFontSize": size}
    sized = {part: config[part] | words for part in ("axis", "legend")} | {"text": config["text"] | {"fontSize": size}}
    spec = {**design, "config": config | sized | ({"locale": _RUSSIAN_NUMBERS} if say.language == "ru" else {})}
    if "mark" not in spec and "layer" not in spec:
        return spec
    if over:
        inner = [{key: part for key, part in each.items() if key not in _OUTERMOST} for each in (spec, over)]
        datasets = spec.get("datasets", {}) | over.get("datasets", {})
        spec = {key: part for key, part in spec.items() if key in _OUTERMOST} | {"layer": inner, "datasets": datasets}
    return spec | {"width": "container", "height": _HEIGHT[large]}


def stacked(values: Iterable[float], width: float) -> Iterator[tuple[float, int, int]]:
    """Each value's bin, its place in that bin, and how many share the bin."""
    for place, count in Counter(round(value / width) * width for value in values).items():
        yield from ((place, level, count) for level in range(count))


@cache
def _marks(say: Translator, large: bool, chances: bool, with_hands: bool) -> Spec:
    """The headline, and on an axis of chances two columns to the right of the plot, with the answer across all."""
    import altair as alt

    em = _FONT_SIZE[large]
    guesses, hands, end = (f"width + {em * ems}" for ems in ((2.9, 7.2, 8.6) if with_hands else (2.9, 2.9, 5)))
    paint = alt.expr(f"datum.wrong ? '{colour('bad')}' : '{colour('ink')}'")
    levels, y = alt.Chart(alt.NamedData(name="levels")), alt.Y("chance:Q")
    layers: list[Any] = [
        levels.mark_text(x=0, y=-6, align="left", baseline="bottom", fontWeight=700).encode(text="text:N")
    ]
    if chances:
        names = [{"text": say("Guesses"), "first": True}, {"text": say("Class"), "first": False}][: 1 + with_hands]
        column = alt.expr(f"datum.first ? {guesses} : {hands}")
        bar: dict[str, Any] = {
            "x": alt.expr(f"{hands} - {em}"),
            "x2": alt.expr(f"{hands} + {em}"),
            "y2": alt.expr("height"),
        }
        dash = alt.expr("datum.wrong ? [7, 6] : [1, 0]")
        layers += [
            alt.Chart({"values": names})
            .mark_text(x=column, y=alt.expr("height + 7"), baseline="top", color=colour(CLASS))
            .encode(text="text:N"),
            alt.Chart(alt.NamedData(name="class"))
            .mark_rect(color=colour(CLASS), opacity=0.75, **bar)
            .encode(y, tooltip="text:N"),
            alt.Chart(alt.NamedData(name="guesses"))
            .mark_circle(x=alt.expr(f"{guesses} + datum.shift * {em}"), size=em * 5, color=colour(CLASS), opacity=1)
            .encode(y),
            levels.mark_rule(
                x=alt.expr("width * datum.start"), x2=alt.expr(end), strokeWidth=2.5, stroke=paint, strokeDash=dash
            )
            .encode(y)
            .transform_filter("datum.chance != null && datum.chance <= 1"),
            # Keeps the plot's width while the lines are hidden.
            alt.Chart({"values": [{}]})
            .mark_rule(x=0, x2=alt.expr(end), strokeWidth=2.5)
            .encode(y=alt.value(0), opacity=alt.value(0)),
        ]
    return alt.layer(*layers).to_dict(validate=False)
