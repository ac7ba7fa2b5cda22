"""One browser's place at a shared table."""

from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Final

from thegame.coach import Review
from thegame.engine.game import Game
from thegame.engine.notation import Record, RecordedTurn, Text
from thegame.engine.rules import Rules
from thegame.engine.view import View
from thegame.language import Translator
from thegame.search.estimates import Progress
from thegame.shared.tables import TableState
from thegame.table import Table
from thegame.ui.pages.play.questions import Debrief, Plan
from thegame.ui.pages.play.state import Counsel, Mode, Seat
from thegame.ui.runtime import Question

TURNS_OF_A_LINE: Final = 1000


@dataclass(frozen=True)
class OwnDebrief(Debrief):
    """The team's review, summed up for one seat."""

    seat: int
    team: Review = field(compare=False, repr=False)

    def work(self, progress: Progress | None = None) -> Review:
        return self.team.of_seat(self.seat).summed_up()


@dataclass(frozen=True, kw_only=True)
class SharedSeat(Seat):
    """`me` is this browser's key. Whoever plays no seat is `covered`, and knows only what lies on the table."""

    shared: TableState
    me: str
    coach: Mode = Mode.ON_REQUEST
    """The coach that they want. The host may have switched it off."""
    typed_name: str | None = None
    finished: Record | None = None
    """Their last finished game here, as the library has it."""

    owns_game = False

    @property
    def own_seat(self) -> int | None:
        """It stays theirs while a bot plays it."""
        return self.shared.seat_of(self.me)

    @property
    def hosts(self) -> bool:
        return self.shared.host == self.me

    @cached_property
    def sharers(self) -> tuple[int, ...]:
        return (self.own_seat,) if self.shared.table and self.own_seat and self.own_seat in self.table.people else ()

    @cached_property
    def view(self) -> View:
        view = self.table.view(self.number)
        if self.sharers or self.table.over:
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
        return super().own_last_turn if self.sharers else None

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
        record = self.table.record
        finished = self.table.over and self.own_last_turn
        return Debrief(self.table.game, tuple(record.bots.items()), record.practice) if finished else None

    @cached_property
    def debrief(self) -> Debrief | None:
        team = self.team_debrief
        # Its answer is noted in the library, which must have been read first.
        if team and self.loaded and (review := self.answer(team, Review)):
            return OwnDebrief(team.game, team.bots, team.practice, self.number, review)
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
    played = shared.table.people if shared.table else shared.played
    names = [
        nickname(say, shared, shared.holder(seat)) if seat in played else say("Bot {seat}", seat=seat)
        for seat in shared.rules.seats
    ]
    taken = [name.casefold() for name in (*names, say("You"))]
    return [f"{name} ({seat})" if taken.count(name.casefold()) > 1 else name for seat, name in enumerate(names, 1)]


def table_of(shared: TableState) -> Table:
    """Before the deal, one that is never shown."""
    return shared.table or _undealt(shared.rules)


@lru_cache(maxsize=32)
def _undealt(rules: Rules) -> Table:
    return Table(Record.of(Game.deal(rules, 0)), ())


def informed(say: Translator, guest: SharedSeat, shared: TableState, *, own_move: bool = False) -> SharedSeat:
    """The guest once the shared has changed."""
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
    if (
        shared.ending
        and guest.me in shared.ending.holders
        and (not guest.finished or shared.ending is not before.shared.ending)
    ):
        guest = replace(guest, finished=_titled(say, shared, shared.ending.record))
    if not shared.coaching or (shared.line, guest.sharers) != (before.shared.line, before.sharers):
        guest = replace(guest, counsel=Counsel())
    if (guest.revision, table.laid) != (before.revision, before.table.laid) and not own_move:
        # As among bots, the verdict on one's own last turn stays while the others play.
        counsel = Counsel() if before.my_turn else guest.counsel
        sheet = "" if guest.sheet in ("back", "fire") else guest.sheet
        guest = replace(guest, counsel=counsel, selected=None, error=None, sheet=sheet)
    return guest


def _titled(say: Translator, shared: TableState, record: Record) -> Record:
    """A game file has no place for nicknames but its title."""
    names = [
        say("Bot {seat}", seat=seat) if name is None else name or say("Player {seat}", seat=seat)
        for seat, name in enumerate(shared.scores[-1].names, 1)
    ]
    return replace(record, title=Text(say("With friends: {names}", names=", ".join(names))))
