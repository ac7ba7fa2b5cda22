"""The race of two strategies: the gap between them, and how its interval narrows with more deals."""

from typing import Final

from thegame.charts.classroom.dots import SIMULATED
from thegame.charts.classroom.sketch import Axis, Sketch
from thegame.charts.drawing import Drawing
from thegame.classroom.demos.trust import SAMPLES, Trust, race
from thegame.language import Translator

_WIDEST: Final = 15


def race_chart(say: Translator, demo: Trust, *, settled: bool, large: bool) -> Drawing:
    """Until the decision is settled it shows the bare gap, which is what misleads."""
    ticks = tuple((cards, say.number(abs(cards))) for cards in range(-_WIDEST, _WIDEST + 1, 5))
    title = say("← stopping leads · gap in cards · playing on leads →")
    rows = Axis(len(SAMPLES) - 0.4, -1.2, tuple(enumerate(map(say.number, SAMPLES))), say("Deals"), "left")
    sketch, runners = Sketch(Axis(-_WIDEST, _WIDEST, ticks, title), rows, large), race(demo.reach)
    sketch.rule((0, 0), (-0.5, len(SAMPLES)), "ink", width=1)
    if not settled:
        sketch.dot(runners.lead(demo.sample).mean, SAMPLES.index(demo.sample), SIMULATED, 7)
        return sketch.drawing(demo.decision(say).question)
    for row, deals in enumerate(SAMPLES):
        if deals == demo.sample:
            sketch.bar((-_WIDEST, _WIDEST), (row - 0.5, row + 0.5), "unseen", say.number(deals), 0.2)
        for shared, y, paint in ((True, row - 0.18, SIMULATED), (False, row + 0.18, "fall")):
            gap = runners.lead(deals, shared=shared)
            sketch.rule((gap.mean - gap.margin, gap.mean + gap.margin), (y, y), paint, width=2.5)
            sketch.dot(gap.mean, y, paint, 4.5, hollow=not shared)
    sketch.label(-0.5, -0.5, "● " + say("the same deals"), SIMULATED, "right")
    sketch.label(0.5, -0.5, "○ " + say("different deals"), "fall", "left")
    return sketch.drawing(demo.decision(say).why)
