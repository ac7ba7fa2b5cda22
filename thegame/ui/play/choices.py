"""The turns that the charts set side by side."""

from thegame.odds.key_cards import gentlest_play
from thegame.ui.choices import Choices, Risks, Whose
from thegame.ui.play.state import WHOLE_TURN, Mode, Seat


def judged(seat: Seat) -> Choices | None:
    """A turn that the coach has faulted, beside the coach's own, until the player turns to something else."""
    graded = None if seat.counsel.held or seat.counsel.hint or seat.selected else seat.graded
    return Choices.of(graded.advice) if graded and not graded.grade.is_right else None


def choices(seat: Seat) -> Choices:
    """The coach's turn is among them only while the coach's own words show it."""
    view, counsel, turn = seat.view, seat.counsel, seat.table.turn
    if verdict := judged(seat):
        return verdict
    if not seat.my_turn:
        return Choices(view, {})
    start, laid = (turn.before, turn.plays) if turn and turn.plays else (view, ())
    advice, chosen = seat.advice if counsel.hint == WHOLE_TURN else None, gentlest_play(view, seat.selected)
    turns = {Whose.OWN: laid} if laid and not (advice and chosen) else {}
    if chosen:
        turns[Whose.CHOSEN] = (*laid, chosen)
    if advice and not turns:
        return Choices.of(advice.untried)
    if advice:
        turns[Whose.COACH] = laid + advice.advised.turn
    return Choices(start, turns)


def risks_question(seat: Seat) -> Risks | None:
    """Rollouts are the coach's work, and are made only for a chart in sight."""
    if not (seat.risks_in_sight and seat.tracking and seat.seated and seat.settings.coach is not Mode.OFF):
        return None
    found = choices(seat)
    return found.risks if found.whole or seat.my_turn else None
