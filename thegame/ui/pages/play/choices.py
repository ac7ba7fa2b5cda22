"""The turns that the charts set side by side."""

from enum import Enum
from typing import NamedTuple

from thegame.engine.errors import phrase
from thegame.engine.rules import Turn
from thegame.engine.view import View
from thegame.odds.questions import gentlest_play
from thegame.ui.pages.play.questions import Risks
from thegame.ui.pages.play.state import WHOLE_TURN, Mode, Seat


class Whose(Enum):
    """Each value is the turn's name on the charts."""

    OWN = phrase("Your turn")
    CHOSEN = phrase("With the chosen card")
    TEMPTING = phrase("Tempting")
    COACH = phrase("Coach")


class Choices(NamedTuple):
    start: View
    turns: dict[Whose, Turn]


def choices(seat: Seat) -> Choices:
    """The coach's turn is among them only while the coach's own words show it."""
    view, counsel, turn = seat.view, seat.counsel, seat.table.turn
    graded = None if counsel.held or counsel.hint or seat.selected else seat.graded
    if graded and not graded.grade.is_right:
        judged = graded.costliest
        return Choices(judged.advice.view, {Whose.OWN: judged.verdict.turn, Whose.COACH: judged.advice.best.turn})
    if not seat.my_turn:
        return Choices(view, {})
    start, laid = (turn.before, turn.plays) if turn and turn.plays else (view, ())
    advice, chosen = seat.advice if counsel.hint == WHOLE_TURN else None, gentlest_play(view, seat.selected)
    turns = {Whose.OWN: laid} if laid and not (advice and chosen) else {}
    if chosen:
        turns[Whose.CHOSEN] = (*laid, chosen)
    if advice and advice.rival and not turns:
        turns[Whose.TEMPTING] = advice.rival.turn
    if advice:
        turns[Whose.COACH] = laid + advice.best.turn
    return Choices(start, turns)


def whole(found: Choices) -> dict[Whose, Turn]:
    """Those that could end as they are."""
    return {whose: turn for whose, turn in found.turns.items() if not found.start.after(turn).owed}


def risks_question(seat: Seat) -> Risks | None:
    """Rollouts are the coach's work, and are made only for a chart in sight."""
    if not (seat.settings.risks_in_sight and seat.tracking and seat.seated and seat.settings.coach is not Mode.OFF):
        return None
    found = choices(seat)
    if turns := whole(found):
        return Risks(found.start, tuple(turns.values()))
    return Risks(found.start, ()) if seat.my_turn else None
