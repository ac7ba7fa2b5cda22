"""One browser's seat at a friends' table, and what a click does there. The cards, bots and coach are Play's own."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Final, Self

from thegame.engine.errors import GameError, phrase
from thegame.engine.game import Game
from thegame.engine.notation import Record, RecordedTurn
from thegame.engine.rules import MOST_PLAYERS, Rules
from thegame.engine.view import View
from thegame.language import Translator
from thegame.store.tables import TableState, secret_seed
from thegame.store.tables.state import is_bot
from thegame.table import Table
from thegame.ui.browser import Event, whole_number
from thegame.ui.play.coach import CoachedSeat, CoachHelp, Mode
from thegame.ui.seat import Speed

TURNS_OF_A_LINE: Final = 1000
MOST_STEPS: Final = 2000
"""Requests could otherwise make a game too long for a link."""
BOT: Final = "bot"
"""What the host's page sends in place of a person, to hand a seat to its bot."""


@dataclass(frozen=True, kw_only=True)
class FriendsState(CoachedSeat):
    """`me` is this browser's key. Whoever plays no seat is `covered`, and knows only what lies on the table."""

    shared: TableState
    me: str
    typed_name: str | None = None

    sheets = ("rules", "seats")
    may_pause = False

    @property
    def own_seat(self) -> int | None:
        """It stays theirs while a bot plays it."""
        return self.shared.seat_of(self.me)

    @property
    def hosts(self) -> bool:
        return self.shared.host == self.me

    @property
    def coaching(self) -> Mode:
        return self.coach if self.shared.coaching else Mode.OFF

    @cached_property
    def record(self) -> Record:
        return self.shared.record()

    @property
    def may_see_deal(self) -> bool:
        return self.shared.deal_is_open

    @cached_property
    def own_turns(self) -> tuple[int, ...]:
        """Not those that a bot or a predecessor played in their seat."""
        return self.shared.turns_of(self.me)

    @property
    def own_seats(self) -> tuple[int, ...]:
        return () if self.covered else (self.number,)

    @cached_property
    def view(self) -> View:
        view = self.table.view(self.number)
        if not self.covered or self.may_see_deal:
            return view
        # Not even a cell that ignores the cover can show a watcher a hand: this one is made up of the lowest cards.
        held = len(view.hand)
        return replace(view, hand=view.live[:held], unseen=view.live[held:])

    def names(self, say: Translator) -> list[str]:
        names = enumerate(seat_names(say, self.shared), 1)
        return [say("You") if seat in self.own_seats else name for seat, name in names]

    @property
    def own_last_turn(self) -> RecordedTurn | None:
        turn = super().own_last_turn
        return turn if not self.covered and turn and self.me in self.shared.players[turn.number - 1] else None

    @property
    def may_undo(self) -> bool:
        """They may also ask to go back to a card that a bot laid for them."""
        return not self.covered and self.table.last_turn_of(self.number) is not None

    @property
    def bots_wait(self) -> bool:
        return not self.shared.bot_moves

    @property
    def revision(self) -> int:
        return self.shared.line * TURNS_OF_A_LINE + self.table.revision

    def informed(self, shared: TableState) -> Self:
        """Once the table has changed."""
        table, seat = table_of(shared), shared.seat_of(self.me)
        seat = seat if shared.table and seat in table.people else None
        # A watcher's made-up hand must not be the mover's, or it might seem stuck.
        number = seat or table.game.mover % shared.rules.players + 1
        state = replace(self, shared=shared, table=table, number=number, covered=not seat, speed=Speed(shared.pace))
        if not shared.coaching or (shared.line, state.own_seats) != (self.shared.line, self.own_seats):
            state = replace(state, coach_help=CoachHelp())
        if (state.revision, table.laid) == (self.revision, self.table.laid):
            return state
        return replace(
            state,
            # As among bots, the verdict on one's own last turn stays while the others play.
            coach_help=CoachHelp() if self.my_turn else state.coach_help,
            selected=None,
            error=None,
            sheet=self.sheet if self.sheet in self.sheets else "",
            standing_in=self.standing_in and not self.search_ready,
        )

    def update(self, event: Event) -> Self:
        """`shared` must be the latest. The `shared` or the `table` that comes back will be everybody's."""
        shared, current = self.shared, event.revision == self.revision
        if self.hosts and (hosted := _hosted(shared, event, current)):
            return replace(self, shared=hosted)
        match event:
            case Event("nickname", value):
                try:
                    return replace(self, shared=shared.named(self.me, value), typed_name=value)
                except GameError as error:
                    return replace(self, typed_name=value[:200], error=error)
            case Event("take-seat"):
                return replace(self, shared=shared.returned(self.me))
            case Event("first") if current and not self.covered:
                return replace(self, shared=shared.started_by(self.number))
            case Event("undo") if current and self.may_undo and not (self.my_turn and self.table.laid):
                return replace(self, sheet="back")
            case Event("wish") if current and self.may_undo:
                return replace(self, shared=shared.wished(self.number), sheet="")
            case Event("agree", value) if current and not self.covered and shared.wish:
                return replace(self, shared=shared.agreed(self.number)) if value == str(shared.wish.seat) else self
            case Event("decline") if not self.covered and shared.wish:
                return replace(self, shared=replace(shared, wish=None))
            case Event("ask") if len(self.table.game.steps) >= MOST_STEPS:
                raise GameError(phrase("No more requests can be made in this game, because there have been too many."))
        return super().update(event)


