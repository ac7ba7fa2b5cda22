"""The first release's pages were objects with a `layout`. Each now stands for the package's notebook of that page."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import marimo as mo
import traitlets

from thegame.language import Translator
from thegame.ui import patches
from thegame.ui.embedding import shipped_page
from thegame.ui.visit import Visit
from thegame.ui.widget import Widget


class _Notebook(Widget):
    """A whole notebook's output. An old cell cannot await it or run again with it, so it redraws itself."""

    _esm = """export default { render({ model, el }) {
      const page = el.appendChild(document.createElement("marimo-mime-renderer"));
      page.dataset.mime = '"text/html"';
      const draw = () => (page.dataset.data = JSON.stringify(model.get("html")));
      model.on("change:html", draw);
      draw();
      return () => model.off("change:html", draw);
    } };"""

    html = traitlets.Unicode().tag(sync=True)

    def __init__(self, name: str, visit: Visit) -> None:
        super().__init__()
        self.app = shipped_page(name, visit)
        self.names = patches.run_now(self.app, {"visit": visit}, lambda html: self.set_trait("html", html))

    def layout(self) -> mo.Html:
        return mo.as_html(self)


@dataclass(frozen=True)
class Host:
    board: _Notebook

    @classmethod
    def at(cls, say: Translator, params: Mapping[str, str], link_to: Callable[..., str], *_: object) -> "Host":
        visit: Visit = getattr(link_to, "__self__", Visit())
        return cls(_Notebook("play", replace(visit, params={**visit.params, **params, "lang": say.language})))

    @property
    def table(self) -> Any:
        return self.board.names["table"]


def layout(say: Translator, board: _Notebook, *_: object) -> mo.Html:
    return board.layout()


class Tracker:
    """The notebook draws the charts itself."""

    def __init__(self, say: Translator) -> None:
        self.say = say


class Store:
    """The runtime keeps the progress itself, so nothing calls `add_review`."""

    add_review = None


def ReviewPage(visit: Visit) -> _Notebook:
    return _Notebook("review", visit)


def PositionPage(visit: Visit) -> _Notebook:
    return _Notebook("position", visit)


def LearnPage(visit: Visit) -> _Notebook:
    return _Notebook("learn", visit)
