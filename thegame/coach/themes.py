"""The themes of the lessons, and the rules of thumb that the coach gives as tips."""

from enum import Enum, IntEnum, auto
from typing import Final


class Theme(IntEnum):
    """The value is the number of the lesson."""

    SMALL_STEPS = 1
    BACKWARD_TRICK = 2
    FRESH_PILE = 3
    ORDER = 4
    STOPPING = 5
    LEAST_BAD_JUMP = 6
    LIVE_CARDS = 7
    REQUESTS = 8
    ENDGAME = 9
    JUDGEMENT = 10


class Tip(Enum):
    """What to take from one turn to the next game."""

    SMALL_STEPS = auto()
    TRICK = auto()
    PAIR = auto()
    TRICK_NOW = auto()
    SAVE_TRICK = auto()
    PREPARE_TRICK = auto()
    TRICK_MAY_COME = auto()
    PILE_BACK = auto()
    KEEP_OPEN = auto()
    ON_THE_WAY = auto()
    FIRE = auto()
    STOP = auto()
    KEEP_EASY = auto()
    PLAY_EASY = auto()
    MORE_CARDS = auto()
    LEAST_JUMP = auto()
    ONE_JUMP = auto()
    LAND_NEAR = auto()
    TWO_TURNS = auto()
    COUNT = auto()
    LAST_PILES = auto()
    LAST_CHANCE = auto()
    LAST_HOPE = auto()
    LISTEN = auto()
    NEXT_MUST_MOVE = auto()
    GO_OUT = auto()
    PLAN_THE_END = auto()

    @property
    def theme(self) -> Theme:
        """The basic lesson that teaches it."""
        return next(theme for theme, tips in _TAUGHT.items() if self in tips)

    @property
    def advanced_lesson(self) -> int | None:
        """The number of the advanced lesson that teaches it better, if there is one."""
        return {Tip.LAST_PILES: 1, Tip.PREPARE_TRICK: 2, Tip.TWO_TURNS: 3, Tip.KEEP_EASY: 4}.get(self)


_TAUGHT: Final = {
    Theme.SMALL_STEPS: (Tip.SMALL_STEPS,),
    Theme.BACKWARD_TRICK: (Tip.TRICK, Tip.PAIR, Tip.SAVE_TRICK, Tip.PREPARE_TRICK, Tip.TRICK_MAY_COME),
    Theme.FRESH_PILE: (Tip.PILE_BACK, Tip.KEEP_OPEN),
    Theme.ORDER: (Tip.ON_THE_WAY, Tip.TWO_TURNS, Tip.FIRE),
    Theme.STOPPING: (Tip.STOP, Tip.KEEP_EASY, Tip.PLAY_EASY, Tip.TRICK_NOW),
    Theme.LEAST_BAD_JUMP: (Tip.LEAST_JUMP, Tip.ONE_JUMP, Tip.LAND_NEAR, Tip.MORE_CARDS),
    Theme.LIVE_CARDS: (Tip.COUNT, Tip.LAST_PILES, Tip.LAST_CHANCE, Tip.LAST_HOPE),
    Theme.REQUESTS: (Tip.LISTEN,),
    Theme.ENDGAME: (Tip.NEXT_MUST_MOVE, Tip.GO_OUT, Tip.PLAN_THE_END),
}
