"""What an exercise is about: a theme of the basic course, or a skill of the advanced one."""

from enum import IntEnum
from typing import Final, TypeAlias

from thegame.coach.principles import Principle
from thegame.coach.themes import Theme


class Skill(IntEnum):
    """The values go on from the themes', in the order of the advanced lessons."""

    LAST_PILE = 11
    SET_UP = 12
    EARLY_JUMP = 13
    FUEL = 14
    READING = 15
    THREE_CARDS = 16
    STORE = 17
    """It is measured with the others, but pays too seldom for a lesson."""

    @property
    def lesson(self) -> int:
        return self - len(Theme)


Topic: TypeAlias = Theme | Skill

TOPICS: Final[dict[int, Topic]] = {int(each): each for each in (*Theme, *Skill)}

LIMITS: Final[dict[Skill, tuple[int, ...]]] = {
    Skill.LAST_PILE: (1, 3),
    Skill.SET_UP: (3, 8),
    Skill.EARLY_JUMP: (1, 3),
    Skill.STORE: (2, 6),
    Skill.FUEL: (0,),
    Skill.THREE_CARDS: (1, 4),
}
"""Each skill has something to count, and these end its cases. Its rule is to use the idea in the first case only."""
CLOSE: Final = 8
"""A jump brings a held card close if that then passes at most this many unseen cards."""
A_JUMP: Final = 6
"""A partner whose turn passed this many live cards had nothing cheap."""

_JUMPING: Final = {Principle.JUMP_TO_HAND, Principle.SHED_FAR, Principle.PLAN_TWO_TURNS, Principle.SAVE_CHEAP}
_PRINCIPLES: Final[dict[Topic, set[Principle]]] = {
    Skill.LAST_PILE: {Principle.PASS_SAFE_CARDS, Principle.LAST_PILE, Principle.KEEP_PILES_OPEN, Principle.KEEP_FRESH},
    Skill.SET_UP: {Principle.PREPARE_TRICKS, Principle.STORE_TRICKS, Principle.SEEK_TRICKS},
    Skill.EARLY_JUMP: _JUMPING,
    Skill.STORE: {Principle.TRICK_CAN_WAIT, Principle.KEEP_PAIRS, Principle.PREPARE_TRICKS, Principle.TRICK_IN_TIME},
    Skill.FUEL: {Principle.SAVE_CHEAP, Principle.KEEP_HALVES, Principle.PLAY_CHEAP, Principle.PLAY_MORE},
    Skill.THREE_CARDS: _JUMPING | {Principle.LEAST_JUMP},
}


def teaches(topic: Topic, principle: Principle) -> bool:
    """Whether one of the coach's rules of thumb belongs to a topic."""
    return principle.theme == topic or principle in _PRINCIPLES.get(topic, ())
