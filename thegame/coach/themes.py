"""What kind of mistake a turn was. Each kind has its lesson."""

from enum import IntEnum
from typing import Final, assert_never

from thegame.coach.advice import Advice
from thegame.coach.reasons import Drawback, drawbacks

BIG_JUMP: Final = 8
"""When even the best turn passes this many live cards, the question is which jump hurts least."""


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


def theme(advice: Advice) -> Theme:
    """The theme of the tried turn's gravest drawback; `JUDGEMENT` if it has none."""
    found = advice.tried.drawbacks if advice.tried else ()
    if not found:
        return Theme.JUDGEMENT
    if advice.view.deck_size == 0:
        return Theme.ENDGAME
    # A stranded card is a consequence; the habit is whatever caused it.
    causes = [each for each in found if not isinstance(each, drawbacks.StrandsCards | drawbacks.RiskOfStuck)]
    return _theme((causes or found)[0])


def _theme(drawback: Drawback) -> Theme:
    match drawback:
        case drawbacks.MissesWin() | drawbacks.EndsGameEarly() | drawbacks.RiskOfStuck():
            return Theme.ENDGAME
        case drawbacks.MissesTrick() | drawbacks.BreaksPair() | drawbacks.ClosesTrick():
            return Theme.BACKWARD_TRICK
        case drawbacks.SpendsFreshPile() | drawbacks.UsesUpPile():
            return Theme.FRESH_PILE
        case drawbacks.WrongOrder() | drawbacks.SkipsOwnCard() | drawbacks.AwkwardHand():
            return Theme.ORDER
        case drawbacks.StopsEarly() | drawbacks.StopsLate():
            return Theme.STOPPING
        case drawbacks.OverrulesRequest():
            return Theme.REQUESTS
        case drawbacks.StrandsCards() | drawbacks.PassesMore(looks_shorter=True):
            return Theme.LIVE_CARDS
        case drawbacks.LeavesOnePile() | drawbacks.KeepsCrampedCard():
            return Theme.LEAST_BAD_JUMP
        case drawbacks.PassesMore(better_count=count) | drawbacks.JumpsFurther(better_distance=count):
            return Theme.LEAST_BAD_JUMP if count >= BIG_JUMP else Theme.SMALL_STEPS
        case _:
            assert_never(drawback)
