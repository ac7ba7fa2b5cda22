"""All that one owner keeps, as a value. Each change makes a new one, which lists what is still to be saved."""

import secrets
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import Final

from thegame.course.progress import Progress, read_progress, write_progress
from thegame.engine.errors import GameError, phrase
from thegame.engine.notation import Record
from thegame.store.database import Store
from thegame.store.library.entry import NOBODY, Entry
from thegame.store.library.merging import leads_to, setup_of, with_words, words_of

GAME: Final = "game/"
"""Each game has a key of its own, so that a move rewrites only that game."""
PROGRESS: Final = "progress"
"""Several keys may begin with this, after two changes at one instant. Their texts add up."""
LESSON: Final = "lesson"
"""The lesson that was last opened from a file."""

MOST_MEGABYTES: Final = 50
"""For a visitor from another device: over 15,000 games."""
LOCAL: Final = "local"
"""The owner who sits at the server's own machine, and whose library has no bound."""
MOST_MEGABYTES_OF_ALL: Final = 2000
"""A browser can forget its cookie and become a new owner, so other devices are also bounded together."""


@dataclass(frozen=True, eq=False)
class Library:
    """A deleted game leaves an empty text under its key, so that an old address cannot bring it back."""

    texts: Mapping[str, str] = field(default_factory=dict, repr=False)
    bounded: bool = False
    unsaved: Mapping[str, tuple[str | None, str]] = field(default_factory=dict, repr=False)
    """By key: the text that was read, and the one to replace it."""
    server_is_full: bool = False
    """Whether all the owners together have reached their bound."""

    def changed(self, texts: Mapping[str, str]) -> "Library":
        news = {key: text for key, text in texts.items() if text != self.texts.get(key)}
        unsaved = {key: (self.unsaved.get(key, (self.texts.get(key),))[0], text) for key, text in news.items()}
        return replace(self, texts={**self.texts, **news}, unsaved={**self.unsaved, **unsaved}) if news else self

    # Games

    def __bool__(self) -> bool:
        return any(text and key.startswith(GAME) for key, text in self.texts.items())

    def __getitem__(self, name: str) -> Entry | None:
        return Entry.from_stored(self.texts.get(GAME + name))

    def was_deleted(self, name: str) -> bool:
        return self.texts.get(GAME + name) == ""

    @cached_property
    def entries(self) -> dict[str, Entry]:
        """By name, the latest first."""
        names = [key.removeprefix(GAME) for key in self.texts if key.startswith(GAME)]
        found = [(name, entry) for name in reversed(names) if (entry := self[name])]
        return dict(sorted(found, key=lambda named: named[1].saved.timestamp(), reverse=True))

    @cached_property
    def unreadable(self) -> list[str]:
        """The games and the progress that are damaged, or of a newer release. They are never changed."""
        read = {GAME + name for name in self.entries}.union(self._progress_parts)
        kept = {key: text for key, text in self.texts.items() if text and key.startswith((GAME, PROGRESS))}
        return [text for key, text in kept.items() if key not in read]

    def lines_of(self, record: Record) -> Iterator[tuple[str, Entry]]:
        """The games that began as this one did, the latest first."""
        setup = setup_of(record)
        return ((name, entry) for name, entry in self.entries.items() if entry.setup == setup)

    def with_entries(self, entries: Mapping[str, Entry | None]) -> "Library":
        """By name. None deletes a game."""
        return self.within_bound(self.changed({GAME + name: e.stored() if e else "" for name, e in entries.items()}))

    def within_bound(self, grown: "Library") -> "Library":
        if self.bounded and grown._size > max(self._size, MOST_MEGABYTES * 2**20):
            cause = phrase(
                "This is not saved, because My games is full. The server keeps {most} MB for you. Delete some "
                "games to make room."
            )
            raise GameError(cause, most=MOST_MEGABYTES)
        if self.server_is_full and grown._size > self._size:
            raise GameError(phrase("This is not saved: the server has no room for more games. Tell whoever runs it."))
        return grown

    @cached_property
    def _size(self) -> int:
        return sum(map(len, self.texts.values()))

    # Progress

    @cached_property
    def learned(self) -> Progress:
        """The progress that belongs to no kept game."""
        return sum(self._progress_parts.values(), Progress())

    @cached_property
    def progress(self) -> Progress:
        """With what the owner's turns in the kept games add."""
        oldest_first = list(reversed(self.entries.values()))
        games = {name: game for entry in oldest_first for name, game in entry.result.items()}
        mistakes = {name: mistake for entry in oldest_first for name, mistake in entry.mistakes.items()}
        return self.learned + Progress(games=games, mistakes=mistakes)

    def with_progress(self, more: Progress) -> "Library":
        if (total := self.learned + more) == self.learned:
            return self
        key = next(iter(self._progress_parts), None)
        key = key or (f"{PROGRESS}-{new_name()}" if self.texts.get(PROGRESS) else PROGRESS)
        return self.changed(dict.fromkeys(self._progress_parts, "") | {key: write_progress(total)})

    def without_progress(self) -> "Library":
        """The games stay, and count no more."""
        counted = {name: entry for name, entry in self.entries.items() if entry.result or entry.mistakes}
        emptied = self.changed(dict.fromkeys(self._progress_parts, ""))
        return emptied.with_entries({name: replace(entry, result={}, mistakes={}) for name, entry in counted.items()})

    @cached_property
    def _progress_parts(self) -> dict[str, Progress]:
        parts = {}
        for key in filter(lambda key: key.startswith(PROGRESS) and self.texts[key], self.texts):
            with suppress(GameError):
                parts[key] = read_progress(self.texts[key], checked=True)
        return parts


def new_name() -> str:
    return secrets.token_hex(6)


def read_library(store: Store, owner: str, known: Library | None = None) -> Library:
    """`known` itself if nothing has changed since it was read."""
    texts, bounded = store.texts(owner), owner != LOCAL
    full = bounded and store.megabytes() > MOST_MEGABYTES_OF_ALL
    if known is not None and known.texts is texts and known.server_is_full == full:
        return known
    return Library(texts, bounded, server_is_full=full)


def save_library(store: Store, owner: str, library: Library) -> Library:
    return replace(library, texts=store.replace(owner, library.unsaved), unsaved={}) if library.unsaved else library


def file_game(store: Store, owner: str, name: str, record: Record, turns: Iterable[int]) -> None:
    """Put a shared table's game among an owner's games, with the numbers of the turns that they played.

    A later call with the same `name` brings the game up to date and keeps the owner's comments. A game that they have
    deleted stays deleted. Raises a `GameError` if their library is full.
    """
    library = read_library(store, owner)
    entry = Entry.new(record, datetime.fromtimestamp(store.clock()), turns, NOBODY)
    if kept := library[name]:
        if kept.record.steps == record.steps and kept.played == entry.played:
            return
        if leads_to(kept.record, record):
            entry = Entry.of(with_words(record, words_of(kept.record)), replace(entry, result=kept.result))
        elif words_of(kept.record):
            # The comments are about turns that have since been taken back.
            library = library.with_entries({f"{name}-{kept.turns}": kept})
    if not library.was_deleted(name):
        save_library(store, owner, library.with_entries({name: entry}))
