"""What a click does at a shared table. Cards and the coach are Play's own; here is what involves other people."""

from dataclasses import replace
from typing import Final

from thegame.engine.errors import GameError, phrase
from thegame.engine.rules import MOST_PLAYERS
from thegame.shared.tables import CARD_SECONDS, Party
from thegame.ui.browser import Event
from thegame.ui.numbers import whole_number
from thegame.ui.pages.play import update as play
from thegame.ui.pages.play.friends.state import TURNS_OF_A_LINE, Guest
from thegame.ui.pages.play.state import Counsel, Mode, Seat

BOT: Final = "bot"
MOST_STEPS: Final = 2000
"""Requests could otherwise make a game too long for a link."""

_NEVER: Final = ("tick", "pause", "undo-turns", "redo", "speed", "upload")


def alias(person: str) -> str:
    """What the host's page calls somebody in a choice."""
    return person[:8]


def update(guest: Guest, event: Event, seed: int) -> Guest:
    """`guest.party` is the latest, and the one that is returned will be everybody's. `seed` is for a new deal."""
    party, seat = guest.party, guest.own_seat
    current = event.revision == guest.revision
    if guest.hosts and (hosted := _hosted(party, event, seed, current)):
        return replace(guest, party=hosted)
    match event:
        case Event("nickname", value):
            try:
                return replace(guest, party=party.named(guest.me, value), typed_name=value)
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
            return replace(guest, party=party.returned(guest.me))
        case Event("first") if current and guest.sharers and seat:
            return replace(guest, party=party.started_by(seat))
        case Event("undo") if current and guest.may_undo and not (guest.my_turn and guest.table.laid):
            return replace(guest, sheet="back")
        case Event("wish") if current and guest.may_undo and seat:
            return replace(guest, party=party.wished(seat), sheet="")
        case Event("agree", value) if current and party.wish and value == str(party.wish.seat) and seat in party.played:
            return replace(guest, party=party.agreed(seat or 0))
        case Event("decline") if party.wish and seat in party.played:
            return replace(guest, party=replace(party, wish=None))
        case Event("ask") if len(guest.table.game.steps) >= MOST_STEPS:
            raise GameError(phrase("This game has had too many requests, and takes no more."))
    return _seated(guest, event, event.action not in _NEVER)


def with_move(guest: Guest, seat: Seat) -> Guest:
    """The seat that Play has made of the guest. Nothing may deal another game here."""
    if not isinstance(seat, Guest):
        return guest
    return seat if seat.table is guest.table else replace(seat, party=guest.party.with_table(seat.table))


def _seated(guest: Guest, event: Event, allowed: bool) -> Guest:
    line, turn = divmod(event.revision, TURNS_OF_A_LINE)
    event = replace(event, revision=turn if line == guest.party.line else -1)
    return with_move(guest, play.update(guest, event)) if allowed else guest


def _hosted(party: Party, event: Event, seed: int, current: bool) -> Party | None:
    number = whole_number(event.action.partition("-")[2] or event.value) or 0
    match event:
        case Event("start") if party.table is None:
            return party.dealt(seed)
        case Event("again") if current:
            return party.dealt(seed)
        case Event("players") if 2 <= number <= MOST_PLAYERS:
            return party.with_players(number)
        case Event("coaching", value) if not party.room:
            return replace(party, coaching=value != "off")
        case Event("speed", value) if value in CARD_SECONDS:
            return replace(party, pace=value)
        case Event("first") if current and number in party.rules.seats:
            return party.started_by(number)
        case Event(action, value) if action.startswith("seat-") and number in party.rules.seats:
            person = next((each for each in (*party.holders, *party.people) if each and alias(each) == value), None)
            return party.handed(number, person) if person or value == BOT else None
    return None
