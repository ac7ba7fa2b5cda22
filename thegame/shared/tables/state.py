"""The people at a shared table and their game, as one frozen value. A person is known by their browser's key."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Final, NamedTuple

from thegame.engine.errors import GameError, phrase
from thegame.engine.game import Game
from thegame.engine.notation import Record
from thegame.engine.rules import PILES, Request, Rules, Strength
from thegame.table import PARTNER, PEOPLE_ONLY, Table

CARD_SECONDS: Final = {"slow": 1.8, "normal": 0.9, "fast": 0.15}
"""How long a bot takes over a card, at each pace."""
LONGEST_NAME: Final = 20
MOST_PEOPLE: Final = 40
MOST_SCORES: Final = 50

_JOINER: Final = "\u200d"
"""Invisible, but it holds a composed emoji together."""


class Score(NamedTuple):
    """A finished game. `names` are the nicknames by seat, with None for a bot."""

    deal: int
    names: tuple[str | None, ...]
    cards_left: int
    practice: bool


class Wish(NamedTuple):
    """A seat would go back to its last card, and these seats have agreed."""

    seat: int
    agreed: frozenset[int]


class Ending(NamedTuple):
    """The last finished game, kept for whoever was away at its end."""

    record: Record
    holders: tuple[str, ...]


@dataclass(frozen=True)
class TableState:
    """`holders` and `bots` go by seat. Its bot plays a seat that has no holder, or that is `lent`."""

    rules: Rules
    holders: tuple[str, ...]
    bots: tuple[str, ...]
    host: str = ""
    founder: str = ""
    """Whoever opened the table is its host again on coming back, as after sending the link from another app."""
    people: Mapping[str, str] = field(default_factory=dict)
    """Everybody's nickname, the watchers' too, in the order in which they came."""
    lent: frozenset[int] = frozenset()
    coaching: bool = True
    pace: str = "normal"
    room: str = ""
    """The code of the class that was seated here."""

    table: Table | None = None
    deal: int = 0
    line: int = 0
    """It grows whenever the turns are numbered afresh, so that a late click cannot land in another game."""
    wish: Wish | None = None
    scores: tuple[Score, ...] = ()
    ending: Ending | None = None
    away: frozenset[str] = frozenset()

    @classmethod
    def of(cls, rules: Rules, bots: Mapping[int, str]) -> "TableState":
        """An empty table with these rules, and at least two seats."""
        rules = replace(rules, players=max(2, rules.players))
        return cls(rules, ("",) * rules.players, tuple(bots.get(seat, PARTNER) for seat in rules.seats))

    def seat_of(self, person: str) -> int | None:
        return self.holders.index(person) + 1 if person and person in self.holders else None

    def holder(self, seat: int) -> str:
        return self.holders[seat - 1]

    @property
    def played(self) -> tuple[int, ...]:
        """The seats that people play."""
        return tuple(seat for seat in self.rules.seats if self.holder(seat) and seat not in self.lent)

    @property
    def watchers(self) -> list[str]:
        """Those who are here without a seat."""
        return [person for person in self.people if person not in self.holders and person not in self.away]

    @property
    def under_way(self) -> bool:
        return self.table is not None and not self.table.over

    @property
    def bot_moves(self) -> bool:
        """Bots wait while people make up their minds, and do not finish a game that everybody has left."""
        return bool(self.table and self.table.moving_bot and self.played and not self.wish)

    # Anybody

    def joined(self, person: str, name: str = "") -> "TableState":
        """Before the deal a newcomer takes a free seat. After it they watch."""
        people = {each: known for each, known in self.people.items() if each in self.holders or each not in self.away}
        if person not in people and len(people) >= MOST_PEOPLE:
            raise GameError(phrase("This table is full: it takes {most} people, watchers included."), most=MOST_PEOPLE)
        people[person] = self.people.get(person, name)
        away = self.away.intersection({*people, *self.holders}) - {person}
        state = replace(self, people=people, away=away)._filled()
        return replace(state, host=person) if person == self.founder and state.seat_of(person) else state

    def named(self, person: str, typed: str) -> "TableState":
        visible = (
            each for each in " ".join(typed[:200].split()) if unicodedata.category(each)[0] != "C" or each == _JOINER
        )
        if len(name := "".join(visible).strip()) > LONGEST_NAME:
            raise GameError(phrase("A nickname has at most {most} characters."), most=LONGEST_NAME)
        return replace(self, people={**self.people, person: name})

    def left(self, person: str) -> "TableState":
        """A bot plays on for them, and they may come back."""
        gone = replace(self, away=self.away | {person}, founder="" if person == self.founder else self.founder)
        if seat := self.seat_of(person):
            gone = gone._lent(seat)
        return gone.with_other_host() if person == self.host else gone

    def returned(self, person: str) -> "TableState":
        seat = self.seat_of(person)
        return self._held(seat, person) if seat in self.lent else self

    def with_other_host(self) -> "TableState":
        """The first player who is here becomes the host. If there is none, nothing changes."""
        present = (person for seat in self.played if (person := self.holder(seat)) not in self.away)
        return replace(self, host=next(present, self.host))

    # A player

    def with_table(self, table: Table) -> "TableState":
        """After a card, a request or an undo. Whoever plays on turns down a wish to go back."""
        before = self.table
        assert before is not None
        if table.revision == before.revision and len(table.laid) < len(before.laid):
            table = _with_requests(table, before)
        moved = (table.revision, table.laid) != (before.revision, before.laid)
        state = replace(self, table=table, wish=None if moved else self.wish)
        return state._scored(table) if table.over else state

    def started_by(self, seat: int) -> "TableState":
        """Until the first card lies, the start may change hands."""
        if self.table is None or self.table.over or not self.table.untouched or self.table.game.mover == seat:
            return self
        record = self.table.redealt(first=seat, practice=self.table.record.practice)
        return replace(self, table=Table.of(record), line=self.line + 1)

    def wished(self, seat: int) -> "TableState":
        if self.wish or self.table is None or self.table.last_turn_of(seat) is None:
            return self
        return replace(self, wish=Wish(seat, frozenset())).agreed(seat)

    def agreed(self, seat: int) -> "TableState":
        return replace(self, wish=Wish(self.wish.seat, self.wish.agreed | {seat}))._granted() if self.wish else self

    # The host

    def with_players(self, players: int) -> "TableState":
        if self.table is not None:
            return self
        seated = [person for person in self.holders if person]
        if len(seated) > players:
            raise GameError(phrase("More people than that have a seat already."))
        holders, bots = (*seated, *[""] * players)[:players], (*self.bots, *[PARTNER] * players)[:players]
        return replace(self, rules=replace(self.rules, players=players), holders=holders, bots=bots)._filled()

    def dealt(self, seed: int) -> "TableState":
        if self.under_way:
            return self
        first = self.played[self.deal % len(self.played)] if self.played else 1
        table = Table.of(self._seated(Record.of(Game.deal(self.rules, seed, first=first))))
        return replace(self, table=table, deal=self.deal + 1, line=self.line + 1, wish=None)

    def handed(self, seat: int, person: str | None) -> "TableState":
        """A seat for its bot (None), for its holder again, or for a watcher. Nobody loses a seat that they are at."""
        holder = self.holder(seat)
        if seat in self.played and holder not in self.away and person != holder:
            raise GameError(phrase("That player is here, so the seat stays theirs."))
        if person is None:
            return self._lent(seat)
        return self._held(seat, person) if person == holder or person in self.watchers else self

    def claimed(self, expected: str, person: str) -> "TableState":
        """The seat that was kept for somebody, now that their browser is known; or else a bot's."""
        seat = self.seat_of(expected) or next((seat for seat in self.rules.seats if not self.holder(seat)), None)
        return self._held(seat, person) if seat and person not in self.holders else self

    def _held(self, seat: int, person: str) -> "TableState":
        before = self.holder(seat)
        # A friend's new device has no nickname yet.
        name = self.people.get(person) or self.people.get(before, "")
        state = replace(
            self,
            holders=(*self.holders[: seat - 1], person, *self.holders[seat:]),
            lent=self.lent - {seat},
            people={**self.people, **({before: ""} if before in self.people else {}), person: name},
            host=person if self.host in ("", before) else self.host,
            founder=person if before and self.founder == before else self.founder,
        )
        return state._reseated()

    def _lent(self, seat: int) -> "TableState":
        if self.table is None:
            return replace(self, holders=(*self.holders[: seat - 1], "", *self.holders[seat:]))._filled()
        return replace(self, lent=self.lent | {seat})._reseated()._granted() if self.holder(seat) else self

    def _filled(self) -> "TableState":
        if self.table is None and "" in self.holders and self.watchers:
            return self._held(self.holders.index("") + 1, self.watchers[0])._filled()
        return self

    def _seated(self, record: Record) -> Record:
        bots = {seat: self.bots[seat - 1] for seat in self.rules.seats if seat not in self.played}
        return replace(record, bots=bots, extras={} if bots else PEOPLE_ONLY)

    def _reseated(self) -> "TableState":
        if self.table is None or self.table.over or self.table.people == self.played:
            return self
        return replace(self, table=Table.of(self._seated(self.table.record)))

    def _granted(self) -> "TableState":
        if self.wish and self.wish.seat not in self.played:
            return replace(self, wish=None)
        if self.wish is None or self.table is None or not self.wish.agreed.issuperset(self.played):
            return self
        record = replace(self.table.undone(self.wish.seat).record, practice=True)
        return replace(self, table=Table.of(self._seated(record)), wish=None, line=self.line + 1)

    def _scored(self, table: Table) -> "TableState":
        names = tuple(
            self.people.get(self.holder(seat), "") if seat in table.people else None for seat in self.rules.seats
        )
        score = Score(self.deal, names, table.game.cards_left, table.record.practice)
        return replace(self, scores=(*self.scores, score)[-MOST_SCORES:], ending=Ending(table.record, self.holders))


def _with_requests(table: Table, before: Table) -> Table:
    """Taking a card back must not take back what the other people have since asked about other piles."""
    piles = [pile for pile in PILES if table.game.tops[pile] == before.game.tops[pile]]
    was, now = ({(seat, pile): strength for seat, strength, pile in each.game.requests} for each in (before, table))
    for seat, pile in sorted(was.keys() | now.keys()):
        if seat in table.people and pile in piles and was.get((seat, pile)) != now.get((seat, pile)):
            table = table.after(Request(seat, was.get((seat, pile), Strength.CLEAR), pile))
    return table
