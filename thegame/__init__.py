"""An unofficial tutor for The Game, the cooperative card game by Steffen Benndorf (NSV)."""

from typing import Any

from thegame.engine.errors import GameError, IllegalMove, ImpossiblePosition, UnreadableText
from thegame.engine.game import Game
from thegame.engine.rules import END_TURN, Outcome, Pile, Play, Request, Rules, Step, Strength, Turn
from thegame.engine.view import Pictured, View

__all__ = [
    "END_TURN",
    "Game",
    "GameError",
    "IllegalMove",
    "ImpossiblePosition",
    "Outcome",
    "Pile",
    "Play",
    "Request",
    "Rules",
    "Step",
    "Strength",
    "Turn",
    "UnreadableText",
    "View",
]


def _picture(subject: Any) -> str:
    # Drawing loads the coach and the charts, which a bare `import thegame` must not wait for.
    from thegame.export.html import picture

    return picture(subject)


Pictured.painter = _picture
