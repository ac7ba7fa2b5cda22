"""An unofficial tutor for The Game, the cooperative card game by Steffen Benndorf (NSV)."""

from thegame.engine.errors import GameError, IllegalMove, ImpossiblePosition, UnreadableText
from thegame.engine.game import Game
from thegame.engine.rules import END_TURN, Outcome, Pile, Play, Request, Rules, Step, Strength, Turn
from thegame.engine.view import View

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
