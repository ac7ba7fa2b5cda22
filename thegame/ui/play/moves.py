"""What a move at the table does to the seat: its selection, its hint, its cover."""

from dataclasses import replace

from thegame.engine.rules import END_TURN, Step
from thegame.table import Table
from thegame.ui.play.state import WHOLE_TURN, Counsel, Seat, Speed


def person_plays(seat: Seat, step: Step) -> Seat:
    """A card, or the end of the turn. A hint that is being followed goes on."""
    advice, table = seat.advice, seat.table.after(step)
    follows = seat.counsel.hint == WHOLE_TURN and advice is not None and advice.advised.turn[:1] == (step,)
    counsel = Counsel(hint=WHOLE_TURN if follows and not table.over else 0)
    moved = replace(seat, table=table, selected=None, counsel=counsel, undone=None)
    return _passed_on(replace(moved, paused=seat.settings.speed is Speed.WAITING)) if step is END_TURN else moved


def bot_plays(seat: Seat) -> Seat:
    """The next step of the moving bot's plan. An expert that is still not ready hands over to its stand-in."""
    if (plan := seat.table.plan) is None:
        return replace(seat, standing_in=True) if seat.waits_for_expert else seat
    moved = replace(seat, table=seat.table.after_bot())
    return moved if plan else _passed_on(replace(moved, standing_in=seat.standing_in and not seat.search_ready))


def undoes_another_person(seat: Seat) -> bool:
    own, table = seat.own_last_turn, seat.table
    return own is not None and any(turn.seat in table.people and turn.plays for turn in table.turns[own.number :])


def undo(seat: Seat) -> Seat:
    if not seat.may_undo:
        return seat
    table = seat.table.undone(seat.number)
    whole_turns = table.revision != seat.table.revision or seat.table.over
    return replace(moved_to(seat, table), sheet="", undone=seat.undone or (seat.table if whole_turns else None))


def moved_to(seat: Seat, table: Table) -> Seat:
    """The seat at an earlier or later state of its game."""
    return _passed_on(replace(seat, table=table, selected=None, paused=False, counsel=Counsel(), undone=None))


def _passed_on(seat: Seat) -> Seat:
    """The cover falls when another person is to move."""
    table = seat.table
    if table.game.mover in seat.sharers and table.game.mover != seat.number and not table.over:
        return replace(seat, covered=True, counsel=Counsel())
    return seat
