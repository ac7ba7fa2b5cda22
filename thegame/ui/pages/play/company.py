"""The chance for this table, beside the one for best play."""

from dataclasses import dataclass

from thegame.coach import Advice
from thegame.coach.company import table_chance, weakness
from thegame.engine.rules import Turn
from thegame.engine.view import View
from thegame.language import Translator
from thegame.search.estimates import Method, Progress
from thegame.table import Table
from thegame.ui.runtime import Question


@dataclass(frozen=True)
class Level(Question):
    """How weakly has this person played so far?"""

    turns: tuple[tuple[View, Turn], ...]

    @classmethod
    def of(cls, table: Table, seat: int) -> "Level":
        # Only this seat's turns, since other people's would tell of their hands.
        own = (turn for turn in table.turns if turn.seat == seat and turn.end)
        return cls(tuple((turn.before, turn.plays) for turn in own))

    def work(self, progress: Progress | None = None) -> float:
        return weakness(self.turns)


def table_outlook(say: Translator, table: Table, advice: Advice, level: float | None) -> str:
    """Nothing in an exact ending, where a formula has nothing to add to what the hint shows how to play."""
    if level is None or advice.method == Method.EXACT:
        return ""
    chance = table_chance(advice.view, advice.best.win_chance, table.record.bots, level)
    words = say.percent(min(max(chance, 1e-4), 1 - 1e-4))
    words = f"≈{words}" if words[0].isdigit() else words
    if not Level.of(table, advice.view.seat).turns:
        return say("That is with best play. At this table, for a fairly new player: {chance}.", chance=words)
    return say("That is with best play. At this table, going by your turns so far: {chance}.", chance=words)
