"""One kept game: its file, whose turns it holds, and what they add to the owner's progress."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from functools import lru_cache
from typing import Annotated, Final, Literal, NamedTuple

import msgspec
from msgspec import Meta

from thegame.coach import Review
from thegame.course.level import PlayedGame
from thegame.course.progress import Mistake, Name, Progress
from thegame.engine.errors import GameError
from thegame.engine.notation import PlayedBy, Record, Text, read, write
from thegame.engine.notation.record import split_turns
from thegame.engine.rules import CARDS, MOST_PLAYERS, Play, Rules
from thegame.store.library.merging import setup_of

NOBODY: Final = 0
"""The `claim` of an owner who has said that the game is not theirs."""


@dataclass(frozen=True, kw_only=True)
class Saved:
    """What cannot be worked out from a game's file. An export holds only this."""

    version: Literal[1, 2] = 2
    text: str = field(repr=False)
    saved: datetime
    loss: Annotated[float, Meta(ge=-len(CARDS), le=len(CARDS))] | None = None
    """Cards lost per turn, in the owner's turns if there are any. None until the coach has graded these very turns."""
    played: tuple[int, ...] = ()
    """The numbers of the turns that the owner was seen to play."""
    claim: int | None = None
    """A turn of the player whom the owner says they were, or `NOBODY`. None until they are asked."""
    result: dict[Name, PlayedGame] = field(default_factory=dict, repr=False)
    mistakes: dict[Name, Mistake] = field(default_factory=dict, repr=False)
    """This and `result` are the game's part of the owner's progress."""


@dataclass(frozen=True, kw_only=True)
class Entry(Saved):
    """With enough about the game to list it without playing it through."""

    setup: str
    title: Text
    players: Annotated[int, Meta(ge=1, le=MOST_PLAYERS)]
    rules: str
    turns: int
    cards_left: int
    over: bool
    dealt: bool
    """False for a position, or a game followed from real cards."""
    practice: bool
    mine: tuple[int, ...]
    """The numbers of the owner's turns: those `played`, and those of the `claim`."""
    doubtful: bool
    """Whether the owner has yet to say who played some of the turns."""

    @classmethod
    def of(cls, record: Record, known: Saved, setup: str = "") -> "Entry":
        """`known` gives all but the text. `setup` saves working it out, where the caller has it."""
        view, turns = record.view, people_turns(record)
        claimed = next(((turn.seat, turn.player) for turn in turns if turn.number == known.claim), None)
        played = {turn.number for turn in begun_turns(record)}.intersection(known.played)
        mine = played | {turn.number for turn in turns if (turn.seat, turn.player) == claimed}
        return cls(
            text=write(record),
            saved=known.saved.astimezone(UTC),
            loss=known.loss,
            played=tuple(sorted(played)),
            claim=known.claim,
            result=known.result,
            mistakes=known.mistakes,
            setup=setup or setup_of(record),
            title=record.title,
            players=view.rules.players,
            rules=view.rules.name,
            turns=len(split_turns(record.steps)),
            cards_left=view.cards_left,
            over=view.outcome is not None,
            dealt=record.game is not None,
            practice=record.practice,
            mine=tuple(sorted(mine)),
            doubtful=known.claim is None and any(turn.number not in mine for turn in turns),
        )

    @classmethod
    def new(cls, record: Record, now: datetime, played: Iterable[int] = (), claim: int | None = None) -> "Entry":
        return cls.of(record, Saved(text="", saved=now, played=tuple(played), claim=claim))

    @property
    def record(self) -> Record:
        """Raises a `GameError` if the text has been damaged."""
        return replayed(self.text)

    @property
    def options(self) -> Rules | None:
        """The rules, if they may have On Fire or house rules. Only the file's header is read."""
        header = self.text.partition("\n\n")[0]
        with suppress(GameError):
            return None if header.startswith("format: thegame 1") else read(header).rules
        return None

    @property
    def words(self) -> str:
        """What a search looks through: the title, the header without the deck, and the comments."""
        found = re.findall(r"^(?!deck|format)[\w-]+: .*|\{[^}]*", self.text, re.MULTILINE)
        return " ".join([self.title.original, *self.title.translations.values(), *found])

    def claimed(self, claim: int) -> "Entry":
        """After the owner has said which player they were. The game is then to be graded for those turns."""
        return Entry.of(self.record, replace(self, claim=claim, loss=None, result={}, mistakes={}), self.setup)

    def graded(self, review: Review, day: date, hinted: Collection[str]) -> "Entry":
        if not self.mine:
            return replace(self, loss=round(review.of_seat(None).loss_per_turn, 3))
        own = self.own_part(review)
        earned = Progress.of_review(own, day, hinted)
        return replace(self, loss=round(own.loss_per_turn, 3), result={**earned.games}, mistakes={**earned.mistakes})

    def own_part(self, review: Review) -> Review:
        """A review of the owner's turns alone, whoever held their seat in the end."""
        return replace(review.of_turns(self.mine), record=replace(review.record, bots={}))

    def stored(self) -> str:
        return msgspec.json.encode(self).decode()

    @classmethod
    def from_stored(cls, text: str | None) -> "Entry | None":
        """None for what this release cannot read, which is then left alone."""
        try:
            return msgspec.json.decode(text, type=cls) if text else None
        except (msgspec.DecodeError, RecursionError):
            return None


class Begun(NamedTuple):
    """A turn that has a card, or has ended. `step` is that card's place among the record's steps."""

    number: int
    step: int
    seat: int
    player: PlayedBy


def begun_turns(record: Record) -> Iterator[Begun]:
    """A dealt game is not replayed for this, since it is asked at every card."""
    for number, (start, steps, end) in enumerate(split_turns(record.steps), 1):
        step = start + next((n for n, each in enumerate(steps) if isinstance(each, Play)), len(steps))
        if end or step < start + len(steps):
            seat = record.game.events[step].mover if record.game else record.turns[number - 1].seat
            yield Begun(number, step, seat, record.played_by.get(number, record.usual_player(seat)))


def people_turns(record: Record) -> list[Begun]:
    """The turns that could be the owner's. In a position these are seat 1's, since no other hand is known."""
    return [turn for turn in begun_turns(record) if not turn.player.bot and (record.game or turn.seat == 1)]


@lru_cache(maxsize=32)
def replayed(text: str) -> Record:
    return read(text)
