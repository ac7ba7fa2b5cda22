"""Charts in which each dot is one pupil's guess, one hand or one game."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import median
from typing import Final

from thegame.charts.classroom.sketch import Axis, Sketch
from thegame.charts.drawing import Drawing
from thegame.classroom.demo import Demo, Tally
from thegame.classroom.demos.jump import JUMPS, OpeningJump
from thegame.language import Translator

CLASS: Final = "mine"
SIMULATED: Final = "rise"
EXACT: Final = "ink"
WRONG: Final = "bad"

_HEIGHT: Final = Axis(0, 1, side="left")
_MOST_DOTS: Final = 1000


def stacked(values: Iterable[float], width: float) -> Iterator[tuple[float, int, int]]:
    """Each value's bin, its place in that bin, and how many share the bin."""
    for place, count in Counter(round(value / width) * width for value in values).items():
        yield from ((place, level, count) for level in range(count))


def guesses_chart(say: Translator, demo: Demo, guesses: Sequence[float], *, large: bool) -> Drawing:
    scale = demo.SCALE
    ticks = tuple((mark, f"{mark}{scale.unit}") for mark in range(0, scale.top + 1, 10))
    sketch = Sketch(Axis(-1, scale.top + 1, ticks, say("The class's guesses")), _HEIGHT, large)
    if not guesses:
        sketch.label(scale.top / 2, 0.45, say("Each guess will be a dot here"), "muted")
        return sketch.drawing(say("No guesses yet."))
    middle = median(guesses)
    words = say("Middle guess: {guess}", guess=scale.write(say, middle))
    _marker(sketch, middle * scale.factor, 0.88, words, "muted")
    _pile_up(sketch, stacked((guess * scale.factor for guess in guesses), 1 if scale.top < 100 else 2.5), top=0.8)
    return sketch.drawing(f"{say.plural('{n} guess', '{n} guesses', len(guesses))}. {words}")


def hands_chart(say: Translator, demo: Demo, by_class: Tally, on_screen: Tally, *, large: bool) -> Drawing:
    """The class's hands as full dots, and those dealt on the screen as rings."""
    key = say("● the class's hands    ○ dealt on the screen")
    if isinstance(demo, OpeningJump):
        ticks = tuple((jump, str(jump)) for jump in (1, *JUMPS[4::5]))
        sketch = Sketch(Axis(0, JUMPS.stop, ticks, say("Smallest jump")), _HEIGHT, large)
        step = min(0.075, 0.9 / max(1, *(ours + shown for ours, shown in zip(by_class, on_screen, strict=True))))
        for jump, ours, shown in zip(JUMPS, by_class, on_screen, strict=True):
            for level in range(ours + shown):
                sketch.dot(jump, 0.05 + level * step, CLASS if level < ours else "muted", 6, hollow=level >= ours)
        sketch.label(JUMPS.stop, 0.85, key, "muted", "right")
    else:
        sketch = Sketch(Axis(0, 100, ((0, ""),), key), _HEIGHT, large)
        sort_into_bands(say, sketch, demo.groups(say), by_class, [CLASS] * len(by_class), 100, rings=on_screen)
    return sketch.drawing(demo.read_tally(say, by_class).text or say("The class has dealt no hands yet."))


def sort_into_bands(
    say: Translator,
    sketch: Sketch,
    groups: Sequence[str],
    tally: Sequence[int],
    paints: Sequence[str],
    width: float,
    *,
    rings: Sequence[int] = (0, 0, 0),
) -> None:
    """A band of dots for each group, growing to the right. Past a thousand deals, a dot stands for several."""
    total, band = sum(tally), 1 / len(groups)
    rows, columns, size = next(
        (shape for shape in ((1, 32, 10), (2, 50, 6), (5, 80, 2.8)) if total + sum(rings) <= shape[0] * shape[1]),
        (10, 100, 1.8),
    )
    size *= (width / 100) ** 0.5
    for index, (group, count, paint) in enumerate(zip(groups, tally, paints, strict=True)):
        top = 1 - index * band - 0.12
        sketch.label(0, top, f"{group}: {say.number(count)}", "ink", "left")
        dots = round(count * min(1, _MOST_DOTS / max(total, 1)))
        for dot in range(dots + rings[index]):
            column, row = divmod(dot, rows)
            x, y = (column + 0.5) * width / columns, top - (row + 0.5) * min(0.12, (band - 0.14) / rows)
            sketch.dot(x, y, paint if dot < dots else "muted", size, hollow=dot >= dots)


def scores_chart(say: Translator, scores: Sequence[float], bots: Mapping[str, int], *, large: bool) -> Drawing:
    """The class's results on one deal, beside the bots'."""
    ticks = tuple((cards, str(cards)) for cards in range(0, 91, 10))
    sketch = Sketch(Axis(-2, 96, ticks, say("Cards left: fewer is better")), _HEIGHT, large)
    words = [f"{name}: {cards}" for name, cards in bots.items()]
    for level, (cards, text) in enumerate(zip(bots.values(), words, strict=True)):
        _marker(sketch, cards, 0.88 - 0.13 * level, text, SIMULATED)
    _pile_up(sketch, stacked(scores, 1), top=0.55)
    results = say("The class: {result}", result=say.listing(sorted(map(int, scores)))) if scores else ""
    return sketch.drawing(". ".join(filter(None, [results, *words])) or say("No game has ended yet."))


def _pile_up(sketch: Sketch, dots: Iterable[tuple[float, int, int]], top: float) -> None:
    for place, level, count in dots:
        sketch.dot(place, 0.055 + level * min(0.085, top / count), CLASS, 7.5)


def _marker(sketch: Sketch, x: float, y: float, text: str, paint: str) -> None:
    """A line up from the axis, with words that stay inside the chart."""
    sketch.rule((x, x), (0, y), paint, width=1.5, dashed=True)
    sketch.label(x, y, text, paint, "left" if x < sketch.x.high / 2 else "right")
