"""All the games of one browser."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from hashlib import sha256
from itertools import count
from typing import Final

from thegame.engine.errors import GameError, phrase
from thegame.engine.notation import Record
from thegame.library.entry import PREFIX, Entry
from thegame.library.lines import contains, leads_to, merged, setup_of

MOST_GAMES: Final = 200


class LibraryFull(GameError):
    """Every place is taken by a game that may not be dropped."""


@dataclass(frozen=True)
class Library:
    """`texts` is the browser's storage by key. Keys that are not games' pass through untouched."""

    texts: Mapping[str, str] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return any(key.startswith(PREFIX) for key in self.texts)

    def __getitem__(self, name: str) -> Entry | None:
        return Entry.from_stored(self.texts.get(PREFIX + name))

    @cached_property
    def entries(self) -> dict[str, Entry]:
        """By name, the latest first."""
        names = [key.removeprefix(PREFIX) for key in self.texts if key.startswith(PREFIX)]
        found = [(name, entry) for name in reversed(names) if (entry := self[name])]
        return dict(sorted(found, key=lambda named: named[1].saved, reverse=True))

    @property
    def full(self) -> bool:
        return len(self.entries) >= MOST_GAMES

    @property
    def unreadable(self) -> int:
        return sum(key.startswith(PREFIX) for key in self.texts) - len(self.entries)

    def with_entry(self, name: str, entry: Entry | None) -> "Library":
        """None deletes it."""
        others = {key: text for key, text in self.texts.items() if key != PREFIX + name}
        return Library(others | ({PREFIX + name: entry.stored()} if entry else {}))

    def with_new(self, entry: Entry, salt: object = "") -> tuple["Library", str]:
        """The library with one more game, and its name. At the limit the oldest game without words makes room."""
        library = self
        if self.full:
            plain = [(name, each) for name, each in reversed(self.entries.items()) if not each.worded]
            if not plain:
                cause = phrase("My games is full: all {most} have a title or comments. Delete one to keep this game.")
                raise LibraryFull(cause, most=MOST_GAMES)
            library = self.with_entry(min(plain, key=lambda named: not named[1].over)[0], None)
        names = (sha256(f"{salt} {attempt} {entry.text}".encode()).hexdigest()[:8] for attempt in count())
        name = next(name for name in names if PREFIX + name not in self.texts)
        return library.with_entry(name, entry), name

    def holding(self, record: Record) -> Iterator[tuple[str, Entry]]:
        """The games that have every move and word of this record, the latest first."""
        setup = setup_of(record)
        for name, entry in self.entries.items():
            try:
                if entry.setup == setup and contains(entry.record, record):
                    yield name, entry
            except GameError:
                continue

    def with_record(self, record: Record, saved: datetime, loss: float | None = None) -> "Library":
        """With a game from elsewhere, unless all of it is here already."""
        if any(entry.practice == record.practice for _, entry in self.holding(record)):
            return self
        return self.with_new(Entry.of(record, saved, loss))[0]

    def with_loss(self, name: str, record: Record, loss: float) -> "Library":
        """With the coach's estimate for a game, if its moves are still these."""
        entry = self[name]
        if entry is None or not (leads_to(record, entry.record) and leads_to(entry.record, record)):
            return self
        return self.with_entry(name, replace(entry, loss=round(loss, 3)))

    def with_refused(self, name: str, was: str | None, wanted: str | None) -> "Library":
        """With a change that the browser refused, because another tab had changed the game first."""
        base, ours, theirs = Entry.from_stored(was), Entry.from_stored(wanted), self[name]
        if ours is None or (base and base.text == ours.text):
            return self
        if PREFIX + name not in self.texts:
            return self.with_entry(name, ours)
        same_game = theirs and (theirs.setup, theirs.practice) == (ours.setup, ours.practice)
        both = merged(base.record if base else None, ours.record, theirs.record) if theirs and same_game else None
        if theirs is None or both is None:
            return self.with_record(ours.record, ours.saved, ours.loss)
        loss = theirs.loss if both.steps == theirs.record.steps else None
        return self.with_entry(name, Entry.of(both, max(ours.saved, theirs.saved), loss))
