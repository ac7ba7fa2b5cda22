"""The list of kept games, and what each event and answer does to it."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from functools import cached_property, lru_cache
from typing import Final

from babel.dates import format_date

from thegame.coach import Review
from thegame.engine.errors import GameError
from thegame.export.annotations import rewritten
from thegame.language import Translator
from thegame.search.estimates import Progress
from thegame.store.library import Entry, Library, checked_words
from thegame.store.library.archive import Imported, imported
from thegame.ui.browser import Event
from thegame.ui.loop import Answer, Question, State
from thegame.ui.loop.keeping import GradeKept, with_claim, with_entry, with_review

LISTED_AT_FIRST: Final = 20
PAGE: Final = 100
"""Show more lengthens the list up to this. Older games are on the next page."""


@dataclass(frozen=True, eq=False)
class Import(Question):
    """The library with a file's games."""

    library: Library
    data: bytes = field(repr=False)
    now: datetime

    slow = True
    needs_search = False

    def work(self, progress: Progress | None = None) -> Imported:
        return imported(self.library, self.data, self.now, progress)


@dataclass(frozen=True)
class Listing(State):
    say: Translator
    search: str = ""
    skipped: int = 0
    listed: int = LISTED_AT_FIRST
    pages_turned: int = 0
    renaming: str = ""
    title: str = ""
    """The new title, as far as it has been typed."""
    claiming: str = ""
    deleted: tuple[tuple[str, Entry], ...] = ()
    """By name, the latest last. They can be put back for as long as the page is open."""
    tried: frozenset[GradeKept] = frozenset()
    importing: Import | None = None
    imported: Imported | None = None

    @cached_property
    def found(self) -> list[tuple[str, Entry]]:
        """The games that have every word of the search in their own words, their result or their date."""
        wanted = self.search.casefold().split()

        def fits(entry: Entry) -> bool:
            day = self.time_of(entry).date()
            words = (
                f"{entry.words} {result_words(self.say, entry)} {day} {day_words(day, self.say.language)}".casefold()
            )
            return all(word in words for word in wanted)

        return [(name, entry) for name, entry in self.library.entries.items() if not wanted or fits(entry)]

    @cached_property
    def shown(self) -> dict[str, Entry]:
        return dict(self.found[self.skipped : self.skipped + self.listed])

    @property
    def question(self) -> Question | None:
        """One game is graded at a time, so that a long list keeps nobody else waiting."""
        wanting = (name for name in self.shown if self.awaits_grades(name))
        return self.importing or next((self._grading(name) for name in wanting), None)

    def awaits_grades(self, name: str) -> bool:
        entry = self.shown[name]
        return entry.loss is None and entry.turns > 0 and self._grading(name) not in self.tried

    def time_of(self, entry: Entry) -> datetime:
        return entry.saved.astimezone(self.zone)

    def _grading(self, name: str) -> GradeKept:
        return GradeKept(name, self.shown[name].text, self.shown[name].mine)


@lru_cache(maxsize=4096)
def day_words(day: date, language: str) -> str:
    return format_date(day, "medium", "en_GB" if language == "en" else language)


def result_words(say: Translator, entry: Entry) -> str:
    if not (entry.over or entry.dealt or entry.turns):
        return say.plural("A position, {n} card to go", "A position, {n} cards to go", entry.cards_left)
    if not entry.over:
        return say.plural("Unfinished, {n} card to go", "Unfinished, {n} cards to go", entry.cards_left)
    lost = say.plural("Lost, {n} card left", "Lost, {n} cards left", entry.cards_left)
    return lost if entry.cards_left else say("Won")


def update(state: Listing, event: Event) -> Listing:
    library, name, language = state.library, event.value, state.say.language
    state = replace(state, imported=None)
    match event.action:
        case "search":
            return replace(state, search=event.value[:200], skipped=0, listed=LISTED_AT_FIRST)
        case "more":
            return replace(state, listed=min(state.listed + LISTED_AT_FIRST, PAGE))
        case "older" | "newer":
            skipped = max(state.skipped + (PAGE if event.action == "older" else -PAGE), 0)
            turned = replace(state, skipped=skipped, listed=PAGE, pages_turned=state.pages_turned + 1)
            return turned if turned.shown else state
        case "rename" if entry := library[name]:
            return replace(state, renaming=name, title=entry.title.in_language(language))
        case "title":
            return replace(state, title=event.value)
        case "retitle" if entry := library[state.renaming]:
            record = replace(entry.record, title=rewritten(entry.title, language, checked_words(state.title)))
            # The game keeps its place in the list, and yet is newer than its copy in an earlier export.
            renamed = Entry.of(record, replace(entry, saved=entry.saved + timedelta(microseconds=1)))
            return replace(with_entry(state, state.renaming, renamed), renaming="")
        case "whose":
            return replace(state, claiming=name)
        case "claim":
            return replace(with_claim(state, state.claiming, event.value), claiming="", tried=frozenset())
        case "close":
            return replace(state, renaming="", claiming="")
        case "delete" if entry := library[name]:
            return replace(with_entry(state, name, None), deleted=(*state.deleted, (name, entry)))
        case "restore" if entry := dict(state.deleted).get(name):
            state = state if library[name] else with_entry(state, name, entry)
            return replace(state, deleted=tuple(each for each in state.deleted if each[0] != name))
        case "import" if not state.importing:
            return replace(state, importing=Import(library, event.data, state.now))
    return state


def answered(state: Listing, answer: Answer) -> Listing:
    question, result = answer.question, answer.result
    if isinstance(question, GradeKept):
        state = with_review(state, result, question.name) if isinstance(result, Review) else state
        return replace(state, tried=state.tried | {question})
    if isinstance(result, Imported):
        return replace(state, importing=None, library=result.library, imported=result)
    return replace(state, importing=None, error=result if isinstance(result, GameError) else None)
