"""The card table that every page embeds: Python describes a `Scene`, and the browser reports an `Event`."""

from thegame.ui.board import blocks
from thegame.ui.board.attempt import Attempt
from thegame.ui.board.scene import Scene
from thegame.ui.board.widget import Board
from thegame.ui.browser import Event

__all__ = ["Attempt", "Board", "Event", "Scene", "blocks"]
