"""Altair charts: data in, chart out."""

from thegame.charts.drawing import Drawing
from thegame.charts.notebook import chances_chart, paths_chart, ranges_chart, review_chart
from thegame.charts.rows import review_rows, turn_rows
from thegame.charts.situation import Situation

__all__ = [
    "Drawing",
    "Situation",
    "chances_chart",
    "paths_chart",
    "ranges_chart",
    "review_chart",
    "review_rows",
    "turn_rows",
]
