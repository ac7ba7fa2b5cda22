"""What the pictures under the hand are drawn from."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from thegame.engine.rules import Play, Turn
from thegame.engine.view import View
from thegame.language import Translator
from thegame.language.partners import seat_name
from thegame.odds.key_cards import gentlest_play


class Compared(NamedTuple):
    """A verdict's turns from `start`, by the names that its words give them: the player's, and perhaps a better one."""

    start: View
    turns: Mapping[str, Turn]


@dataclass(frozen=True)
class Situation:
    """No more than the table itself shows, so no picture can give away an answer that is still hidden."""

    view: View
    selected: int | None = None
    hinted: Turn = ()
    compared: Compared | None = None
    counted: bool = True
    """False if the Tracker is off or the played cards are forgotten. The view's unseen cards must then not show."""
    names: tuple[str, ...] = ()
    over: bool = False
    """Whether the game has ended. A view does not show that a partner is stuck."""

    @property
    def chosen(self) -> Play | None:
        """The selected card, on the pile where it skips the fewest."""
        mine = self.view.mover == self.view.seat and not self.view.outcome
        return gentlest_play(self.view, self.selected) if mine else None

    def name(self, say: Translator, seat: int) -> str:
        """What the table calls a seat."""
        return seat_name(say, seat, self.names)
