"""Where the board and its charts go on the page."""

from typing import Final

import marimo as mo
from markupsafe import Markup

from thegame.language import Translator
from thegame.ui.board import Board
from thegame.ui.learn.store import Store
from thegame.ui.tracker import Tracker

_LAYOUT: Final = Markup("""
<style>
.tg-play {{ display: grid; grid-template-columns: minmax(0, 1fr) clamp(280px, 27%, 360px); align-items: start;
  gap: 8px 14px; box-sizing: border-box; width: 100%; max-width: 1366px; margin: 0 auto;
  padding: 8px clamp(4px, 1.2vw, 16px); }}
.tg-play > .whole {{ grid-column: 1 / -1; }}
@media (max-width: 1180px) {{ .tg-play {{ grid-template-columns: minmax(0, 1fr); }} }}
</style>
<div class="tg-play">
  <h1 class="tg-unseen">{title}</h1>
  <div class="whole">{board}</div>
  <div class="tg-charts">{ranges}</div>
  <div>{chances}</div>
</div>{store}""")


def layout(say: Translator, board: Board, tracker: Tracker, store: Store) -> mo.Html:
    """The table with the coach beside it; under them the pile ranges and the chances."""
    widgets = {"board": board, "ranges": tracker.ranges, "chances": tracker.chances, "store": store}
    parts = {name: Markup(mo.as_html(widget).text) for name, widget in widgets.items()}
    return mo.Html(str(_LAYOUT.format(title=say("Play"), **parts)))
