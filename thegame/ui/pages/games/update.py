"""What each event does to the list."""

from dataclasses import replace

from thegame.coach import Review
from thegame.engine.errors import GameError
from thegame.engine.notation import read
from thegame.export.annotations import rewritten
from thegame.library import Entry, checked_words
from thegame.library.archive import added, is_archive, read_archive, warnings_of
from thegame.ui.browser import Event
from thegame.ui.pages.games.state import LISTED_AT_FIRST, Grading, Shelf
from thegame.ui.runtime import Answer
from thegame.ui.runtime.keeping import progress_of, with_library, with_progress, with_review


def update(shelf: Shelf, event: Event, language: str) -> Shelf:
    library, name = shelf.library, event.value
    shelf = replace(shelf, imported=None, warnings=(), understood=None)
    match event.action:
        case "more":
            return replace(shelf, listed=shelf.listed + LISTED_AT_FIRST)
        case "rename" if entry := library[name]:
            return replace(shelf, renaming=name, title=entry.title.in_language(language))
        case "title":
            return replace(shelf, title=event.value)
        case "retitle" if entry := library[shelf.renaming]:
            record = replace(entry.record, title=rewritten(entry.title, language, checked_words(shelf.title)))
            renamed = library.with_entry(shelf.renaming, Entry.of(record, entry.saved, entry.loss))
            return replace(with_library(shelf, renamed), renaming="")
        case "close":
            return replace(shelf, renaming="")
        case "delete" if entry := library[name]:
            return replace(with_library(shelf, library.with_entry(name, None)), deleted=(*shelf.deleted, (name, entry)))
        case "restore" if entry := dict(shelf.deleted).get(name):
            # An open table may have saved the game again, or filled its place.
            restored = added(library, [entry]) if library[name] or library.full else library.with_entry(name, entry)
            return replace(
                with_library(shelf, restored), deleted=tuple(each for each in shelf.deleted if each[0] != name)
            )
        case "import" if not is_archive(event.data):
            record = read(event.data)
            return replace(with_library(shelf, added(library, [Entry.of(record, shelf.now)])), understood=record)
        case "import":
            entries, progress = read_archive(event.data)
            if isinstance(damage := progress_of(shelf), GameError):
                raise damage
            grown = added(library, entries)
            shelf = with_progress(with_library(shelf, grown), progress)
            return replace(
                shelf, imported=len(grown.entries) - len(library.entries), warnings=tuple(warnings_of(entries))
            )
    return shelf


def answered(shelf: Shelf, answer: Answer) -> Shelf:
    assert isinstance(answer.question, Grading)
    name = answer.question.name
    if isinstance(answer.result, Review):
        shelf = with_review(shelf, answer.result, name, own=False)
    return replace(shelf, tried=shelf.tried | {name})
