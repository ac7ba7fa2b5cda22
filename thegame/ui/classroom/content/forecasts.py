"""Does our 70% come true 70% of the time? The chart of forecasts against outcomes, for Live odds and the demos."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Final, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from thegame.charts.drawing import Row, Spec, styled
from thegame.charts.palette import colour
from thegame.language import Translator
from thegame.ui.classroom.content.chart import CLASS
from thegame.ui.classroom.content.demo import Picture, ResultsSoFar

Forecasts: TypeAlias = Callable[[ResultsSoFar], tuple[ArrayLike, ArrayLike]]
"""Gives some chances from 0 to 1, and for each whether a gold card came."""

_GROUPS_FROM: Final = (0.4, 0.6)
"""A class asks few questions, so three groups are all that it can fill."""


def forecast_picture(
    say: Translator, guessed: Forecasts, exact: Forecasts | None = None, *, headline: str = ""
) -> Picture:
    """A pair of bars for the low, the middling and the high guesses. The `exact` chances get theirs to the right."""

    def rows(now: ResultsSoFar) -> dict[str, list[Row]]:
        return {
            "rows": list(_pairs(say, *exact(now), are_exact=True)) if exact else [],
            "guessed": list(_pairs(say, *guessed(now), are_exact=False)),
        }

    title = (
        say("Left: our rounds. Right: the computer's. Good guesses match their gold bar.")
        if exact
        else say("Similar guesses are put together. A good guess is as long as its gold bar.")
    )
    return Picture(_design(title, 2 if exact else 1), rows, chances=False, headline=headline)


def _pairs(say: Translator, chances: ArrayLike, outcomes: ArrayLike, *, are_exact: bool) -> Iterator[Row]:
    said, came = np.asarray(chances, dtype=float), np.asarray(outcomes, dtype=bool)
    groups = np.digitize(said, _GROUPS_FROM)
    for place, group in enumerate(np.unique(groups)):
        mean, asked, hits = (
            float(said[groups == group].mean()),
            int(np.sum(groups == group)),
            came[groups == group].sum(),
        )
        chance, share = say.percent(mean, 0), float(hits / asked)
        if are_exact:
            above = say("Rounds with a chance of about {chance}", chance=chance)
        else:
            above = say.plural(
                "We guessed {chance} in {n} question",
                "We guessed about {chance} in {n} questions",
                asked,
                chance=chance,
            )
        below = say(
            "Gold came in {hits} of {asked}: {share}",
            hits=say.number(hits),
            asked=say.number(asked),
            share=say.percent(share, 0),
        )
        yield {"side": int(are_exact), "place": place, "said": mean, "came": share, "above": above, "below": below}


@cache
def _design(title: str, sides: int) -> Spec:
    import altair as alt

    x = (
        alt.X("left:Q", title=title)
        .scale(domain=[0, sides], nice=False)
        .axis(labels=False, ticks=False, domain=False, grid=False)
    )
    y = alt.Y("top:Q", axis=None).scale(domain={"unionWith": [0, 2 if sides == 1 else 3]}, reverse=True, nice=False)
    layers = []
    for name, paint in (("guessed", CLASS), ("rows", "rise")):
        for share, words, fill, top in (("said", "above", colour(paint), 0), ("came", "below", "#ffbf00", 0.42)):
            bars = alt.Chart(alt.NamedData(name)).transform_calculate(
                left="datum.side",
                end=f"datum.side + 0.96 * datum.{share}",
                whole="datum.side + 0.96",
                top=f"datum.place + {top}",
                bottom=f"datum.place + {top + 0.42}",
                middle=f"datum.place + {top + 0.22}",
            )
            layers += [
                bars.mark_rect(color=colour("muted"), opacity=0.12).encode(x, y, x2="whole:Q", y2="bottom:Q"),
                bars.mark_rect(color=fill, opacity=0.42).encode(x, y, x2="end:Q", y2="bottom:Q"),
                bars.mark_text(align="left", dx=8).encode(x, alt.Y("middle:Q", axis=None), text=f"{words}:N"),
            ]
    return styled(alt.layer(*layers))
