"""The themes of the lessons."""

from enum import IntEnum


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
