"""The part of the Learn page that is not the card table: lists, the strategy card, a chart, and the address."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Final

import traitlets

from thegame.ui.board import Event
from thegame.ui.chart import CHART_JS, ChartView
from thegame.ui.widget import bundle

_STATIC: Final = Path(__file__).with_name("static")


class Desk(ChartView):
    """Shows `html`, with its chart in the element marked `data-chart`. Clicks and files come back as events.

    `place` holds the address's parameters, and a `key` whose change makes a step for Back.
    """

    _esm = bundle(CHART_JS, _STATIC.parents[1] / "browser/browser.js", _STATIC / "desk.js")
    _css = bundle(_STATIC / "desk.css", _STATIC / "card.css")

    html = traitlets.Unicode().tag(sync=True)
    place = traitlets.Dict().tag(sync=True)

    def __init__(self, on_event: Callable[[Event], object]) -> None:
        super().__init__()
        self._on_event = on_event

    def receive(self, message: dict[str, Any]) -> None:
        self._on_event(Event.read(message))
