"""What an exercise is about: a theme of the basic course, or a skill of the advanced one."""

from enum import IntEnum
from typing import Final, TypeAlias

from thegame.coach.themes import Theme, Tip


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
"""A jump brings a held card close if that would then skip at most this many of the cards still to come."""
A_JUMP: Final = 6
"""A partner whose turn skipped this many cards had no small step."""

_JUMPING: Final = {Tip.LAND_NEAR, Tip.TWO_TURNS, Tip.KEEP_EASY}
_ALSO_TAUGHT: Final[dict[Topic, set[Tip]]] = {
    Theme.SMALL_STEPS: {Tip.LEAST_JUMP, Tip.ONE_JUMP},
    Theme.BACKWARD_TRICK: {Tip.TRICK_NOW},
    Theme.STOPPING: {Tip.MORE_CARDS},
    Theme.ORDER: {Tip.TRICK, Tip.PAIR},
    Skill.LAST_PILE: {Tip.LAST_PILES, Tip.PILE_BACK, Tip.KEEP_OPEN, Tip.LAST_HOPE},
    Skill.SET_UP: {Tip.PAIR, Tip.TRICK, Tip.SAVE_TRICK, Tip.PREPARE_TRICK},
    Skill.EARLY_JUMP: _JUMPING,
    Skill.STORE: {Tip.SAVE_TRICK, Tip.TRICK_NOW},
    Skill.FUEL: {Tip.KEEP_EASY, Tip.PLAY_EASY},
    Skill.THREE_CARDS: _JUMPING | {Tip.ONE_JUMP, Tip.KEEP_OPEN},
}


def tips_of(topic: Topic) -> frozenset[Tip]:
    """The coach's rules of thumb that a topic teaches."""
    return frozenset(tip for tip in Tip if tip.theme == topic or tip in _ALSO_TAUGHT.get(topic, ()))
