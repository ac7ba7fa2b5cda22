"""Keeping the game on a table and its entry in step, whatever Back, a link or another tab has done."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from thegame.engine.errors import GameError
from thegame.engine.notation import Record
from thegame.engine.rules import Play, Request
from thegame.library.entry import Entry
from thegame.library.lines import leads_to, merged, setup_of, with_words, words_of
from thegame.library.shelf import Library


@dataclass(frozen=True)
class Bookmark:
    """A table's tie to the library. On arrival it has only the `name` from the address."""

    name: str = ""
    record: Record | None = None
    """The record as it was when last compared with the library."""
    text: str = ""
    """The entry's text at that time."""
    later: str = ""
    """The name of a kept game that goes on from the one on the table."""


class Kept(NamedTuple):
    library: Library
    bookmark: Bookmark
    record: Record
    """What the table should now show: the same object, unless the library knows more."""


def keep(library: Library, bookmark: Bookmark, record: Record, now: datetime, salt: object = "") -> Kept:
    """Save what is new in the record, and take up what is new in its entry. Raises `LibraryFull`."""
    entry = library[bookmark.name]
    if record is bookmark.record and (entry is None or entry.text == bookmark.text):
        return Kept(library, bookmark, record)
    if entry and (both := _together(bookmark, record, entry)):
        base, record = both
        if record == base:
            return Kept(library, Bookmark(bookmark.name, record, entry.text), record)
        if _may_replace(record, base):
            if not _worth_keeping(record):
                return Kept(library.with_entry(bookmark.name, None), Bookmark(record=record), record)
            saved = Entry.of(record, now, entry.loss if record.steps == base.steps else None, entry.setup)
            return Kept(library.with_entry(bookmark.name, saved), Bookmark(bookmark.name, record, saved.text), record)
    return _placed(library, record, now, salt)


def _together(bookmark: Bookmark, record: Record, entry: Entry) -> tuple[Record, Record] | None:
    """The entry's record, and the table's with the entry's news in it. None if they are different games."""
    if entry.practice != record.practice or entry.setup != setup_of(record):
        return None
    if bookmark.record and entry.text == bookmark.text:
        return bookmark.record, record
    try:
        theirs = entry.record
    except GameError:
        return None
    # An address may be old, so on arrival its words yield to the entry's.
    ours = record if bookmark.record else with_words(record, {**words_of(record), **_words_within(theirs, record)})
    both = merged(bookmark.record, ours, theirs)
    return None if both is None else (theirs, record if both == record else both)


def _words_within(theirs: Record, record: Record) -> dict[tuple[str, object], object]:
    said = words_of(record)
    return {place: text for place, text in words_of(theirs).items() if place in said}


def _may_replace(record: Record, base: Record) -> bool:
    """Undo shortens an entry, unless that would cost a result, a comment, or whole turns played in earnest."""
    if leads_to(base, record):
        return True
    if base.view.outcome or not leads_to(record, base) or words_of(record) != words_of(base):
        return False
    undone = base.steps[len(record.steps) :]
    return record.practice or record.game is None or all(isinstance(step, Play | Request) for step in undone)


def _worth_keeping(record: Record) -> bool:
    return record.game is None or bool(words_of(record)) or any(isinstance(step, Play) for step in record.steps)


def _placed(library: Library, record: Record, now: datetime, salt: object) -> Kept:
    """A record with no entry of its own: the same as a kept game, on its way to one, or a new one."""
    holders = list(library.holding(record))
    for name, entry in holders:
        if entry.practice == record.practice and entry.record.steps == record.steps and _worth_keeping(record):
            record = with_words(record, words_of(entry.record))
            return Kept(library, Bookmark(name, record, entry.text), record)
    later = next((name for name, entry in holders if not entry.over and entry.record.steps != record.steps), "")
    if not _worth_keeping(record) or (holders and not record.view.outcome):
        return Kept(library, Bookmark(record=record, later=later), record)
    entry = Entry.of(record, now)
    library, name = library.with_new(entry, salt)
    return Kept(library, Bookmark(name, record, entry.text), record)
