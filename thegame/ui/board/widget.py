"""The anywidget that carries frames to the browser and events back."""

from pathlib import Path
from typing import Final

import traitlets

from thegame.language import Translator
from thegame.ui.board.frame import frame
from thegame.ui.board.scene import Scene
from thegame.ui.browser import BROWSER_JS, Browser
from thegame.ui.widget import bundle

_STATIC: Final = Path(__file__).with_name("static")
_SCRIPTS: Final = ("dom", "blocks", "advice", "tiles", "card_grid", "table", "keys", "drag", "board")
_STYLES: Final = ("board", "blocks", "tiles", "card_grid", "cards", "table", "narrow", "advice", "entering", "fire")


class Board(Browser):
    """A card table with room for blocks around it. Build it once, and `show` each new scene."""

    scripts = BROWSER_JS + bundle(*(_STATIC / f"{name}.js" for name in _SCRIPTS))
    styles = bundle(*(_STATIC / f"{name}.css" for name in _STYLES))
    _esm, _css = scripts + "export default { render };", styles

    frame = traitlets.Dict().tag(sync=True)
    changes = traitlets.Int().tag(sync=True)
    echo = traitlets.Int().tag(sync=True)
    """The browser sets this to `changes` once it has drawn them."""

    def show(self, say: Translator, scene: Scene) -> None:
        """Draw a scene. Any thread may call this."""
        self.frame = frame(say, scene)
