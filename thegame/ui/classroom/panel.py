"""A strip of a classroom page: Python writes its HTML, and hears of its buttons, forms and clock."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Final, NamedTuple

import marimo as mo
from traitlets import Dict, Int, List, Unicode

from thegame.charts.drawing import Drawing
from thegame.classroom.printouts import FORMULAS_CSS
from thegame.language.markup import tag
from thegame.ui.board import Board
from thegame.ui.chart import ChartView
from thegame.ui.visit import Visit
from thegame.ui.widget import Widget, bundle

STATIC: Final = Path(__file__).with_name("static")
FRAME_CSS: Final = bundle(STATIC / "frame.css")

_MOST_FIELDS: Final = 8


class Press(NamedTuple):
    """A button and its value, or a form and its fields."""

    action: str
    value: str = ""
    fields: tuple[str, ...] = ()

    @classmethod
    def read(cls, message: Mapping[str, object]) -> "Press":
        """Whatever is of the wrong kind counts as empty."""

        def text(part: object) -> str:
            return part if isinstance(part, str) else ""

        fields = message.get("fields")
        listed = fields[:_MOST_FIELDS] if isinstance(fields, list) else []
        return cls(text(message.get("action")), text(message.get("value")), tuple(map(text, listed)))


class Panel(Widget):
    """`recall` names stored texts, as `session:KEY` or `local:KEY`.

    They come back at the start as the fields of a `recall`, whose value is the page's address. `keep` writes them.
    While `tick` is not 0, a `tick` comes that many milliseconds after the last one was handled.
    """

    _esm = bundle(
        *(STATIC.parents[1] / f"browser/{name}.js" for name in ("storage", "browser")),
        STATIC / "morph.js",
        STATIC / "panel.js",
    )
    _css = FRAME_CSS + FORMULAS_CSS + bundle(*(STATIC / f"{part}.css" for part in ("controls", "stage", "home")))

    html = Unicode().tag(sync=True)
    offline = Unicode().tag(sync=True)
    tick = Int().tag(sync=True)
    ticks_heard = Int().tag(sync=True)
    recall = List(Unicode()).tag(sync=True)
    keep = Dict().tag(sync=True)

    def __init__(self, visit: Visit, on_press: Callable[[Press], None], recall: Sequence[str] = ()) -> None:
        offline = visit.say("The connection is lost. If it does not come back, reload the page.")
        super().__init__(recall=list(recall), offline=offline)
        self._visit, self._on_press = visit, on_press

    def show(self, css: str, *children: object, **attributes: object) -> None:
        self.html = str(tag(f"div.{strip_class(self._visit)}.{css}", *children, **attributes))

    def download(self, name: str, text: str) -> None:
        self.send({"name": name, "text": text})

    def receive(self, message: dict[str, Any]) -> None:
        press = Press.read(message)
        with self.hold_sync():
            self.ticks_heard += press.action == "tick"
            self._on_press(press)


class Chart(ChartView):
    """A chart as wide as the panels around it, which keeps its place while it is redrawn."""

    def __init__(self, visit: Visit, drawing: Drawing | None = None) -> None:
        self._css = bundle(STATIC / "chart.css", *[STATIC / "chart-large.css"] * visit.projector)
        super().__init__(drawing)


def strip_class(visit: Visit) -> str:
    return "strip.large" if visit.projector else "strip"


def framed(visit: Visit, board: Board) -> mo.Html:
    """A card table, lined up with the strips."""
    size = "max-width:1422px;padding:0 22px;zoom:calc(0.9 * var(--tg-zoom))" if visit.projector else "padding-block:6px"
    return mo.Html(f'<div class="tg-page" style="{size}">{mo.as_html(board)}</div>')


def prose(visit: Visit, markdown: str) -> mo.Html | None:
    """Reading matter under a demo. A projector has no room for it."""
    return (
        None
        if visit.projector
        else mo.Html(f'<div class="tg-page"><div class="tg-prose">{mo.md(markdown).text}</div></div>')
    )
