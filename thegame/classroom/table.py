"""The class at one table: voting on each turn of a solo game, or all playing the same deal."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Final

from thegame.bots import load_bot, play_out
from thegame.classroom.tasks import ChooseTurn, PlayDeal
from thegame.coach import Advice, Option, advise
from thegame.engine.deals import shuffled
from thegame.engine.errors import phrase
from thegame.engine.game import Game
from thegame.engine.rules import Rules, Turn
from thegame.engine.view import View

RIVALS: Final = {"greedy": phrase("Greedy bot"), "planner": phrase("Planner bot"), "expert": phrase("Expert bot")}
MOST_CHOICES: Final = 4

# The hand offers a backward trick at once, and the next two cards prepare one on a falling pile.
_OPENING: Final = (4, 14, 33, 45, 58, 64, 71, 80, 97, 87)


def prepared_game() -> Game:
    """A solo game whose first turns give a class something to discuss."""
    return Game.deal(Rules(players=1), deck=[*_OPENING, *(card for card in shuffled(0) if card not in _OPENING)])


@dataclass(frozen=True)
class Ballot:
    """A few turns to vote on, with the advisor's verdict on each. Their order gives nothing away."""

    advice: Advice
    options: tuple[Option, ...]

    @property
    def task(self) -> ChooseTurn:
        return ChooseTurn(self.advice.view, tuple(option.turn for option in self.options))


def ballot(view: View) -> Ballot:
    """The advisor's best turn, the simple bots' tempting ones, and other leading turns to fill the list."""
    advice = advise(view)
    tempting = [advise(view, load_bot(name).plan(view)).tried for name in ("greedy", "planner")]
    distinct: dict[object, Option] = {}
    for option in (advice.best, *filter(None, tempting), *reversed(advice.options)):
        distinct.setdefault(_position_after(view, option.turn), option)
    return Ballot(advice, tuple(sorted(list(distinct.values())[:MOST_CHOICES], key=lambda option: option.turn)))


@lru_cache(maxsize=256)
def rival_score(name: str, task: PlayDeal) -> int:
    """The cards that a bot leaves on the class's deal. It sees no more of them than a pupil does."""
    return play_out(task.game, load_bot(name)).cards_left


def _position_after(view: View, turn: Turn) -> object:
    after = view.after(turn)
    return frozenset(after.tops[:2]), frozenset(after.tops[2:]), after.hand
