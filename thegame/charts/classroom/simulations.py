"""Each demo's main chart: the simulation, the class's guesses and hands beside it, and the formula laid over it."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log10
from typing import Final

import numpy as np
from numpy.typing import NDArray

from thegame.charts.classroom.dots import CLASS, EXACT, SIMULATED, WRONG, sort_into_bands, stacked
from thegame.charts.classroom.sketch import Axis, Sketch
from thegame.charts.drawing import Drawing
from thegame.classroom.demo import Demo, Tally
from thegame.classroom.demos import OpeningJump, Partners, PartnersRequest, Trust, Waiting
from thegame.classroom.demos.partners import MOST_PASSED
from thegame.classroom.demos.trust import CHANCE
from thegame.classroom.demos.waiting import MOST_DRAWS
from thegame.language import Translator
from thegame.odds import wilson
from thegame.odds.dealing import Counts
from thegame.odds.jumps import jump_at_least, jump_exactly

# Places along a chart that is 100 wide: the simulation comes first, then two columns on the same axis of chances.
_PLOT: Final = 70
_GUESSES: Final = 80
_HANDS: Final = 95

_LONG_JUMP: Final = 30
_INTERVALS: Final = 100


@dataclass(frozen=True)
class Evidence:
    """All that a chart may show. Until `revealed` it holds nothing that comes from the answer."""

    say: Translator
    outcomes: Counts
    guesses: Sequence[float]
    tally: Tally
    revealed: bool = False
    trapped: bool = False
    large: bool = False

    def share(self, deals: NDArray[np.bool_]) -> float:
        return float(np.sum(deals)) / max(1, len(self.outcomes))


def simulation_chart(demo: Demo, seen: Evidence) -> Drawing:
    """A demo that has no picture of its own gets the running share."""
    say = seen.say
    match demo:
        case Waiting():
            sketch = _by_draw(demo, seen)
        case Partners():
            sketch = _cards_held(demo, seen)
        case OpeningJump():
            sketch = _jumps(demo, seen)
        case PartnersRequest():
            sketch = _sorted_deals(demo, seen)
        case Trust():
            sketch = _intervals(demo, seen)
        case _:
            sketch = _running_share(demo, seen)
    simulated = demo.read_simulation(say, seen.outcomes).text
    words = [say("Simulation: {result}", result=simulated) if simulated else say("Nothing has been dealt yet")]
    return sketch.drawing(". ".join(words + [_answer(say, demo)] * seen.revealed))


def _running_share(demo: Demo, seen: Evidence) -> Sketch:
    say, decades = seen.say, round(log10(demo.MOST_DEALS))
    ticks = [(_PLOT * power / decades, say.number(10**power)) for power in range(decades)]
    sketch = _beside_the_class(demo, seen, ticks, say("Deals so far"))
    if dealt := len(seen.outcomes):
        counts = np.unique(np.geomspace(1, dealt, 200).round().astype(int))
        shares = np.cumsum(seen.outcomes > 0)[counts - 1] / counts
        points = list(zip(_PLOT * np.log10(counts) / decades, shares, strict=True))
        sketch.line(points, SIMULATED)
        sketch.dot(*points[-1], SIMULATED)
    _overlay(sketch, demo, seen, start=0, labels=_PLOT)
    return sketch


def _by_draw(demo: Waiting, seen: Evidence) -> Sketch:
    say = seen.say
    places = {draws: round((draws - 0.5) * _PLOT / MOST_DRAWS, 1) for draws in range(1, MOST_DRAWS + 1)}
    ticks = [(place, str(draws)) for draws, place in places.items()]
    sketch = _beside_the_class(demo, seen, ticks, say("A useful card came by this draw"))
    for draws, place in places.items():
        share = seen.share((seen.outcomes > 0) & (seen.outcomes <= draws))
        sketch.bar(
            (place - 2.3, place + 2.3), (0, share), SIMULATED, say.percent(share, 1), 1 if draws == demo.draws else 0.4
        )
        if seen.revealed:
            sketch.dot(place, float(demo.within(draws)), EXACT)
    if seen.trapped:
        added = ((place, draws * float(demo.within(1))) for draws, place in places.items())
        sketch.line(((place, chance) for place, chance in added if chance <= 1), WRONG, dashed=True)
    _overlay(sketch, demo, seen, start=places[demo.draws])
    return sketch


def _cards_held(demo: Partners, seen: Evidence) -> Sketch:
    say, any_held = seen.say, _PLOT - 4
    places = {held: 3 + 5.5 * held for held in range(MOST_PASSED + 1)}
    ticks = [*((place, str(held)) for held, place in places.items()), (any_held, "≥ 1")]
    sketch = _beside_the_class(demo, seen, ticks, say("How many of them your partners hold"))
    below = 0.0
    for held, place in places.items():
        share = seen.share(seen.outcomes == held)
        sketch.bar((place - 2.2, place + 2.2), (0, share), SIMULATED if held else "unseen", say.percent(share, 1))
        if held:
            # The same bars again, one on another: "at least one" is their sum.
            sketch.bar(
                (any_held - 2.2, any_held + 2.2), (below, below + share), SIMULATED, str(held), 0.6 + held % 2 * 0.4
            )
            below += share
        if seen.revealed and held <= demo.passed:
            sketch.dot(place, float(demo.exactly(held)), EXACT)
    _overlay(sketch, demo, seen, start=any_held - 3, labels=any_held - 4)
    return sketch


def _jumps(demo: OpeningJump, seen: Evidence) -> Sketch:
    say, top = seen.say, 0.4
    ticks = (*((jump, str(jump)) for jump in (1, *range(5, _LONG_JUMP, 5))), (_LONG_JUMP, f"{_LONG_JUMP}+"))
    sketch = Sketch(Axis(0.3, _LONG_JUMP + 0.7, ticks, say("Smallest jump")), _percents(say, top), seen.large)
    for jump in range(1, _LONG_JUMP + 1):
        share = seen.share(np.minimum(seen.outcomes, _LONG_JUMP) == jump)
        sketch.bar((jump - 0.42, jump + 0.42), (0, share), SIMULATED, say.percent(share, 1), 0.8)
        if seen.revealed:
            sketch.dot(jump, float((jump_exactly if jump < _LONG_JUMP else jump_at_least)(jump, demo.hand)), EXACT, 4)
    for place, level, count in stacked((min(guess, _LONG_JUMP) for guess in seen.guesses), 1):
        sketch.dot(place, top - 0.01 - level * min(0.02, 0.08 / count), CLASS, 4.5)
    if seen.guesses:
        sketch.label(_LONG_JUMP + 0.7, top - 0.03, "● " + say("Guesses"), CLASS, "right", below=True)
    if seen.revealed:
        median = float(demo.answer)
        sketch.rule((median, median), (0, 0.25), EXACT)
        sketch.label(median - 0.2, 0.25, say("Median: {jump}", jump=say.number(median)), EXACT, "left")
    if seen.trapped:
        mean = demo.trap(say).value
        sketch.rule((mean, mean), (0, 0.18), WRONG, dashed=True)
        sketch.label(mean - 0.2, 0.18, say("Mean: {jump}", jump=say.number(mean, 2)), WRONG, "left")
    return sketch


def _sorted_deals(demo: PartnersRequest, seen: Evidence) -> Sketch:
    say, tally = seen.say, demo.tally(seen.outcomes)
    sketch = _beside_the_class(demo, seen, [], say("Left: the deals, sorted. Right: 37 among the requests"))
    sketch.y = sketch.y._replace(side="right", grid=False)
    sort_into_bands(say, sketch, demo.groups(say), tally, (SIMULATED, "fall", "unseen"), _PLOT - 6)
    sketch.rule((_PLOT, _PLOT), (0, 1), "line", width=1)
    if (share := demo.read_tally(say, tally).value) is not None:
        sketch.rule((_PLOT, 100), (share, share), SIMULATED, width=3)
    _overlay(sketch, demo, seen, start=_PLOT, labels=_PLOT - 1)
    return sketch


def _intervals(demo: Trust, seen: Evidence) -> Sketch:
    say, truth = seen.say, float(CHANCE)
    ticks = ((_GUESSES, say("Guesses")), (_HANDS, say("Class")))
    title = say("The latest 100 samples; ○ marks a miss")
    sketch = Sketch(Axis(0, 100, ticks, title), _percents(say), seen.large)
    if seen.revealed:
        sketch.bar((0, 100), (truth - demo.answer, truth + demo.answer), "unseen", _answer(say, demo), 0.3)
        sketch.label(0, 0.88, _answer(say, demo), EXACT, "left")
    if seen.trapped:
        miss = demo.trap(say).value
        for edge in (truth - miss, truth + miss):
            sketch.rule((0, 100), (edge, edge), WRONG, dashed=True)
        sketch.label(0, 0, _wrong(say, demo), WRONG, "left")
    for index, hits in enumerate(seen.outcomes[-_INTERVALS:].tolist()):
        place, (low, high) = (index + 0.5) * _PLOT / _INTERVALS, demo.interval(hits)
        missed = not low <= truth <= high
        sketch.rule((place, place), (low, high), "fall" if missed else SIMULATED, width=2 if missed else 0.8)
        sketch.dot(place, hits / demo.sample, "fall" if missed else SIMULATED, 4.5 if missed else 2.4, hollow=missed)
    sketch.rule((0, 100), (truth, truth), EXACT)
    _guesses(sketch, [truth + sign * guess for guess in seen.guesses for sign in (1, -1)])
    if hands := sum(seen.tally):
        sketch.rule((_HANDS, _HANDS), wilson(seen.tally[0], hands), CLASS, width=3)
        sketch.dot(_HANDS, seen.tally[0] / hands, CLASS, 6)
    return sketch


def _beside_the_class(demo: Demo, seen: Evidence, ticks: Sequence[tuple[float, str]], title: str) -> Sketch:
    say = seen.say
    columns = ((_GUESSES, say("Guesses")), (_HANDS, say("Class")))
    sketch = Sketch(Axis(0, 100, (*ticks, *columns), title), _percents(say), seen.large)
    _guesses(sketch, seen.guesses)
    if (hands := demo.read_tally(say, seen.tally)).value is not None:
        sketch.bar((_HANDS - 3, _HANDS + 3), (0, hands.value), CLASS, hands.text, 0.75)
    return sketch


def _guesses(sketch: Sketch, guesses: Sequence[float]) -> None:
    for chance, level, count in stacked(guesses, 0.025):
        sketch.dot(_GUESSES + (level - (count - 1) / 2) * min(1.4, 14 / count), chance, CLASS, 4)


def _overlay(sketch: Sketch, demo: Demo, seen: Evidence, start: float, labels: float | None = None) -> None:
    """The answer and the usual mistake as lines across the columns, with labels that end at `labels`.

    Where bars leave no room beside the lines, the labels go in the top left corner.
    """
    if not seen.revealed:
        return
    answer, wrong = float(demo.answer), demo.trap(seen.say).value
    if seen.trapped:
        sketch.rule((start, 100), (wrong, wrong), WRONG, dashed=True)
    sketch.rule((start, 100), (answer, answer), EXACT)
    if labels is None:
        sketch.label(1, 1, _answer(seen.say, demo), EXACT, "left", below=True)
    else:
        sketch.label(labels, answer, _answer(seen.say, demo), EXACT, "right", below=answer > 0.12)
    if seen.trapped and labels is None:
        sketch.label(1, 0.87, _wrong(seen.say, demo), WRONG, "left", below=True)
    elif seen.trapped and labels is not None:
        height = wrong if answer > 0.12 else max(wrong, answer + 0.13)
        sketch.label(labels, height, _wrong(seen.say, demo), WRONG, "right", below=wrong > 0.9 and answer < 0.8)


def _answer(say: Translator, demo: Demo) -> str:
    value = demo.SCALE.write(say, float(demo.answer), 1)
    return say("Margin: ± {value}", value=value) if isinstance(demo, Trust) else say("Exact: {value}", value=value)


def _wrong(say: Translator, demo: Demo) -> str:
    return say("Usual mistake: {value}", value=demo.SCALE.write(say, demo.trap(say).value))


def _percents(say: Translator, top: float = 1) -> Axis:
    marks = (round(top * quarter / 4, 2) for quarter in range(5))
    return Axis(0, top, tuple((mark, say.percent(mark)) for mark in marks), side="left", grid=True)
