"""What a teacher can put to a room. A task holds no words, so that each pupil reads it in their own language."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

from thegame.classroom.demo import Demo
from thegame.engine.game import Game
from thegame.engine.rules import Rules, Turn
from thegame.engine.view import View


@dataclass(frozen=True)
class Guess:
    """Guess a demo's answer."""

    demo: Demo


@dataclass(frozen=True)
class DealHand:
    """Make one deal of a demo."""

    demo: Demo


@dataclass(frozen=True)
class Decide:
    """Vote on a demo's decision."""

    demo: Demo


@dataclass(frozen=True)
class ChooseTurn:
    """Vote on the class's next turn."""

    view: View
    turns: tuple[Turn, ...]


@dataclass(frozen=True)
class PlayDeal:
    """Play a solo game, on the same deal as everybody else."""

    seed: int

    @property
    def game(self) -> Game:
        return Game.deal(Rules(players=1), self.seed)


Task: TypeAlias = Guess | DealHand | Decide | ChooseTurn | PlayDeal


class Phase(Enum):
    """Answers are taken only while a task is open."""

    OPEN = auto()
    CLOSED = auto()
    REVEALED = auto()
