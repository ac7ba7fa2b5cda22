"""The card table that every page embeds: Python describes a `Scene`, and the browser reports an `Event`."""

import logging
from collections.abc import Callable, Mapping
from pathlib import Path
from threading import RLock
from typing import Any, Final, TypeAlias

import traitlets

from thegame.language import Translator
from thegame.ui.board.scene import Scene, frame
from thegame.ui.browser import BROWSER_JS, STATIC, Browser, bundle
from thegame.ui.drawing import Drawing
from thegame.ui.drawing.situation import Situation

__all__ = ["Board", "Scene"]

Painter: TypeAlias = Callable[[Situation, int], Drawing | None]
"""Draws a situation so many pixels wide, or gives None if it has nothing to show."""

_STATIC: Final = Path(__file__).with_name("static")
USUAL_WIDTH: Final = 930
_WIDTHS: Final = range(200, 4000)

log = logging.getLogger(__name__)


class Board(Browser):
    """A card table with room for blocks and pictures around it. Build it once, and `show` each new scene."""

    scripts = BROWSER_JS + bundle(
        *(_STATIC / f"{name}.js" for name in ("board", "blocks", "table")), STATIC / "chart.js"
    )
    styles = bundle(*(_STATIC / f"{name}.css" for name in ("board", "blocks", "table", "narrow", "extras")))
    _esm, _css = scripts + "export default { render };", styles

    frame = traitlets.Dict().tag(sync=True)
    # Apart, so that a move sends no design, and a word from the coach no rows.
    designs = traitlets.Dict().tag(sync=True)
    plots = traitlets.Dict().tag(sync=True)
    changes = traitlets.Int().tag(sync=True)
    echo = traitlets.Int().tag(sync=True)
    """The browser sets this to `changes` once it has drawn them."""

    def __init__(self, *given: Any, **traits: Any) -> None:
        self._showing = RLock()
        self._shown: tuple[Translator, Scene] | None = None
        self._painters: Mapping[str, Painter] = {}
        self._widths: dict[str, int] = {}
        self._painted: object = None
        self.pictures: dict[str, Drawing] = {}
        super().__init__(*given, **traits)

    def show(self, say: Translator, scene: Scene) -> None:
        """Draw a scene. Its pictures travel in the same message as its cards. Any thread may call this."""
        with self._showing, self.hold_sync():
            self._shown = say, scene
            if (wanted := (scene.situation, self._painters, self._widths)) != self._painted:
                self._painted = wanted
                self._paint(say, wanted[0])
            self.frame = frame(say, scene, self.pictures)

    @property
    def situation(self) -> Situation | None:
        return self._shown[1].situation if self._shown else None

    def draw_with(self, painters: Mapping[str, Painter]) -> None:
        """From now on, these draw the pictures under the hand, by name."""
        self._painters = painters
        self._show_again()

    def receive(self, message: dict[str, Any]) -> None:
        if "picture" not in message:
            super().receive(message)
        elif (name := str(message["picture"])) in self._painters and message.get("width") in _WIDTHS:
            self._widths = {**self._widths, name: int(message["width"])}
            self._show_again()

    def _show_again(self) -> None:
        with self._showing:
            if self._shown:
                self.show(*self._shown)

    def _paint(self, say: Translator, situation: Situation | None) -> None:
        self.pictures, plots = {}, {}
        for name, paint in self._painters.items():
            width = self._widths.get(name, USUAL_WIDTH)
            try:
                drawing = situation and paint(situation, width)
            except Exception:
                # The painters are a notebook's, which anybody may have edited. The game must go on.
                log.exception("The picture %s could not be drawn", name)
                drawing = Drawing({}, {}, "", say("This picture has an error. The server's log shows it."))
            if drawing:
                self.pictures[name] = drawing
            if drawing and drawing.spec:
                plots[name] = {"datasets": drawing.datasets, "description": drawing.description, "width": width}
        self.designs = self.designs | {name: self.pictures[name].spec for name in plots}
        self.plots = plots
