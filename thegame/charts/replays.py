"""The same turns played out on shared shuffles: one cell for each, holding the cards left."""

from collections.abc import Sequence
from functools import cache
from typing import Final

from thegame.charts.drawing import Drawing, Row, Spec, styled
from thegame.charts.palette import colour
from thegame.language import Translator, translator

_PANEL: Final = 64


def replay_cells(say: Translator, names: Sequence[str], replays: Sequence[Sequence[int]]) -> Drawing:
    """A row of cells under each name. A column is one shuffle."""
    headings: list[Row] = []
    cells: list[Row] = []
    for index, (name, scores) in enumerate(zip(names, replays, strict=False)):
        text = say("{turn}: wins {wins} of {games}", turn=name, wins=scores.count(0), games=len(scores))
        headings.append({"y": index * _PANEL + 14, "text": text})
        cells += [
            {"x": column + 0.06, "x2": column + 0.94, "middle": column + 0.5, "won": not left}
            | {"y": index * _PANEL + 43, "text": str(left or "✓")}
            for column, left in enumerate(scores)
        ]
    spec = _spec(say.language, len(headings), len(replays[0]))
    return Drawing(spec, {"headings": headings, "cells": cells}, " ".join(f"{row['text']}." for row in headings))


@cache
def _spec(language: str, panels: int, shuffles: int) -> Spec:
    import altair as alt

    say = translator(language)
    y = alt.Y("y:Q", scale=alt.Scale(domain=[panels * _PANEL, 0], nice=False), axis=None)
    title = say("One shuffle a column: ✓ won, or the cards left")
    axis = alt.Axis(title=title, labels=False, ticks=False, domain=False, grid=False)
    x = alt.X("x:Q", scale=alt.Scale(domain=[0, shuffles], nice=False), axis=axis)
    headings, cells = (alt.Chart(alt.NamedData(name)).encode(y) for name in ("headings", "cells"))

    def by_result(won: str, lost: str) -> "alt.ExprRef":
        return alt.ExprRef(f"datum.won ? '{colour(won)}' : '{colour(lost)}'")

    layers = (
        headings.mark_text(align="left", fontWeight="bold", fontSize=14).encode(x=alt.value(0), text="text:N"),
        cells.mark_rule(strokeWidth=30, color=by_result("good", "raised")).encode(x, x2="x2:Q"),
        cells.mark_text(color=by_result("surface", "ink"), fontWeight="bold").encode(x="middle:Q", text="text:N"),
    )
    return styled(alt.layer(*layers).properties(width="container", height=panels * _PANEL), font_size=13)
