"""What to take from a comparison to a real table."""

from enum import Enum
from typing import Final

from thegame.coach.reasons import Kind, Point
from thegame.coach.reasons.case import CHEAP
from thegame.coach.reasons.played import Played
from thegame.coach.themes import Theme

BIG_JUMP: Final = 8
"""When even the better turn passes this many live cards, the question is which jump hurts least."""


class Principle(Enum):
    """Each has the lesson that teaches it, and a number within that lesson."""

    SMALL_STEPS = Theme.SMALL_STEPS, 1
    SEEK_TRICKS = Theme.BACKWARD_TRICK, 1
    TRICK_IN_TIME = Theme.BACKWARD_TRICK, 2
    TRICK_CAN_WAIT = Theme.BACKWARD_TRICK, 3
    KEEP_PAIRS = Theme.BACKWARD_TRICK, 4
    PREPARE_TRICKS = Theme.BACKWARD_TRICK, 5
    INVITE_TRICKS = Theme.BACKWARD_TRICK, 6
    KEEP_HALVES = Theme.BACKWARD_TRICK, 7
    STORE_TRICKS = Theme.BACKWARD_TRICK, 8
    KEEP_REWIND = Theme.BACKWARD_TRICK, 9
    KEEP_FRESH = Theme.FRESH_PILE, 1
    KEEP_PILES_OPEN = Theme.FRESH_PILE, 2
    WEIGH_PILES = Theme.FRESH_PILE, 3
    TRY_ORDERS = Theme.ORDER, 1
    PLAN_TWO_TURNS = Theme.ORDER, 2
    CRAMPED_FIRST = Theme.ORDER, 3
    MIND_FIRE = Theme.ORDER, 4
    STOP_IN_TIME = Theme.STOPPING, 1
    PLAY_CHEAP = Theme.STOPPING, 2
    PLAY_ON = Theme.STOPPING, 3
    PLAY_MORE = Theme.STOPPING, 4
    SAVE_CHEAP = Theme.STOPPING, 5
    LEAST_JUMP = Theme.LEAST_BAD_JUMP, 1
    JUMP_TO_HAND = Theme.LEAST_BAD_JUMP, 2
    SHED_FAR = Theme.LEAST_BAD_JUMP, 3
    PASS_SAFE_CARDS = Theme.LEAST_BAD_JUMP, 4
    COUNT_LIVE = Theme.LIVE_CARDS, 1
    LAST_PILE = Theme.LIVE_CARDS, 2
    LISTEN = Theme.REQUESTS, 1
    NEXT_MUST_MOVE = Theme.ENDGAME, 1
    COUNT_THE_END = Theme.ENDGAME, 2
    GO_OUT = Theme.ENDGAME, 3
    LAST_CARDS = Theme.ENDGAME, 4

    @property
    def theme(self) -> Theme:
        theme: Theme = self.value[0]
        return theme

    @property
    def advanced_lesson(self) -> int | None:
        """The number of the advanced lesson that teaches it better than its theme's, if there is one."""
        return next((number for number, taught in _ADVANCED.items() if self in taught), None)


_ADVANCED: Final = {
    1: (Principle.LAST_PILE, Principle.PASS_SAFE_CARDS, Principle.KEEP_PILES_OPEN),
    2: (Principle.PREPARE_TRICKS,),
    3: (Principle.JUMP_TO_HAND, Principle.SHED_FAR),
    4: (Principle.SAVE_CHEAP, Principle.KEEP_HALVES, Principle.PLAY_CHEAP),
}

_OF_KIND: Final = {
    Kind.WINS: Principle.COUNT_THE_END,
    Kind.GETS_STUCK: Principle.COUNT_THE_END,
    Kind.EMPTIES_HAND: Principle.GO_OUT,
    Kind.BURNS: Principle.MIND_FIRE,
    Kind.LEAVES_FIRE: Principle.MIND_FIRE,
    Kind.RISKS_STUCK: Principle.NEXT_MUST_MOVE,
    Kind.STRANDS: Principle.LAST_PILE,
    Kind.LEAVES_NO_PILE: Principle.LAST_PILE,
    Kind.LEAVES_FEW_PILES: Principle.PASS_SAFE_CARDS,
    Kind.LEAVES_ONE_WAY: Principle.KEEP_FRESH,
    Kind.OPENS_TRICK: Principle.INVITE_TRICKS,
    Kind.AWAITS_PAIR: Principle.KEEP_HALVES,
    Kind.KEEPS_CHEAP: Principle.SAVE_CHEAP,
    Kind.LINES_UP: Principle.JUMP_TO_HAND,
    Kind.KEEPS_EASIER: Principle.SHED_FAR,
    Kind.PUTS_OFF_JUMP: Principle.SHED_FAR,
    Kind.KEEPS_FAR: Principle.SHED_FAR,
    Kind.KEEPS_CRAMPED: Principle.CRAMPED_FIRST,
    Kind.EASES_NEXT: Principle.PLAN_TWO_TURNS,
    Kind.OVERRULES: Principle.LISTEN,
    Kind.IGNORES_CARE: Principle.LISTEN,
}


