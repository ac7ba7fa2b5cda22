"""My games: the owner's library, to search, resume, review, rename, delete, export and import."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from functools import cached_property, lru_cache
from typing import Final

from babel.dates import format_date

from thegame.coach import Review
from thegame.course.progress import MOST_BYTES
from thegame.engine.errors import GameError
from thegame.export.annotations import rewritten
from thegame.language import Translator
from thegame.language.names import options_words, rules_name
from thegame.search import estimates
from thegame.store.library import Entry, Library, checked_words, link_of
from thegame.store.library.archive import Imported, export_parts, imported, write_archive
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Button, Field, Heading, Item, Link, Paragraph, ProgressBar, Row, Upload
from thegame.ui.browser import Address, Event, whole_number
from thegame.ui.jobs import JobAnswer, JobQuestion
from thegame.ui.keeping import GradeKept, understood, whose_game, with_claim, with_entry, with_review
from thegame.ui.loop import Download, Go, Page, PageElement, State
from thegame.ui.visit import Visit

LISTED_AT_FIRST: Final = 20
PAGE: Final = 100
"""Show more lengthens the list up to this. Older games are on the next page."""


@dataclass(frozen=True, eq=False)
class Import(JobQuestion):
    """The library with a file's games."""

    library: Library
    data: bytes = field(repr=False)
    now: datetime

    slow = True
    needs_search = False
    reads_file = True

    def work(self, progress: estimates.Progress | None = None) -> Imported:
        return imported(self.library, self.data, self.now, progress)


@dataclass(frozen=True)
class GamesState(State):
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

    def awaits_grades(self, name: str) -> bool:
        entry = self.shown[name]
        return entry.loss is None and entry.turns > 0 and self.grading(name) not in self.tried

    def time_of(self, entry: Entry) -> datetime:
        return entry.saved.astimezone(self.zone)

    def grading(self, name: str) -> GradeKept:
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


class GamesPage(Page[GamesState]):
    keeps = True

    def arrive(self, blank: State) -> GamesState:
        search, skipped = self.visit.params.get("find", "")[:200], self.visit.number("skip") or 0
        return GamesState(self.visit.say, search, skipped, PAGE if skipped else LISTED_AT_FIRST)

    def update(self, state: GamesState, event: Event) -> GamesState:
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

    def scene(self, state: GamesState) -> Scene:
        say = state.say
        sheet: list[Block] = []
        if state.renaming:
            field = Field(say("Title"), "title", state.title, enter="retitle", focus=True)
            sheet = [Heading(say("Rename the game")), field, Row([Button(say("Rename"), "retitle", primary=True)])]
        elif entry := state.library[state.claiming]:
            sheet = [Heading(say("Whose game?")), whose_game(say, entry.record)]
        opening = ProgressBar(say("Opening your games…"))
        panel = [*_top(self.visit, state), *_games(say, state)] if state.loaded else [opening]
        return Scene(None, title=say("My games"), panel=[Heading(say("My games")), *panel], sheet=sheet)

    def questions(self, state: GamesState) -> Sequence[JobQuestion]:
        """One game is graded at a time, so that a long list keeps nobody else waiting."""
        if state.importing:
            return [state.importing]
        return [state.grading(name) for name in state.shown if state.loaded and state.awaits_grades(name)][:1]

    def answered(self, state: GamesState, answer: JobAnswer) -> GamesState:
        question, result = answer.question, answer.result
        if isinstance(question, GradeKept):
            state = with_review(state, result, question.name) if isinstance(result, Review) else state
            return replace(state, tried=state.tried | {question})
        if isinstance(result, Imported):
            return replace(state, importing=None, library=result.library, imported=result)
        return replace(state, importing=None, error=result if isinstance(result, GameError) else None)

    def address(self, state: GamesState) -> Address:
        return {"find": state.search or None, "skip": str(state.skipped) if state.skipped else None}

    def place(self, state: GamesState) -> str:
        return str(state.pages_turned)

    def download_or_link(self, state: GamesState, event: Event) -> Download | Go | None:
        if event.action == "export":
            parts = export_parts(state.library)
            number = min(whole_number(event.value) or 1, len(parts))
            name = f"thegame-games-{state.now.date()}" + f"-{number}" * (len(parts) > 1)
            return Download(f"{name}.json", write_archive(state.library, parts[number - 1]))
        if event.action in ("resume", "review") and (entry := state.library[event.value]):
            game, resuming = {"g": link_of(entry.record), "game": event.value}, event.action == "resume"
            page = "play" if resuming and entry.dealt else "review"
            return Go(self.visit.link(page, tab="position" if resuming and not entry.dealt else None, **game))
        return None

    def read_by_cells(self, state: GamesState) -> object:
        return state.library


class GameList(PageElement[GamesState]):
    @property
    def games(self) -> list[Entry]:
        """The kept games, the latest first. `saved` is by the visitor's clock."""
        state = self._state
        return [
            replace(each, saved=state.time_of(each).replace(tzinfo=None)) for each in state.library.entries.values()
        ]


