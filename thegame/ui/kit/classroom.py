"""What the classroom's notebooks import. Every name here is public, and listed in docs/api.md."""

from collections.abc import Iterable
from typing import Any

import marimo as mo

from thegame.engine import positions
from thegame.engine.game import Game
from thegame.engine.rules import Rules
from thegame.engine.view import View
from thegame.ui.classroom.content.demo import Decision, Derivation, Picture, Question, Scale, Sheet
from thegame.ui.classroom.content.experiment import CardRow, Experiment, NumberWriter
from thegame.ui.classroom.content.forecasts import forecast_picture
from thegame.ui.classroom.home import Home, Printing
from thegame.ui.classroom.lesson import Lesson, section
from thegame.ui.classroom.odds_page import Mathematics, OddsPage
from thegame.ui.classroom.one_deal import OneDeal
from thegame.ui.classroom.page import ClassPage
from thegame.ui.classroom.pupil import Pupil
from thegame.ui.classroom.replaying import Replaying
from thegame.ui.classroom.teams import Teams
from thegame.ui.classroom.voting import Voting
from thegame.ui.loop import PageElement
from thegame.ui.visit import Visit

__all__ = [
    "CardRow",
    "Decision",
    "Derivation",
    "Experiment",
    "Lesson",
    "NumberWriter",
    "Picture",
    "Question",
    "Scale",
    "Sheet",
    "class_page",
    "forecast_picture",
    "live_odds",
    "position",
    "replay",
    "section",
]

_PAGES: dict[str, type[ClassPage[Any]]] = {
    "home": Home,
    "pupil": Pupil,
    "printout": Printing,
    "vote": Voting,
    "deal": OneDeal,
    "teams": Teams,
}


def class_page(visit: Visit, name: str) -> mo.Html:
    """The `home`, a `pupil`'s page, a `printout`, the `vote` on each turn, one `deal` for all, or `teams`."""
    return PageElement(_PAGES[name].at(visit))


def live_odds(visit: Visit, *mathematics: Any) -> mo.Html:
    """The screen of Live odds, from the functions and pictures of `live_odds.py` in the order of that notebook."""
    return PageElement(OddsPage.at(visit, Mathematics(*mathematics)))


def position(*, tops: Iterable[int], hand: Iterable[int], players: int = 1, **facts: Any) -> View:
    """What the mover sees, checked against the rules. It needs `unseen` or `gone` cards, and takes `requests`."""
    return positions.position(Rules(players), tops=tops, hand=hand, **facts).view


def replay(visit: Visit, game: Game) -> mo.Html:
    """A card table that shows a game card by card, from its mover's seat."""
    return PageElement(Replaying(visit, game))
