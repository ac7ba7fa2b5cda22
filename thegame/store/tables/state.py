"""The people at a shared table and their game, as one frozen value. A person is known by their browser's key."""

import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Final, NamedTuple

from thegame.bots import BOT_NAMES
from thegame.engine.errors import GameError, phrase
from thegame.engine.game import Game
from thegame.engine.notation import PlayedBy, Record
from thegame.engine.rules import PILES, Request, Rules, Strength
from thegame.table import PARTNER, Table, with_bots

LONGEST_NAME: Final = 20
MOST_PEOPLE: Final = 40
MOST_GAMES: Final = 500

_MOST_HEARD: Final = 32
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


class Unfiled(NamedTuple):
    """A game that has yet to enter its players' own games. `turns` are each such person's turn numbers."""

    number: int
    deal: int
    record: Record
    turns: Mapping[str, tuple[int, ...]]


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
    owners: Mapping[str, str] = field(default_factory=dict)
    """Under whose name each person's games are kept. Two browsers on the tutor's own machine have one owner."""
    lent: frozenset[int] = frozenset()
    coaching: bool = True
    pace: str = "normal"
    room: str = ""
    """The code of the class that was seated here."""
    contested: bool = False
    """Other tables of the class are still playing this table's first deal."""

    table: Table | None = None
    players: tuple[tuple[str, ...], ...] = ()
    """For each turn, the people and bots who laid its cards or ended it. A seat can change hands in mid-turn."""
    deal: int = 0
    line: int = 0
    """It grows whenever the turns are numbered afresh, so that a late click cannot land in another game."""
    wish: Wish | None = None
    scores: tuple[Score, ...] = ()
    unfiled: tuple[Unfiled, ...] = ()
    heard: tuple[str, ...] = ()
    """The ids of the latest moves. A page that is reloaded before the answer comes sends its move again."""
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

    @property
    def deal_is_open(self) -> bool:
        """Whether the hidden cards may be shown."""
        return self.table is not None and self.table.over and not self.is_secret(self.deal)

    def is_secret(self, deal: int) -> bool:
        return self.contested and deal == 1

    # Who played what

    def turns_of(self, person: str) -> tuple[int, ...]:
        """The numbers of the turns that were this person's from the first card to the last."""
        return tuple(number for number, players in enumerate(self.players, 1) if players == (person,))

    def player_at(self, seat: int) -> str:
        """The person or the bot who plays a seat now."""
        return self.holder(seat) if seat in self.played else self.bots[seat - 1]

    def usual_player(self, seat: int) -> str:
        """The person who played most of a seat's turns. If nobody has played one, whoever is at the seat."""
        turns = zip(self.table.turns if self.table else (), self.players, strict=False)
        people = Counter(each for turn, players in turns if turn.seat == seat for each in players if not is_bot(each))
        return max(people, key=people.__getitem__, default=self.player_at(seat))

    def record(self) -> Record:
        """The game as it is kept: with the nicknames, and with who played each turn."""
        assert self.table is not None

        def named(player: str) -> PlayedBy:
            return PlayedBy(player, bot=True) if is_bot(player) else PlayedBy(self.people.get(player, ""))

        usual = {seat: self.usual_player(seat) for seat in self.rules.seats}
        bots = {seat: player for seat, player in usual.items() if is_bot(player)}
        played_by = {
            turn.number: named(max((each for each in players if each != usual[turn.seat]), key=is_bot))
            for turn, players in zip(self.table.turns, self.players, strict=False)
            if players != (usual[turn.seat],)
        }
        names = {seat: named(player).name for seat, player in usual.items() if seat not in bots}
        return replace(with_bots(self.table.record, bots), names=names, played_by=played_by)

    @property
    def game_number(self) -> int:
        """Counts the endings at this table: a deal that is taken back and played again ends twice."""
        return len(self.scores) + self.under_way

    def awaits_room(self, person: str) -> bool:
        """Whether a game of theirs could not be filed, because their library is full."""
        return person in self.owners and any(
            person in game.turns and not self.is_secret(game.deal) for game in self.unfiled
        )

    def with_game_unfiled(self) -> "TableState":
        turns = {person: self.turns_of(person) for person in self.people if person in self._participants}
        return replace(self, unfiled=(*self.unfiled, Unfiled(self.game_number, self.deal, self.record(), turns)))

    @property
    def _participants(self) -> set[str]:
        return {*self.holders, *(player for players in self.players for player in players)}

    # Anybody

    def joined(self, person: str, name: str = "", owner: str = "") -> "TableState":
        """Before the deal a newcomer takes a free seat. After it they watch."""
        kept = self._participants.union(*(game.turns for game in self.unfiled))
        people = {each: known for each, known in self.people.items() if each in kept or each not in self.away}
        if person not in people and len(people) >= MOST_PEOPLE:
            raise GameError(phrase("This table is full: it takes {most} people, watchers included."), most=MOST_PEOPLE)
        people[person] = self.people.get(person, name)
        away = self.away.intersection({*people, *self.holders}) - {person}
        owners = {each: known for each in people if (known := (each == person and owner) or self.owners.get(each))}
        state = replace(self, people=people, owners=owners, away=away)._filled()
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
        return replace(gone, host="").with_other_host() if person == self.host else gone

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
        players = self.players[: _turns_begun(table)]
        if (table.revision, len(table.laid)) > (before.revision, len(before.laid)):
            earlier = players[-1] if len(players) == before.revision else ()
            sharing = tuple(dict.fromkeys((*earlier, self.player_at(before.game.mover))))
            players = (*players[: before.revision - 1], sharing)
        state = replace(self, table=table, players=players, wish=None if moved else self.wish)
        return state._scored(table) if table.over and not before.over else state

    def with_heard(self, event_id: str) -> "TableState":
        return replace(self, heard=(*self.heard, event_id)[-_MOST_HEARD:]) if event_id else self

    def started_by(self, seat: int) -> "TableState":
        """Until the first card lies, the start may change hands."""
        if self.table is None or self.table.over or not self.table.untouched or self.table.game.mover == seat:
            return self
        record = self.table.redealt(first=seat, practice=self.table.record.practice)
        return replace(self, table=Table.of(record), line=self.line + 1)

    def wished(self, seat: int) -> "TableState":
        if self.wish or self.table is None or self.table.last_turn_of(seat) is None:
            return self
        self._check_room_for_a_game()
        return replace(self, wish=Wish(seat, frozenset())).agreed(seat)

    def agreed(self, seat: int) -> "TableState":
        return replace(self, wish=Wish(self.wish.seat, self.wish.agreed | {seat}))._granted() if self.wish else self

    # The host

    def with_players(self, players: int) -> "TableState":
        if self.table is not None:
            return self
        seated = [person for person in self.holders if person]
        if len(seated) > players:
            raise GameError(phrase("There are already more people at the table than that."))
        holders, bots = (*seated, *[""] * players)[:players], (*self.bots, *[PARTNER] * players)[:players]
        return replace(self, rules=replace(self.rules, players=players), holders=holders, bots=bots)._filled()

    def dealt(self, seed: int) -> "TableState":
        if self.under_way:
            return self
        self._check_room_for_a_game()
        first = self.played[self.deal % len(self.played)] if self.played else 1
        table = Table.of(self._seated(Record.of(Game.deal(self.rules, seed, first=first))))
        return replace(self, table=table, players=(), deal=self.deal + 1, line=self.line + 1, wish=None)

    def handed(self, seat: int, person: str | None) -> "TableState":
        """A seat for its bot (None), for its holder again, or for a watcher. Nobody loses a seat that they are at."""
        holder = self.holder(seat)
        if seat in self.played and holder not in self.away and person != holder:
            raise GameError(phrase("That player is still at the table, so the seat stays theirs."))
        if person is None:
            return self._lent(seat)
        return self._held(seat, person) if person == holder or person in self.watchers else self

    # A class

    def reserved(self, seat: int, expected: str) -> "TableState":
        """A seat is kept for a pupil whose browser is not known yet."""
        return replace(self, holders=self._holders_with(seat, expected), lent=self.lent - {seat})._reseated()

    def claimed(self, expected: str, person: str) -> "TableState":
        seat = self.seat_of(expected)
        return self._held(seat, person) if seat and person not in self.holders else self

    def uncontested(self) -> "TableState":
        """Once the common deal is out, whoever still plays it may have heard of its cards."""
        table = self.table
        if table and not self.scores:
            table = replace(table, record=replace(table.record, practice=True))
        return replace(self, contested=False, table=table)

    def _check_room_for_a_game(self) -> None:
        if len(self.scores) >= MOST_GAMES:
            raise GameError(phrase("This table has played {most} games. Please open a new one."), most=MOST_GAMES)

    def _holders_with(self, seat: int, person: str) -> tuple[str, ...]:
        return (*self.holders[: seat - 1], person, *self.holders[seat:])

    def _held(self, seat: int, person: str) -> "TableState":
        before = self.holder(seat)
        state = replace(
            self,
            holders=self._holders_with(seat, person),
            lent=self.lent - {seat},
            people={**self.people, person: self.people.get(person, "")},
            host=person if self.host in ("", before) else self.host,
            founder=person if before and self.founder == before else self.founder,
        )
        return state._reseated()

    def _lent(self, seat: int) -> "TableState":
        if self.table is None:
            return replace(self, holders=self._holders_with(seat, ""))._filled()
        return replace(self, lent=self.lent | {seat})._reseated()._granted() if self.holder(seat) else self

    def _filled(self) -> "TableState":
        if self.table is None and "" in self.holders and self.watchers:
            return self._held(self.holders.index("") + 1, self.watchers[0])._filled()
        return self

    def _seated(self, record: Record) -> Record:
        return with_bots(record, {seat: self.bots[seat - 1] for seat in self.rules.seats if seat not in self.played})

    def _reseated(self) -> "TableState":
        if self.table is None or self.table.people == self.played:
            return self
        return replace(self, table=Table.of(self._seated(self.table.record)))

    def _granted(self) -> "TableState":
        if self.wish and self.wish.seat not in self.played:
            return replace(self, wish=None)
        if self.wish is None or self.table is None or not self.wish.agreed.issuperset(self.played):
            return self
        record = replace(self.table.undone(self.wish.seat).record, practice=True)
        table = Table.of(self._seated(record))
        return replace(self, table=table, players=self.players[: _turns_begun(table)], wish=None, line=self.line + 1)

    def _scored(self, table: Table) -> "TableState":
        usual = map(self.usual_player, self.rules.seats)
        names = tuple(None if is_bot(player) else self.people.get(player, "") for player in usual)
        score = Score(self.deal, names, table.game.cards_left, table.record.practice)
        return replace(self, scores=(*self.scores, score)).with_game_unfiled()


def is_bot(player: str) -> bool:
    return player in BOT_NAMES


def _turns_begun(table: Table) -> int:
    return table.revision - 1 + bool(table.laid)


def _with_requests(table: Table, before: Table) -> Table:
    """Taking a card back must not take back what the other people have since asked about other piles."""
    piles = [pile for pile in PILES if table.game.tops[pile] == before.game.tops[pile]]
    was, now = ({(seat, pile): strength for seat, strength, pile in each.game.requests} for each in (before, table))
    for seat, pile in sorted(was.keys() | now.keys()):
        if seat in table.people and pile in piles and was.get((seat, pile)) != now.get((seat, pile)):
            table = table.after(Request(seat, was.get((seat, pile), Strength.CLEAR), pile))
    return table
