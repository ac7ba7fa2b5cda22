"""What every bot can do."""

from abc import abstractmethod
from typing import Protocol

from thegame.engine.asking import requests_to_make
from thegame.engine.errors import GameError
from thegame.engine.rules import END_TURN, Request, Step, Turn
from thegame.engine.view import View


class BotFailure(GameError):
    """A bot that cannot be loaded, raises, or breaks the rules. `facts["view"]` is the position, if there is one."""


class Bot(Protocol):
    """A stateless player: the same view always gets the same answer. Subclass it and write `plan`."""

    name: str

    @abstractmethod
    def plan(self, view: View) -> Turn:
        """The rest of the mover's turn, in order; empty means stop. It is short of the minimum only if it loses."""

    def choose(self, view: View) -> Step:
        """The next card, or `END_TURN`."""
        turn = self.plan(view)
        return turn[0] if turn else END_TURN

    def ask(self, view: View) -> tuple[Request, ...]:
        """The requests that a waiting seat makes or withdraws now."""
        return requests_to_make(view)
