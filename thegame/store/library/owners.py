"""Each owner's games and progress in the store."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from typing import Final

from thegame.engine.notation import Record
from thegame.store.database import Store
from thegame.store.library import Entry, Library
from thegame.store.library.entry import NOBODY
from thegame.store.library.merging import leads_to, with_words, words_of

LOCAL: Final = "local"
"""The owner who sits at the server's own machine, and whose library has no bound."""
MOST_MEGABYTES_OF_ALL: Final = 2000
"""A browser can forget its cookie and become a new owner, so other devices are also bounded together."""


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
