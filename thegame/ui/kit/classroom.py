"""What the classroom's notebooks import. Every name here is public, and listed in docs/api.md."""

from collections.abc import Iterable
from typing import Any

import marimo as mo

from thegame.classroom.demo import Decision, Derivation, Picture, Question, Scale, Sheet
from thegame.classroom.experiment import CardRow, Experiment
from thegame.engine import positions
from thegame.engine.game import Game
from thegame.engine.rules import Rules
from thegame.engine.view import View
from thegame.ui.pages.classroom.contest import Contest
from thegame.ui.pages.classroom.home import Home
from thegame.ui.pages.classroom.lesson import Lesson
from thegame.ui.pages.classroom.page import ClassPage
from thegame.ui.pages.classroom.printing import Printing
from thegame.ui.pages.classroom.pupil import Pupil
from thegame.ui.pages.classroom.replaying import Replaying
from thegame.ui.pages.classroom.teams import Teams
from thegame.ui.pages.classroom.voting import Voting
from thegame.ui.runtime import Live
from thegame.ui.visit import Visit

__all__ = [
    "CardRow",
    "Decision",
    "Derivation",
    "Experiment",
    "Lesson",
    "Picture",
    "Question",
    "Scale",
    "Sheet",
    "class_page",
    "position",
    "replay",
]

_PAGES: dict[str, type[ClassPage[Any]]] = {
    "home": Home,
    "pupil": Pupil,
    "printout": Printing,
    "vote": Voting,
    "deal": Contest,
    "teams": Teams,
}


def class_page(visit: Visit, name: str) -> mo.Html:
    """The `home`, a `pupil`'s page, a `printout`, the `vote` on each turn, one `deal` for all, or `teams`."""
    return Live(_PAGES[name].at(visit))


def position(*, tops: Iterable[int], hand: Iterable[int], players: int = 1, **facts: Any) -> View:
    """What the mover sees, checked against the rules. It needs `unseen` or `gone` cards, and takes `requests`."""
    return positions.position(Rules(players), tops=tops, hand=hand, **facts).view


def replay(visit: Visit, game: Game) -> mo.Html:
    """A card table that shows a game card by card, from its mover's seat."""
    return Live(Replaying(visit, game))
