"""What a click does at a shared table. Cards and the coach are Play's own; here is what involves other people."""

from dataclasses import replace
from typing import Final

from thegame.engine.errors import GameError, phrase
from thegame.engine.rules import MOST_PLAYERS
from thegame.store.tables import TableState
from thegame.table import CARD_SECONDS
from thegame.ui.browser import Event
from thegame.ui.numbers import whole_number
from thegame.ui.play import update as play
from thegame.ui.play.friends.state import TURNS_OF_A_LINE, SharedSeat
from thegame.ui.play.state import Counsel, Mode, Seat

BOT: Final = "bot"
MOST_STEPS: Final = 2000
"""Requests could otherwise make a game too long for a link."""

_NEVER: Final = ("tick", "pause", "undo-turns", "redo", "speed", "upload")


def alias(person: str) -> str:
    """What the host's page calls somebody in a choice."""
    return person[:8]


def update(guest: SharedSeat, event: Event, seed: int) -> SharedSeat:
    """`guest.shared` is the latest, and the one that is returned will be everybody's. `seed` is for a new deal."""
    shared, seat = guest.shared, guest.own_seat
    current = event.revision == guest.revision
    if guest.hosts and (hosted := _hosted(shared, event, seed, current)):
        return replace(guest, shared=hosted)
    match event:
        case Event("nickname", value):
            try:
                return replace(guest, shared=shared.named(guest.me, value), typed_name=value)
            except GameError as error:
                return replace(guest, typed_name=value[:200], error=error)
        case Event("sheet", value):
            return (
                replace(guest, sheet=value)
                if value == "seats"
                else _seated(guest, event, value not in ("new", "share"))
            )
        case Event("coach", value) if value in tuple(Mode):
            return replace(guest, coach=Mode(value), counsel=Counsel() if value == Mode.OFF else guest.counsel)
        case Event("take-seat"):
            return replace(guest, shared=shared.returned(guest.me))
        case Event("first") if current and guest.sharers and seat:
            return replace(guest, shared=shared.started_by(seat))
        case Event("undo") if current and guest.may_undo and not (guest.my_turn and guest.table.laid):
            return replace(guest, sheet="back")
        case Event("wish") if current and guest.may_undo and seat:
            return replace(guest, shared=shared.wished(seat), sheet="")
        case Event("agree", value) if (
            current and shared.wish and value == str(shared.wish.seat) and seat in shared.played
        ):
            return replace(guest, shared=shared.agreed(seat or 0))
        case Event("decline") if shared.wish and seat in shared.played:
            return replace(guest, shared=replace(shared, wish=None))
        case Event("ask") if len(guest.table.game.steps) >= MOST_STEPS:
            raise GameError(phrase("This game has had too many requests, and takes no more."))
    return _seated(guest, event, event.action not in _NEVER)


def with_move(guest: SharedSeat, seat: Seat) -> SharedSeat:
    """The seat that Play has made of the guest. Nothing may deal another game here."""
    if not isinstance(seat, SharedSeat):
        return guest
    return seat if seat.table is guest.table else replace(seat, shared=guest.shared.with_table(seat.table))


def _seated(guest: SharedSeat, event: Event, allowed: bool) -> SharedSeat:
    line, turn = divmod(event.revision, TURNS_OF_A_LINE)
    event = replace(event, revision=turn if line == guest.shared.line else -1)
    return with_move(guest, play.update(guest, event)) if allowed else guest


def _hosted(shared: TableState, event: Event, seed: int, current: bool) -> TableState | None:
    number = whole_number(event.action.partition("-")[2] or event.value) or 0
    match event:
        case Event("start") if shared.table is None:
            return shared.dealt(seed)
        case Event("again") if current:
            return shared.dealt(seed)
        case Event("players") if 2 <= number <= MOST_PLAYERS:
            return shared.with_players(number)
        case Event("coaching", value) if not shared.room:
            return replace(shared, coaching=value != "off")
        case Event("speed", value) if value in CARD_SECONDS:
            return replace(shared, pace=value)
        case Event("first") if current and number in shared.rules.seats:
            return shared.started_by(number)
        case Event(action, value) if action.startswith("seat-") and number in shared.rules.seats:
            person = next((each for each in (*shared.holders, *shared.people) if each and alias(each) == value), None)
            return shared.handed(number, person) if person or value == BOT else None
    return None
