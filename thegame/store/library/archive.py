"""Games and progress on their way in or out: an export, a game's file, or what an earlier release left in a browser."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields, replace
from datetime import datetime
from hashlib import sha256
from typing import Any, Final, NamedTuple

import msgspec

from thegame.course.progress import MOST_BYTES, Progress, check_mistake, game_name, read_progress, write_progress
from thegame.engine.errors import GameError, UnreadableText, phrase
from thegame.engine.notation import Record, from_link, read
from thegame.engine.notation.header import newer_format
from thegame.engine.notation.text import decoded
from thegame.store.library.entry import Entry, Saved
from thegame.store.library.games import GAME, LESSON, PROGRESS, Library, new_name
from thegame.store.library.merging import joined

FORMAT: Final = "thegame-library"
VERSION: Final = 2

_BYTES_OF_GAMES: Final = 8 * 2**20
"""In one exported file, which must read back with the progress."""
_MOST_WARNINGS: Final = 20
_MOVED: Final = "moved"
"""The key of the digests of all the texts that have moved in from browsers."""
_OLD_GAME, _OLD_PROGRESS = "thegame/game/", "thegame/progress"
_OLD_LAST_GAME, _OLD_LESSON = "thegame/last-game", "thegame/own-lesson-1"


@dataclass(frozen=True, kw_only=True)
class _Exported(Saved):
    name: str = ""


class Imported(NamedTuple):
    library: Library
    new: int
    warnings: tuple[GameError, ...] = ()
    understood: Record | None = None
    """What the file of a single game was read as."""


def export_parts(library: Library) -> list[list[str]]:
    """The names of the games in each file of an export. One file holds some thousands."""
    parts, size = [list[str]()], 0
    for name in library.entries:
        more = len(library.texts[GAME + name].encode())
        if size + more > _BYTES_OF_GAMES and parts[-1]:
            parts, size = [*parts, []], 0
        parts[-1].append(name)
        size += more
    return parts


def write_archive(library: Library, names: Iterable[str]) -> str:
    games = [{"name": name} | {f.name: getattr(library.entries[name], f.name) for f in fields(Saved)} for name in names]
    whole = {"format": FORMAT, "version": VERSION, "games": games}
    whole |= {"progress": msgspec.Raw(write_progress(library.learned)), "unreadable": library.unreadable}
    return msgspec.json.encode(whole).decode() + "\n"


def imported(library: Library, data: bytes, now: datetime, tell: Callable[[float], object] | None = None) -> Imported:
    """With an export, a file of progress, or one game. Every game is played through, and one fault refuses the file.

    `tell` is called with the share of the work that is done.
    """
    text, adding = decoded(data, MOST_BYTES), _Adding(library)
    if not ('"thegame-' in text or re.match(r"""\s*+(?:[\[{]\s*+)++(?:["'“\]}]|$)""", text)):
        record = read(data)
        adding.add("", Entry.new(record, now), record, from_export=False)
        return Imported(adding.done(), adding.new, understood=record)
    games, adding.progress = _parts_of(text)
    warnings: list[GameError] = []
    for number, found in reversed(list(enumerate(games, 1))):
        try:
            record = adding.add_exported(found)
        except GameError as error:
            raise _in_game(number, error) from None
        warnings = [*(_in_game(number, each) for each in record.warnings), *warnings][:_MOST_WARNINGS]
        if tell:
            tell(1 - number / len(games))
    return Imported(adding.done(), adding.new, tuple(warnings))


def moved_in(library: Library, texts: Mapping[str, str], now: datetime) -> Library:
    """With a browser's storage, by key. No text moves twice, and one that cannot be read is kept as it is."""
    before = library.texts.get(_MOVED, "")
    digests = {key: sha256(f"{key} {text}".encode()).hexdigest()[:12] for key, text in texts.items()}
    moved = set(before.split())
    news = {key: text for key, text in texts.items() if text and digests[key] not in moved}
    adding, others = _Adding(library), {}
    # The progress comes first, so that each game can take its part of it.
    for key, text in sorted(news.items(), key=lambda item: (item[0] != _OLD_PROGRESS, item[0] == _OLD_LAST_GAME)):
        name = key.removeprefix(_OLD_GAME)
        try:
            if key == _OLD_PROGRESS:
                adding.progress = read_progress(text)
            elif key == _OLD_LESSON:
                others[LESSON] = library.texts.get(LESSON) or text
            elif key == _OLD_LAST_GAME:
                adding.add("", Entry.new(record := from_link(text), now), record, from_export=False)
            elif key.startswith(_OLD_GAME) and not library.was_deleted(name):
                adding.add_exported(json.loads(text), name)
        except (ValueError, RecursionError):
            others[f"{PROGRESS}-{digests[key]}" if key == _OLD_PROGRESS else GAME + digests[key]] = f"{key} {text}"
    others[_MOVED] = " ".join([before, *(digests[key] for key in news)])
    return library.within_bound(adding.done().changed(others)) if news else library


class _Adding:
    """Gathers games for one change of a library, in time that grows as their number does."""

    def __init__(self, library: Library) -> None:
        self.library, self.progress, self.new = library, Progress(), 0
        self._changed: dict[str, Entry] = {}
        self._texts = {entry.text: name for name, entry in library.entries.items()}
        self._by_setup = defaultdict[tuple[str, bool], list[str]](list)
        for name, entry in library.entries.items():
            self._by_setup[entry.setup, entry.practice].append(name)
        self._mistakes_at: dict[object, str] | None = None

    def add_exported(self, found: Any, name: str = "") -> Record:
        if isinstance(found, dict) and isinstance(version := found.get("version"), int) and version > VERSION:
            raise newer_format(str(version))
        try:
            known = msgspec.convert(found, _Exported)
            for mistake in known.mistakes.values():
                check_mistake(mistake)
            known = replace(known, saved=datetime.fromtimestamp(known.saved.timestamp(), known.saved.tzinfo))
        except (ValueError, OverflowError, OSError, msgspec.ValidationError):
            raise UnreadableText(phrase("A saved game is damaged.")) from None
        record = read(known.text)
        entry = Entry.of(record, self._with_old_results(known, record) if known.version == 1 else known)
        self.add(name or known.name, entry, record, from_export=True)
        return record

    def add(self, name: str, entry: Entry, record: Record, *, from_export: bool) -> None:
        """As a new game, unless it is another state of one that was here before."""
        same = self._texts.get(entry.text)
        for other in [same] if same else sorted(self._by_setup[entry.setup, entry.practice], key=name.__ne__):
            kept = self._changed.get(other) or self.library.entries[other]
            # Under two names, only the very same moves are one game: a deal can be played twice.
            if name not in ("", other) and (kept.turns, kept.cards_left) != (entry.turns, entry.cards_left):
                continue
            if both := _together(kept, entry, record, from_export):
                self._changed[other] = both
                return
        taken = name in self._changed or self.library.texts.get(GAME + name)
        name = name if re.fullmatch("[a-z0-9-]{1,40}", name) and not taken else new_name()
        self._changed[name], self._texts[entry.text] = entry, name
        self.new += 1

    def done(self) -> Library:
        entries = self._changed.values()
        games = {name for entry in entries for name in entry.result}
        mistakes = {name for entry in entries for name in entry.mistakes}
        rest = replace(
            self.progress,
            games={name: game for name, game in self.progress.games.items() if name not in games},
            mistakes={name: each for name, each in self.progress.mistakes.items() if name not in mistakes},
        )
        return self.library.within_bound(self.library.with_entries(self._changed).with_progress(rest))

    def _with_old_results(self, known: _Exported, record: Record) -> _Exported:
        """Version 1 kept a game's result and mistakes in the progress. With the game, they can be deleted with it."""
        games, mistakes = self.progress.games, self.progress.mistakes
        if self._mistakes_at is None:
            views = {name: each.exercise.view for name, each in mistakes.items()}
            self._mistakes_at = {(view.tops, view.hand): name for name, view in views.items()}
        passed = record.history if mistakes else ()
        found = filter(None, (self._mistakes_at.get((view.tops, view.hand)) for view in passed))
        result = {name: games[name]} if (name := game_name(record)) in games else {}
        return replace(known, result=result, mistakes={name: mistakes[name] for name in found})


def _together(kept: Entry, entry: Entry, record: Record, from_export: bool) -> Entry | None:
    """One entry for two states of a game. Only an export can lengthen or rename a game: a file may be a friend's."""
    try:
        ours = record if kept.text == entry.text else kept.record
    except GameError:
        return None
    newer = from_export and entry.saved >= kept.saved
    both = joined(record, ours) if newer else joined(ours, record)
    if both is None or not (from_export or both.steps == ours.steps):
        return None

    def knowledge(state: tuple[Record, Entry]) -> tuple[int, ...]:
        return len(state[0].steps), state[1].claim is not None, len(state[1].mine), len(state[1].result)

    _, known = max((ours, kept), (record, entry), key=knowledge)
    return Entry.of(both, replace(known, saved=entry.saved if newer else kept.saved), kept.setup)


def _parts_of(text: str) -> tuple[list[Any], Progress]:
    foreign = phrase("The file is damaged, cut short, or not an export of My games.")
    try:
        whole = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise UnreadableText(foreign, line=getattr(error, "lineno", None)) from None
    match whole:
        case {"format": "thegame-progress"}:
            return [], read_progress(text)
        case {"format": "thegame-library", "version": int(version)} if version > VERSION:
            raise newer_format(str(version))
        case {"format": "thegame-library", "version": 1 | 2, "games": list(games), "progress": progress}:
            return games, read_progress(json.dumps(progress))
    raise UnreadableText(foreign)


def _in_game(number: int, cause: GameError) -> UnreadableText:
    return UnreadableText(phrase("Game {number} of the file: {cause}"), number=number, cause=cause)
