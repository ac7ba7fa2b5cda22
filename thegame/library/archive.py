"""All kept games and the learner's progress as one file."""

import json
import re
from dataclasses import replace
from itertools import islice
from typing import Final

from thegame.course.progress import Progress, read_progress, write_progress
from thegame.engine.errors import GameError, UnreadableText, phrase
from thegame.engine.notation.decoding import decoded
from thegame.engine.notation.header import newer_format
from thegame.library.entry import Entry
from thegame.library.shelf import MOST_GAMES, Library

FORMAT: Final = "thegame-library"
VERSION: Final = 1
MOST_BYTES: Final = 12 * 2**20
"""More than a browser's storage holds, so that every export reads back."""
_MOST_WARNINGS: Final = 20


def write_archive(library: Library, progress: Progress) -> str:
    games = [entry.to_json() for entry in library.entries.values()]
    whole = {"format": FORMAT, "version": VERSION, "games": games, "progress": json.loads(write_progress(progress))}
    return json.dumps(whole, indent=1, ensure_ascii=False) + "\n"


def is_archive(data: bytes) -> bool:
    """Whether a file is JSON, or what is left of it, and not the text of one game."""
    text = decoded(data, MOST_BYTES)
    return '"thegame-' in text or re.match(r"""\s*+(?:[\[{]\s*+)++(?:["'“\]}]|$)""", text) is not None


def read_archive(data: bytes) -> tuple[list[Entry], Progress]:
    """Every game is played through. A file of progress alone reads as one without games."""
    text = decoded(data, MOST_BYTES)
    foreign = phrase("The file is damaged, cut short, or not an export of My games.")
    try:
        whole = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise UnreadableText(foreign, line=getattr(error, "lineno", None)) from None
    match whole:
        case {"format": "thegame-progress"}:
            return [], read_progress(data)
        case {"format": "thegame-library", "version": int(version)} if version > VERSION:
            raise newer_format(str(version))
        case {"format": "thegame-library", "games": list(games)} if len(games) > MOST_GAMES:
            raise UnreadableText(phrase("My games holds at most {most} games."), most=MOST_GAMES)
        case {"format": "thegame-library", "version": 1, "games": list(games), "progress": progress}:
            return [_checked(*numbered) for numbered in enumerate(games, 1)], read_progress(json.dumps(progress))
    raise UnreadableText(foreign)


def added(library: Library, entries: list[Entry]) -> Library:
    """With all of these games. An import drops none, so it is refused if they do not fit."""
    grown = library
    for entry in reversed(entries):
        before, grown = grown, grown.with_record(entry.record, entry.saved, entry.loss)
        if not before.entries.keys() <= grown.entries.keys():
            raise GameError(
                phrase("With the file's games there would be over {most}. Delete some first."), most=MOST_GAMES
            )
    return grown


def warnings_of(entries: list[Entry]) -> list[GameError]:
    numbered = ((number, warning) for number, entry in enumerate(entries, 1) for warning in entry.record.warnings)
    return [_in_game(*each) for each in islice(numbered, _MOST_WARNINGS)]


def _checked(number: int, found: object) -> Entry:
    try:
        entry = Entry.from_json(found)
        # The text stays as it came, for its warnings. The library writes its own.
        return replace(Entry.of(entry.record, entry.saved, entry.loss), text=entry.text)
    except GameError as error:
        raise _in_game(number, error) from None


def _in_game(number: int, cause: GameError) -> UnreadableText:
    return UnreadableText(phrase("Game {number} of the file: {cause}"), number=number, cause=cause)
