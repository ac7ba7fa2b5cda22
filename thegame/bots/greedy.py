"""The beginner's habit, and the baseline for all others."""

from thegame.bots.bot import Bot
from thegame.engine.rules import Play, Request, Turn
from thegame.engine.view import View


class Greedy(Bot):
    """The smallest jump, the minimum number of cards, and no talk. It covers fire that is due before all else."""

    name = "greedy"

    def plan(self, view: View) -> Turn:
        turn: list[Play] = []
        while legal := [play for play in view.legal if play.pile in view.due] or (view.owed and view.legal):
            turn.append(min(legal, key=lambda play: play.pile.jump(view.tops[play.pile], play.card)))
            view = view.play(turn[-1])
        return tuple(turn)

    def ask(self, view: View) -> tuple[Request, ...]:
        return ()
