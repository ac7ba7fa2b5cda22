"""What the classroom's notebooks import. Every name here is public, and listed in docs/api.md."""

from collections.abc import Iterable
from functools import partial
from typing import Any

import marimo as mo

from thegame.engine import positions
from thegame.engine.game import Game
from thegame.engine.rules import Rules
from thegame.engine.view import View
from thegame.store.rooms import server_rooms
from thegame.ui.classroom.activity import Activity
from thegame.ui.classroom.charts import forecast_picture
from thegame.ui.classroom.demo import Decision, Derivation, Picture, Question, Scale, Sheet
from thegame.ui.classroom.experiment import CardRow, Experiment, NumberWriter
from thegame.ui.classroom.folder import DemoFolder
from thegame.ui.classroom.games import OneDeal, Teams, Voting
from thegame.ui.classroom.home import Home
from thegame.ui.classroom.lesson import Lesson, section
from thegame.ui.classroom.live_odds import LiveOdds, Mathematics
from thegame.ui.classroom.page import TeacherPage
from thegame.ui.classroom.printouts import Printing
from thegame.ui.classroom.pupil import Pupil
from thegame.ui.classroom.replaying import Replaying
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


def class_page(visit: Visit, name: str) -> mo.Html:
    """The `home`, a `pupil`'s page, a `printout`, the `vote` on each turn, one `deal` for all, or `teams`."""
    rooms, demos = server_rooms(), DemoFolder.of(visit)
    if name == "pupil":
        return PageElement(Pupil(visit, rooms, demos))
    if name == "printout":
        return PageElement(Printing(visit, rooms, demos))
    activities: dict[str, type[Activity[Any]]] = {"home": Home, "vote": Voting, "deal": OneDeal, "teams": Teams}
    return PageElement(TeacherPage(visit, rooms, demos, activities[name]))


def live_odds(visit: Visit, *mathematics: Any) -> mo.Html:
    """The screen of Live odds, from the functions and pictures of `live_odds.py` in the order of that notebook."""
    activity = partial(LiveOdds, mathematics=Mathematics(*mathematics))
    return PageElement(TeacherPage(visit, server_rooms(), DemoFolder.of(visit), activity))


def position(*, tops: Iterable[int], hand: Iterable[int], players: int = 1, **facts: Any) -> View:
    """What the mover sees, checked against the rules. It needs `unseen` or `gone` cards, and takes `requests`."""
    return positions.position(Rules(players), tops=tops, hand=hand, **facts).view


def replay(visit: Visit, game: Game) -> mo.Html:
    """A card table that shows a game card by card, from its mover's seat."""
    return PageElement(Replaying(visit, game))