def _hosted(shared: TableState, event: Event, current: bool) -> TableState | None:
    number = whole_number(event.action.partition("-")[2] or event.value) or 0
    match event:
        case Event("start") if shared.table is None:
            return shared.dealt(secret_seed())
        case Event("again") if current:
            return shared.dealt(secret_seed())
        case Event("players") if 2 <= number <= MOST_PLAYERS:
            return shared.with_players(number)
        case Event("coaching", value) if not shared.room:
            return replace(shared, coaching=value != "off")
        case Event("speed", value) if value in (Speed.SLOW, Speed.NORMAL, Speed.FAST):
            return replace(shared, pace=value)
        case Event("first") if current and number in shared.rules.seats:
            return shared.started_by(number)
        case Event(action, value) if action.startswith("seat-") and number in shared.rules.seats:
            person = next((each for each in (*shared.holders, *shared.people) if each and alias(each) == value), None)
            return shared.handed(number, person) if person or value == BOT else None
    return None


def alias(person: str) -> str:
    """What the host's page calls somebody in a choice."""
    return person[:8]


def nickname(say: Translator, shared: TableState, person: str) -> str:
    if name := shared.people.get(person):
        return name
    if seat := shared.seat_of(person):
        return say("Player {seat}", seat=seat)
    return say("Guest {number}", number=list(shared.people).index(person) + 1)


def seat_names(say: Translator, shared: TableState) -> list[str]:
    """Namesakes get their seats' numbers."""

    def name(seat: int) -> str:
        if shared.table and shared.table.over:
            player = shared.usual_player(seat)
        elif seat in shared.lent:
            return say("{name} (bot)", name=nickname(say, shared, shared.holder(seat)))
        else:
            player = shared.player_at(seat)
        if is_bot(player):
            return say("Bot {seat}", seat=seat)
        return shared.people.get(player) or say("Player {seat}", seat=seat)

    names = list(map(name, shared.rules.seats))
    taken = [name.casefold() for name in (*names, say("You"))]
    return [f"{name} ({seat})" if taken.count(name.casefold()) > 1 else name for seat, name in enumerate(names, 1)]


def table_of(shared: TableState) -> Table:
    """Before the deal, one that is never shown."""
    return shared.table or _undealt(shared.rules)


@lru_cache(maxsize=32)
def _undealt(rules: Rules) -> Table:
    return Table(Record.of(Game.deal(rules, 0)))
