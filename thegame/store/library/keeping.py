"""Keeping the game on a table and its entry in step, whatever Back, a link or another tab has done."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from thegame.engine.errors import GameError
from thegame.engine.notation import Record
from thegame.engine.rules import Play, Request
from thegame.store.library.entry import Entry, begun_turns, people_turns
from thegame.store.library.games import Library, new_name
from thegame.store.library.merging import contains, joined, leads_to, merged, setup_of, with_words, words_of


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
    played: frozenset[int] = frozenset()
    """The turns of `record` that the owner was seen to play. They outlast the entry, for a line that branches off."""
    claim: int | None = None


class Kept(NamedTuple):
    library: Library
    bookmark: Bookmark
    record: Record
    """What the table should now show: the same object, unless the library knows more."""


def keep(library: Library, bookmark: Bookmark, record: Record, now: datetime) -> Kept:
    """Save what is new in the record, and take up what is new in its entry. Raises a `GameError` if it is full."""
    name, before, entry = bookmark.name, bookmark.record, library[bookmark.name]
    if record is before and (entry is None or entry.text == bookmark.text):
        return Kept(library, bookmark, record)
    moved = _turns_since(before, record) if before else set()
    played = _shared(bookmark.played, before, record) | (moved if _has_one_person(record) else set())
    bookmark = replace(bookmark, played=frozenset(played), later="" if moved else bookmark.later)
    if library.was_deleted(name) and not (before and (moved or words_of(before) != words_of(record))):
        return Kept(library, replace(bookmark, record=record), record)
    if entry and (both := _together(bookmark, record, entry)):
        base, record = both
        if record == base:
            later = bookmark.later if before else _practised_since(library, entry)
            return _at(library, name, entry, record, later)
        if _may_replace(record, base):
            if not _worth_keeping(record):
                return Kept(library.with_entries({name: None}), Bookmark(record=record), record)
            known = replace(entry, saved=now, played=tuple(_shared(entry.played, base, record) | played))
            saved = Entry.of(record, known if record.steps == base.steps else replace(known, loss=None), entry.setup)
            return _at(library.with_entries({name: saved}), name, saved, record, bookmark.later)
    return _placed(library, replace(bookmark, claim=entry.claim) if entry and before else bookmark, record, now)


def _at(library: Library, name: str, entry: Entry, record: Record, later: str = "") -> Kept:
    return Kept(library, Bookmark(name, record, entry.text, later, frozenset(entry.played), entry.claim), record)


def _practised_since(library: Library, entry: Entry) -> str:
    """Undo across a draw goes on in an entry of its own. An older address must still lead there."""
    since = ((name, each) for name, each in library.entries.items() if each.saved > entry.saved and each.practice)
    return next((name for name, each in since if each.setup == entry.setup and not each.over), "")


def _has_one_person(record: Record) -> bool:
    """Where several people share the screen, only the owner can say which of them they are."""
    return record.game is None or record.rules.players - len(record.bots) == 1


def _turns_since(before: Record, record: Record) -> set[int]:
    """The turns that people have begun since the record was `before`."""
    if not leads_to(before, record):
        return set()
    return {turn.number for turn in people_turns(record) if turn.step >= len(before.steps)}


def _shared(turns: Collection[int], other: Record | None, record: Record) -> set[int]:
    """Those of another record's turns that began in this one too."""
    if other is None or not turns:
        return set()
    common = sum(1 for _ in takewhile(bool, map(eq, other.steps, record.steps)))
    return {turn.number for turn in begun_turns(record) if turn.number in turns and turn.step < common}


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


def _placed(library: Library, bookmark: Bookmark, record: Record, now: datetime) -> Kept:
    """A record with no entry of its own: the same as a kept game, on its way to one, or a new one."""
    holders: list[tuple[str, Entry]] = []
    for name, entry in library.lines_of(record):
        try:
            theirs = entry.record
        except GameError:
            continue
        same = entry.practice == record.practice and theirs.steps == record.steps and _worth_keeping(record)
        # A file that has just been saved may have more words than its game, such as the coach's.
        if same and (contains(theirs, record) or not bookmark.record) and (both := joined(theirs, record)):
            loss = entry.loss if bookmark.played.issubset(entry.played) else None
            saved = Entry.of(both, replace(entry, loss=loss, played=(*entry.played, *bookmark.played)), entry.setup)
            return _at(library.with_entries({name: saved}), name, saved, record if both == record else both)
        if contains(theirs, record):
            holders.append((name, entry))
    played, claim = set(bookmark.played), bookmark.claim
    for _, entry in holders if bookmark.record is None else ():
        played, claim = played | _shared(entry.played, entry.record, record), entry.claim if claim is None else claim
    later = next((name for name, entry in holders if not entry.over and entry.record.steps != record.steps), "")
    if not _worth_keeping(record) or (holders and not record.view.outcome):
        return Kept(library, Bookmark("", record, "", later, frozenset(played), claim), record)
    name, entry = new_name(), Entry.new(record, now, played, claim)
    return _at(library.with_entries({name: entry}), name, entry, record)
