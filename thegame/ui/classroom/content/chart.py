"""The class's charts: a notebook's design made fit for the screen, and those in which each dot is a guess or a hand."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from statistics import median
from typing import Any, Final, NamedTuple

from thegame.charts.drawing import Drawing, Row, Spec, styled
from thegame.charts.palette import colour
from thegame.language import Translator
from thegame.ui.classroom.content.demo import Demo, Picture, ResultsSoFar, Scale
from thegame.ui.classroom.content.experiment import Experiment, Reading, Tally

CLASS: Final = "mine"

_FONT_SIZE: Final = {False: 14, True: 23}
_HEIGHT: Final = {False: 228, True: 198}
_OUTERMOST: Final = ("$schema", "config", "usermeta", "datasets", "width", "height", "params")
_RUSSIAN_NUMBERS: Final = {"number": {"decimal": ",", "thousands": "\u00a0", "grouping": [3], "currency": ["", ""]}}


def demo_chart(
    say: Translator, demo: Demo, picture: Picture, moment: ResultsSoFar, *, revealed: bool, mistaken: bool, large: bool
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
    moment: ResultsSoFar,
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


_MOST_DOTS: Final = 1000


class _Axis(NamedTuple):
    """A fixed range, with words at some places along it."""

    low: float
    high: float
    ticks: tuple[tuple[float, str], ...]
    title: str


def guesses_chart(
    say: Translator, scale: Scale, guesses: Sequence[float], answer: float | None = None, *, large: bool
) -> Drawing:
    marks = range(0, scale.top + 1, max(1, round(scale.top / 100) * 10 or (10 if scale.top > 20 else 1)))
    ticks = tuple((mark, f"{mark}{scale.unit}") for mark in marks)
    axis = _Axis(
        -scale.top / 50, scale.top * 1.02, ticks, say("The class's guesses. Put them in order to find the middle one.")
    )
    dots = _piled((guess * scale.factor for guess in guesses), scale.top / (40 if scale.top >= 100 else 50), 0.72)
    labels, words = [], [say.plural("{n} guess", "{n} guesses", len(guesses)) if guesses else say("No guesses yet.")]
    if guesses:
        words.append(say("Middle guess: {guess}", guess=scale.write(say, median(guesses))))
        labels.append(_marker(axis, median(guesses) * scale.factor, 0.9, words[-1], "muted"))
    if answer is not None:
        words.append(say("Exact: {value}", value=scale.write(say, answer)))
        labels.append(_marker(axis, answer * scale.factor, 0.6, words[-1], "ink"))
    blank = _label(scale.top / 2, 0.45, say("Each guess will be a dot here"), "muted", "center")
    return _drawing(say, axis, dots, labels or [blank], ". ".join(words), large)


def hands_chart(say: Translator, trial: Experiment, by_class: Tally, on_screen: Tally, *, large: bool) -> Drawing:
    """The class's hands as full dots, and those dealt on the screen as rings."""
    key, groups = say("● the class's hands    ○ dealt on the screen"), trial.groups
    if isinstance(groups, range):
        ticks = tuple((each, str(each)) for each in groups if len(groups) <= 15 or each % 5 == 0 or each == groups[0])
        axis = _Axis(groups.start - 1, groups.stop, ticks, trial.counted)
        step = min(0.075, 0.8 / max(1, *(ours + shown for ours, shown in zip(by_class, on_screen, strict=True))))
        dots = [
            _dot(number, 0.05 + level * step, 7, hollow=level >= ours)
            for number, ours, shown in zip(groups, by_class, on_screen, strict=True)
            for level in range(ours + shown)
        ]
        labels = [_label(groups.stop, 0.88, key, "muted", "right")]
    else:
        axis, dots = _Axis(0, 100, (), key), list(_in_bands(by_class, on_screen))
        labels = [
            _label(0, 0.88 - index / len(groups), f"{group}: {say.number(count)}", "ink", "left")
            for index, (group, count) in enumerate(zip(groups, by_class, strict=True))
        ]
    words = trial.read(say, by_class).text or say("The class has dealt no hands yet.")
    return _drawing(say, axis, dots, labels, words, large)


