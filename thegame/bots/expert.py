"""The advisor as a player."""

from thegame.bots.bot import Bot
from thegame.engine.rules import Turn
from thegame.engine.view import View
from thegame.search import best_turn


class Expert(Bot):
    """Plays the turn that a quick hint would recommend."""

    name = "expert"

    def plan(self, view: View) -> Turn:
        return () if view.outcome else best_turn(view)
