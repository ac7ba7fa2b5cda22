"""One browser's place at a shared table, and what a click does there. Cards and the coach are Play's own."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Final

from thegame.engine.errors import GameError, phrase
from thegame.engine.game import Game
from thegame.engine.notation import Record, RecordedTurn
from thegame.engine.rules import MOST_PLAYERS, Rules
from thegame.engine.view import View
from thegame.language import Translator
from thegame.store.tables import TableState
from thegame.store.tables.state import is_bot
from thegame.table import CARD_SECONDS, Table
from thegame.ui.browser import Event, whole_number
from thegame.ui.jobs import JobQuestion
from thegame.ui.play import update as play
from thegame.ui.play.state import BotPlan, CoachHelp, FinalReview, Mode, PlayState

TURNS_OF_A_LINE: Final = 1000


@dataclass(frozen=True, kw_only=True)
class FriendsState(PlayState):
    """`me` is this browser's key. Whoever plays no seat is `covered`, and knows only what lies on the table."""

    shared: TableState
    me: str
    coach: Mode = Mode.ON_REQUEST
    """The coach that they want. The host may have switched it off."""
    typed_name: str | None = None

    owns_game = False

    @property
    def own_seat(self) -> int | None:
        """It stays theirs while a bot plays it."""
        return self.shared.seat_of(self.me)

    @property
    def hosts(self) -> bool:
        return self.shared.host == self.me

    @cached_property
    def own_turns(self) -> tuple[int, ...]:
        """Not those that a bot or a predecessor played in their seat."""
        return self.shared.turns_of(self.me)

    @cached_property
    def sharers(self) -> tuple[int, ...]:
        return (self.own_seat,) if self.shared.table and self.own_seat and self.own_seat in self.table.people else ()

    @cached_property
    def view(self) -> View:
        view = self.table.view(self.number)
        if self.sharers or self.shared.deal_is_open:
            return view
        # Not even a cell that ignores the cover can show a watcher a hand: this one is made up of the lowest cards.
        held = len(view.hand)
        return replace(view, hand=view.live[:held], unseen=view.live[held:])

    def names(self, say: Translator) -> list[str]:
        return [
            say("You") if seat in self.sharers else name for seat, name in enumerate(seat_names(say, self.shared), 1)
        ]

    @property
    def own_last_turn(self) -> RecordedTurn | None:
        turn = super().own_last_turn
        return turn if self.sharers and turn and self.me in self.shared.players[turn.number - 1] else None

    @property
    def may_undo(self) -> bool:
        """They may also ask to go back to a card that a bot laid for them."""
        return bool(self.sharers) and self.table.last_turn_of(self.number) is not None

    @property
    def may_see_deal(self) -> bool:
        return self.shared.deal_is_open

    @property
    def tracking(self) -> bool:
        return self.settings.tracker and bool(self.sharers)

    @property
    def waits_for_expert(self) -> bool:
        return False

    @property
    def revision(self) -> int:
        return self.shared.line * TURNS_OF_A_LINE + self.table.revision

    @cached_property
    def final_review(self) -> FinalReview | None:
        if not (self.shared.deal_is_open and self.own_turns):
            return None
        record = self.shared.record()
        return FinalReview(self.table.game, tuple(record.bots.items()), record.practice)

    @cached_property
    def questions(self) -> tuple[JobQuestion, ...]:
        return tuple(each for each in super().questions if not isinstance(each, BotPlan))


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


def informed(state: FriendsState, shared: TableState, *, own_move: bool = False) -> FriendsState:
    """The guest once the table has changed."""
    before, seat = state, shared.seat_of(state.me)
    table = table_of(shared)
    plays = bool(shared.table and seat in table.people)
    state = replace(
        state,
        shared=shared,
        table=table,
        # A watcher's made-up hand must not be the mover's, or it might seem stuck.
        number=seat if plays and seat else table.game.mover % shared.rules.players + 1,
        covered=not plays,
        paused=False,
        settings=replace(state.settings, coach=state.coach if shared.coaching else Mode.OFF),
    )
    if not shared.coaching or (shared.line, state.sharers) != (before.shared.line, before.sharers):
        state = replace(state, coach_help=CoachHelp())
    if (state.revision, table.laid) != (before.revision, before.table.laid) and not own_move:
        # As among bots, the verdict on one's own last turn stays while the others play.
        coach_help = CoachHelp() if before.my_turn else state.coach_help
        sheet = "" if state.sheet in ("back", "fire") else state.sheet
        state = replace(state, coach_help=coach_help, selected=None, error=None, sheet=sheet)
    return state


BOT: Final = "bot"
MOST_STEPS: Final = 2000
"""Requests could otherwise make a game too long for a link."""

_NEVER: Final = ("tick", "pause", "undo-turns", "redo", "speed", "upload")


def alias(person: str) -> str:
    """What the host's page calls somebody in a choice."""
    return person[:8]


def update(state: FriendsState, event: Event, seed: int) -> FriendsState:
    """`state.shared` is the latest, and the one that is returned will be everybody's. `seed` is for a new deal."""
    shared, seat = state.shared, state.own_seat
    current = event.revision == state.revision
    if state.hosts and (hosted := _hosted(shared, event, seed, current)):
        return replace(state, shared=hosted)
    match event:
        case Event("nickname", value):
            try:
                return replace(state, shared=shared.named(state.me, value), typed_name=value)
            except GameError as error:
                return replace(state, typed_name=value[:200], error=error)
        case Event("sheet", value):
            return (
                replace(state, sheet=value)
                if value == "seats"
                else _seated(state, event, value not in ("new", "share"))
            )
        case Event("coach", value) if value in tuple(Mode):
            return replace(state, coach=Mode(value), coach_help=CoachHelp() if value == Mode.OFF else state.coach_help)
        case Event("take-seat"):
            return replace(state, shared=shared.returned(state.me))
        case Event("first") if current and state.sharers and seat:
            return replace(state, shared=shared.started_by(seat))
        case Event("undo") if current and state.may_undo and not (state.my_turn and state.table.laid):
            return replace(state, sheet="back")
        case Event("wish") if current and state.may_undo and seat:
            return replace(state, shared=shared.wished(seat), sheet="")
        case Event("agree", value) if (
            current and shared.wish and value == str(shared.wish.seat) and seat in shared.played
        ):
            return replace(state, shared=shared.agreed(seat or 0))
        case Event("decline") if shared.wish and seat in shared.played:
            return replace(state, shared=replace(shared, wish=None))
        case Event("ask") if len(state.table.game.steps) >= MOST_STEPS:
            raise GameError(phrase("No more requests can be made in this game, because there have been too many."))
    return _seated(state, event, event.action not in _NEVER)


def with_move(state: FriendsState, seat: PlayState) -> FriendsState:
    """The seat that Play has made of the guest. Nothing may deal another game here."""
    if not isinstance(seat, FriendsState):
        return state
    return seat if seat.table is state.table else replace(seat, shared=state.shared.with_table(seat.table))


def _seated(state: FriendsState, event: Event, allowed: bool) -> FriendsState:
    line, turn = divmod(event.revision, TURNS_OF_A_LINE)
    event = replace(event, revision=turn if line == state.shared.line else -1)
    return with_move(state, play.update(state, event)) if allowed else state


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
