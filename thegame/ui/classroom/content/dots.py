"""Charts in which each dot is one pupil's guess, one hand or one game."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from statistics import median
from typing import Any, Final, NamedTuple

from thegame.charts.drawing import Drawing, Row, Spec, styled
from thegame.charts.palette import colour
from thegame.language import Translator
from thegame.ui.classroom.content.chart import CLASS, for_screen, stacked
from thegame.ui.classroom.content.demo import Scale
from thegame.ui.classroom.content.experiment import Experiment, Tally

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
    axis = _Axis(-scale.top / 50, scale.top * 1.02, ticks, say("The class's guesses"))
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