def scores_chart(say: Translator, scores: Sequence[float], bots: Mapping[str, int], *, large: bool) -> Drawing:
    """The class's results on one deal, beside the bots'."""
    axis = _Axis(-2, 96, tuple((cards, str(cards)) for cards in range(0, 91, 10)), say("Cards left: fewer is better"))
    words = [f"{name}: {cards}" for name, cards in bots.items()]
    labels = [
        _marker(axis, cards, 0.88 - 0.14 * level, words[level], "rise") for level, cards in enumerate(bots.values())
    ]
    results = say("The class: {result}", result=say.listing(sorted(map(int, scores)))) if scores else ""
    description = ". ".join(filter(None, [results, *words])) or say("No game has ended yet.")
    return _drawing(say, axis, _piled(scores, 1, 0.5), labels, description, large)


def _in_bands(tally: Tally, rings: Tally) -> Iterator[Row]:
    """A band of dots for each group, growing to the right. Past a thousand deals, a dot stands for several."""
    total, band = sum(tally), 1 / len(tally)
    shapes = ((1, 32, 11), (2, 50, 7), (5, 80, 3))
    rows, columns, size = next((each for each in shapes if total + sum(rings) <= each[0] * each[1]), (10, 106, 2))
    for index, count in enumerate(tally):
        dots = round(count * min(1, _MOST_DOTS / max(total, 1)))
        for dot in range(dots + rings[index]):
            column, row = divmod(dot, rows)
            y = 0.88 - index * band - (row + 0.5) * min(0.14, (band - 0.15) / rows)
            yield _dot((column + 0.5) * 100 / columns, y, size, hollow=dot >= dots)


def _piled(values: Iterable[float], width: float, top: float) -> list[Row]:
    return [_dot(x, 0.055 + level * min(0.095, top / count), 8.5) for x, level, count in stacked(values, width)]


def _dot(x: float, y: float, size: float, *, hollow: bool = False) -> Row:
    """`size` is the diameter, in percent of the chart's height; a narrow chart has smaller dots."""
    return {"x": round(x, 3), "y": round(y, 3), "size": size, "hollow": hollow}


def _label(x: float, y: float, text: str, paint: str, align: str, *, marks: bool = False) -> Row:
    return {"x": x, "y": y, "text": text, "paint": colour(paint), "align": align, "marks": marks}


def _marker(axis: _Axis, x: float, y: float, text: str, paint: str) -> Row:
    """A line up from the axis, with words that stay inside the chart."""
    return _label(x, y, text, paint, "left" if x < axis.high / 2 else "right", marks=True)


def _drawing(say: Translator, axis: _Axis, dots: list[Row], labels: list[Row], words: str, large: bool) -> Drawing:
    return Drawing(for_screen(say, _design(axis), large=large), {"dots": dots, "labels": labels}, words)


@lru_cache(maxsize=64)
def _design(axis: _Axis) -> Spec:
    import altair as alt

    words = json.dumps({f"{place:g}": word for place, word in axis.ticks}, ensure_ascii=False)
    shown = alt.Axis(
        values=[place for place, _ in axis.ticks],
        labelExpr=f"{words}[datum.value]",
        title=axis.title or None,
        grid=False,
        domain=bool(axis.ticks),
        labelOverlap="greedy",
        labelSeparation=4,
    )
    x = alt.X("x:Q", scale=alt.Scale(domain=[axis.low, axis.high], nice=False, zero=False), axis=shown)
    y = alt.Y("y:Q", scale=alt.Scale(domain=[0, 1]), axis=None)
    dots, labels = (alt.Chart(alt.NamedData(name=name)).encode(x, y) for name in ("dots", "labels"))
    paint = alt.Color("paint:N", scale=None)
    text: dict[str, Any] = {"align": alt.expr("datum.align"), "baseline": "bottom", "dy": -4, "fontWeight": 600}
    return styled(
        alt.layer(
            labels.mark_rule(strokeWidth=2, strokeDash=[7, 6])
            .encode(paint, y2=alt.datum(0))
            .transform_filter("datum.marks"),
            dots.mark_point(
                size=alt.expr("pow(datum.size * min(max(height, 160), width / 2.6) / 100, 2)"),
                fill=alt.expr(f"datum.hollow ? 'transparent' : '{colour(CLASS)}'"),
                stroke=alt.expr(f"datum.hollow ? '{colour('muted')}' : null"),
                opacity=1,
            ),
            # A halo keeps a label readable over the marks.
            labels.mark_text(stroke=colour("bg"), strokeWidth=5, strokeJoin="round", **text).encode(text="text:N"),
            labels.mark_text(**text).encode(paint, text="text:N"),
        )
    )
