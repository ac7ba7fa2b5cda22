"""What notebooks import. Every name here is public, and listed in docs/api.md."""

from thegame.charts.palette import colour
from thegame.ui.kit.chart import Chart
from thegame.ui.kit.designs import design
from thegame.ui.kit.plurals import plural
from thegame.ui.visit import Visit, open_visit

__all__ = ["Chart", "Visit", "colour", "design", "open_visit", "plural"]