def my_games(visit: Visit) -> GameList:
    """The list of this visitor's games."""
    return GameList(GamesPage(visit))


def _top(visit: Visit, state: GamesState) -> Iterator[Block]:
    say, library = visit.say, state.library
    here = say("Every game that you play, follow or open stays on this computer until you delete it.")
    there = say(
        "The server keeps your games, and recognises you by this browser. To use them in another browser, export them."
    )
    yield Paragraph(here if visit.local else there, "quiet")
    exports = [Button(say("Export games and progress"), "export")]
    if (files := len(export_parts(library))) > 1:
        exports = [Button(say("Export file {n} of {m}", n=n, m=files), "export", str(n)) for n in range(1, files + 1)]
    first = [] if library else [Link(say("Play a game"), visit.link("play"), primary=True)]
    if state.importing:
        yield ProgressBar(say("Importing your games…"), state.shares.get(state.importing, 0.0))
    else:
        yield Row([*first, *exports, Upload(say("Import"), "import", MOST_BYTES)])
    if state.imported:
        yield from _imported(say, state.imported)
    if n := len(library.unreadable):
        words = say.plural(
            "{n} saved item is damaged or from a newer release. It is left as it is.",
            "{n} saved items are damaged or from a newer release. They are left as they are.",
            n,
        )
        yield Paragraph(words, "warn")
    if library:
        yield Field(say("Search"), "search", state.search, hint=say("A title, comment, name, seed, result or date"))


def _imported(say: Translator, done: Imported) -> Iterator[Block]:
    if done.understood:
        yield from understood(say, done.understood)
    elif n := done.new:
        yield Paragraph(
            say.plural("Imported {n} new game and the progress.", "Imported {n} new games and the progress.", n), "good"
        )
    else:
        yield Paragraph(say("This file has no new games. Any new progress in it has been added."), "good")
    if done.warnings:
        yield Paragraph("\n".join(map(say.error, done.warnings)), "warn")


def _games(say: Translator, state: GamesState) -> Iterator[Block]:
    listed = {**dict(state.deleted), **state.shown}
    for name, entry in sorted(listed.items(), key=lambda named: named[1].saved.timestamp(), reverse=True):
        if name in state.shown:
            yield _game(say, state, name, entry)
        else:
            words = say("Deleted: {game}", game=_heading(say, entry))
            yield Item([Paragraph(words, "quiet")], [Button(say("Undo"), "restore", name)])
    last, total = state.skipped + len(state.shown), len(state.found)
    if state.search and not total:
        yield Paragraph(say("No game matches this search."), "quiet")
    onward = Button(say("Show more"), "more") if state.listed < PAGE else Button(say("Older games"), "older")
    if buttons := [Button(say("Newer games"), "newer")] * bool(state.skipped) + [onward] * (last < total):
        place = say("Games {first} to {last} of {total}", first=state.skipped + 1, last=last, total=total)
        yield Item([Paragraph(place, "quiet")] if state.shown else [], buttons)


def _game(say: Translator, state: GamesState, name: str, entry: Entry) -> Item:
    time = state.time_of(entry)
    table = [say.plural("{n} player", "{n} players", entry.players), rules_name(say, entry.rules)]
    table += [options_words(say, options)] if (options := entry.options) else []
    notes = [say("Practice") if entry.practice else "", "" if entry.dealt else say("Real cards")]
    facts = [f"{day_words(time.date(), say.language)}, {time:%H:%M}", *table, *notes]
    figures = [result_words(say, entry) if entry.title else "", _loss(say, state, name, entry)]
    # A shared table has seen who played each turn, so there is nothing to ask or to correct.
    askable = entry.doubtful or (entry.claim is not None and (entry.mine != entry.played or not entry.played))
    figures += [say("Not counted in your progress")] if askable and not (entry.mine or entry.result) else []
    blocks = [Heading(_heading(say, entry)), Paragraph(" · ".join(filter(None, facts)), "quiet")]
    actions = [
        *([] if entry.over else [Button(say("Resume"), "resume", name, primary=True)]),
        *([Button(say("Review"), "review", name)] if entry.turns else []),
        *([Button(say("Whose game?"), "whose", name)] if askable else []),
        Button(say("Rename"), "rename", name),
        Button(say("Delete"), "delete", name),
    ]
    return Item([*blocks, *([Paragraph(" · ".join(filter(None, figures)))] if any(figures) else [])], actions)


def _heading(say: Translator, entry: Entry) -> str:
    return entry.title.in_language(say.language) or result_words(say, entry)


def _loss(say: Translator, state: GamesState, name: str, entry: Entry) -> str:
    if entry.loss is not None:
        return say("Cards lost per turn: {loss}", loss=say.number(entry.loss, 2))
    return say("Grading every turn…") if state.awaits_grades(name) else ""
