"""The first release's demos were classes, and its classroom's pages had `parts`. Each stands for today's notebook."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Final

import marimo as mo
import traitlets

from thegame.classroom.demo import Demo
from thegame.engine.errors import phrase
from thegame.language import Translator
from thegame.ui.kit.classroom import class_page
from thegame.ui.launching import APP_FOLDER
from thegame.ui.pages.classroom.lesson import about
from thegame.ui.pages.classroom.shelf import Reading, Shelf
from thegame.ui.released.pages import _Notebook
from thegame.ui.routes import demo_notebooks
from thegame.ui.visit import Visit
from thegame.ui.widget import Widget

_SHIPPED: Final = APP_FOLDER / "notebooks"

# What those notebooks say under their demos, so that the catalogue keeps its Russian.
_PROSE: Final = (
    phrase(
        "Two cards exactly 10 apart make a **backward trick**: play 14 and then 4 on a rising pile, and it moves "
        "back. Players hope for such a pair in every hand."
    ),
    phrase(
        "Counting the hands that hold a pair is hard, because pairs overlap. Counting those that hold **none** is "
        "easier. Move the slider: with how many cards does a pair become more likely than not?"
    ),
    phrase(
        "A player often keeps a pile open for a card that is still in the deck, and pays for that on the other piles."
        " Whether it is worth it depends on a chance."
    ),
    phrase(
        "Cards are not dice: each miss makes the next draw a little more promising. Set one useful card and the bars "
        "climb in a straight line. Why do they bend with more?"
    ),
    phrase(
        "Every jump closes a pile to the cards that it passes. Nobody may show their hand, so you can only work out "
        "how likely it is that a partner was about to play one of them."
    ),
    phrase(
        "The number of such cards in their hands follows the **hypergeometric distribution**. Add players, or let the"
        " game go on, and watch the bar at zero shrink."
    ),
    phrase(
        "A game opens best with a card near one end of the deck. How near that is changes from hand to hand, so the "
        "answer is a whole **distribution**."
    ),
    phrase(
        "The mean and the median both sum it up, and they disagree when it has a long tail. Take cards out of the "
        "hand: which of the two moves faster?"
    ),
    phrase(
        "Partners may not name their cards, but they may ask you to keep off a pile. A request is **evidence**, and "
        "its strength depends on what else would make them ask."
    ),
    phrase(
        "Bayes' rule needs no formula if you count deals: set aside those that do not match what you heard, and look "
        "at the rest. Give your partner more reasons to ask, and see what a request is worth then."
    ),
    phrase(
        "A simulation is a sample, and every sample misses. Here the truth is known from demo 1, so we can watch by "
        "how much. Each line in the chart is one sample with its **95% interval**."
    ),
    phrase(
        "The last step races two strategies, where nobody knows the truth. Make the sample larger until the race has "
        "a winner, then see how many deals a smaller extra jump needs."
    ),
)


class _Asked:
    """A demo at some settings, as `Pairs(hand=7)` made it."""

    NUMBER: int

    def __init__(self, **settings: int) -> None:
        self.settings = settings
        vars(self).update(settings)

    @property
    def answer(self) -> Any:
        return self.read("en").questions[0].answer

    def question(self, say: Translator) -> str:
        return self.read(say.language).questions[0].text

    def derivation(self, say: Translator) -> Any:
        return self.read(say.language).derivation.lines

    def decision(self, say: Translator) -> Any:
        return self.read(say.language).decision

    def read(self, language: str) -> Demo:
        return Shelf(_SHIPPED, language).read(self.NUMBER, self.settings)


Pairs, Waiting, Partners, OpeningJump, PartnersRequest, Trust = (
    type("Demo", (_Asked,), {"NUMBER": number}) for number in range(1, 7)
)


class _Settings(Widget):
    """Passes the notebook's sliders on by way of the browser, because only a change made there reruns cells."""

    _esm = """export default { render({ model }) {
      const echo = (settings) => { model.set("settings", settings); model.save_changes(); };
      model.on("msg:custom", echo);
      return () => model.off("msg:custom", echo);
    } };"""

    settings = traitlets.Dict().tag(sync=True)


class Presenter:
    """The whole demo is drawn as its `heading`."""

    def __init__(self, visit: Visit, kind: type[_Asked]) -> None:
        if isinstance(visit, Reading):
            shelf = Shelf(_SHIPPED, visit.language)
            visit.take(shelf.cover(kind.NUMBER) if visit.only_cover else shelf.read(kind.NUMBER, visit.params))
        self._language = visit.language
        name = demo_notebooks(_SHIPPED)[kind.NUMBER].stem
        self._notebook = _Notebook(name, replace(visit, params={**visit.params, "own-prose": ""}, editing=False))
        self._lesson = self._notebook.names["lesson"]
        self.heading = self._notebook.layout()
        self.stage = self.chart = self.remote = mo.Html("<span></span>")
        self.sliders = _Settings(settings=self._settings)
        self._lesson.on_move = lambda: self.sliders.send(self._settings)

    def ask(self, demo: _Asked) -> None:
        """The sliders need no help. This is for a copy that sets something otherwise."""
        if not demo.settings.items() <= self.sliders.settings.items():
            self._lesson.present(demo.read(self._language))

    @property
    def _settings(self) -> dict[str, int]:
        return {name: slider.value for name, slider in self._lesson._sliders.items()}


def prose(visit: Visit, markdown: str) -> mo.Html | None:
    return None if visit.projector else about(visit, markdown)


@dataclass
class _Parts:
    name: str
    visit: Visit

    def __post_init__(self) -> None:
        self.parts = [class_page(self.visit, self.name)]


Home, Pupil, Voting, Contest = (partial(_Parts, name) for name in ("home", "pupil", "vote", "deal"))
print_preview: Callable[[Visit], mo.Html] = partial(class_page, name="printout")
