"""The bar at the top of the page."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Final

from traitlets import Dict

from thegame.ui.browser import BROWSER_JS, Browser
from thegame.ui.widget import SHARED_CSS, VARIABLES_CSS, bundle

_HERE: Final = Path(__file__).parent
_PAGE_CSS: Final = VARIABLES_CSS + SHARED_CSS + bundle(_HERE / "page.css")
_PROJECTOR_CSS: Final = ":root{--tg-bar:0px}.tg-bar,.tg-credit{display:none}"


class Bar(Browser):
    """`bar` is what to draw. It lasts as long as the visit, and runs the `clean_ups` at its end."""

    _esm = BROWSER_JS + bundle(_HERE / "bar.js")
    _css = bundle(_HERE / "bar.css")

    bar = Dict().tag(sync=True)

    def __init__(self, bar: dict[str, Any]) -> None:
        self.clean_ups: list[Callable[[], object]] = []
        super().__init__(bar=bar)

    def close(self) -> None:
        super().close()
        while self.clean_ups:
            self.clean_ups.pop()()


def page_styles(projector: bool) -> str:
    """The whole page's styles. marimo copies a sheet with this title into its own controls."""
    return f'<style title="marimo-custom">{_PAGE_CSS}{_PROJECTOR_CSS if projector else ""}</style>'
