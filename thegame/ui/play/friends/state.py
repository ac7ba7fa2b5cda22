"""One browser's place at a shared table."""

from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Final

from thegame.coach import Review
from thegame.engine.game import Game
from thegame.engine.notation import Record, RecordedTurn
from thegame.engine.rules import Rules
from thegame.engine.view import View
from thegame.language import Translator
from thegame.search.estimates import Progress
from thegame.store.tables import TableState
from thegame.store.tables.state import is_bot
from thegame.table import Table
from thegame.ui.loop import Question
from thegame.ui.play.questions import Debrief, Plan
from thegame.ui.play.state import Counsel, Mode, Seat

TURNS_OF_A_LINE: Final = 1000


@dataclass(frozen=True)
class OwnDebrief(Debrief):
    """The team's review, summed up for one person's turns."""

    numbers: tuple[int, ...]
    team: Review = field(compare=False, repr=False)

    def work(self, progress: Progress | None = None) -> Review:
        return self.team.of_turns(self.numbers).summed_up()


@dataclass(frozen=True, kw_only=True)
class SharedSeat(Seat):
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
    def team_debrief(self) -> Debrief | None:
        if not (self.shared.deal_is_open and self.own_turns):
            return None
        record = self.shared.record()
        return Debrief(self.table.game, tuple(record.bots.items()), record.practice)

    @cached_property
    def debrief(self) -> Debrief | None:
        team = self.team_debrief
        if team and (review := self.answer(team, Review)):
            return OwnDebrief(team.game, team.bots, team.practice, self.own_turns, review)
        return team

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        wanted = (self.team_debrief, *super().questions)
        return tuple(dict.fromkeys(each for each in wanted if each and not isinstance(each, Plan)))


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


def informed(guest: SharedSeat, shared: TableState, *, own_move: bool = False) -> SharedSeat:
    """The guest once the table has changed."""
    before, seat = guest, shared.seat_of(guest.me)
    table = table_of(shared)
    plays = bool(shared.table and seat in table.people)
    guest = replace(
        guest,
        shared=shared,
        table=table,
        # A watcher's made-up hand must not be the mover's, or it might seem stuck.
        number=seat if plays and seat else table.game.mover % shared.rules.players + 1,
        covered=not plays,
        paused=False,
        settings=replace(guest.settings, coach=guest.coach if shared.coaching else Mode.OFF),
    )
    if not shared.coaching or (shared.line, guest.sharers) != (before.shared.line, before.sharers):
        guest = replace(guest, counsel=Counsel())
    if (guest.revision, table.laid) != (before.revision, before.table.laid) and not own_move:
        # As among bots, the verdict on one's own last turn stays while the others play.
        counsel = Counsel() if before.my_turn else guest.counsel
        sheet = "" if guest.sheet in ("back", "fire") else guest.sheet
        guest = replace(guest, counsel=counsel, selected=None, error=None, sheet=sheet)
    return guest