def principle(reason: Point, better: Played, other: Played) -> Principle:
    """The rule of thumb behind the weightiest reason."""
    if reason.kind in (Kind.GETS_STUCK, Kind.RISKS_STUCK) and set(other.end.burning) - set(better.end.burning):
        return Principle.MIND_FIRE
    same_plays = set(better.turn) == set(other.turn)
    if same_plays and not better.ending and not other.ending:
        return Principle.TRY_ORDERS
    match reason.kind:
        case Kind.MAKES_TRICK:
            put_off = any(run[-1].card == reason.runs[0][-1].card for run in other.stored)
            return Principle.TRICK_IN_TIME if put_off else Principle.SEEK_TRICKS
        case Kind.KEEPS_TRICK | Kind.SAVES_TRICK:
            return _of_stored_trick(reason, better, other)
        case Kind.PLAYS_MORE:
            return _of_more_cards(reason, better, other)
        case Kind.USES_UP:
            return Principle.KEEP_PILES_OPEN
        case Kind.REGAINS:
            return Principle.SEEK_TRICKS if len(better.tricks) > len(other.tricks) else Principle.KEEP_REWIND
        case Kind.PASSES | Kind.MOVES:
            return _of_room(better, other)
        case Kind.KEEPS_CHEAP if not better.start.deck_size:
            return Principle.LAST_CARDS
        case Kind.LINES_UP if reason.pile is not None and better.moved(reason.pile) <= other.moved(reason.pile):
            return Principle.PLAN_TWO_TURNS
        case kind:
            return _OF_KIND[kind]


def _of_stored_trick(reason: Point, better: Played, other: Played) -> Principle:
    made = {run[-1].card for run in other.tricks}
    if not made.isdisjoint(reason.held):
        return Principle.STORE_TRICKS if better.start.partners else Principle.TRICK_CAN_WAIT
    if not better.is_ready(run := reason.runs[0]):
        return Principle.KEEP_PAIRS
    return Principle.PREPARE_TRICKS if better.moved(run[0].pile) else Principle.STORE_TRICKS


def _of_more_cards(reason: Point, better: Played, other: Played) -> Principle:
    if len(better.tricks) > len(other.tricks):
        return Principle.SEEK_TRICKS
    if better.guessing:
        return Principle.PLAY_MORE
    extra = len(better.passed) - len(other.passed)
    harmless = all(better.fits[card] for card in better.passed) and len(better.alarms) <= len(other.alarms)
    if extra <= CHEAP * reason.count and harmless:
        partners_may_spoil = better.start.partners and set(other.turn) < set(better.turn)
        return Principle.PLAY_CHEAP if partners_may_spoil else Principle.PLAY_MORE
    if len(better.passed) * len(other.turn) <= len(other.passed) * len(better.turn):
        return Principle.PLAY_ON
    return Principle.PASS_SAFE_CARDS if better.taking(better.passed) else Principle.SHED_FAR


def _of_room(better: Played, other: Played) -> Principle:
    if len(other.turn) > len(better.turn):
        return Principle.STOP_IN_TIME
    if better.guessing:
        return Principle.SMALL_STEPS
    if other.distance <= better.distance:
        return Principle.COUNT_LIVE
    fresh = [{alarm.pile for alarm in each.alarms if alarm.kind == Kind.SPENDS_FRESH_PILE} for each in (other, better)]
    if fresh[0] - fresh[1]:
        return Principle.KEEP_FRESH
    return Principle.LEAST_JUMP if len(better.passed) >= BIG_JUMP else Principle.SMALL_STEPS
