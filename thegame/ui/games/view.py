"""The list as a scene."""

from collections.abc import Iterator

from thegame.course.progress.storing import MOST_BYTES
from thegame.language import Translator
from thegame.language.names import rules_name
from thegame.language.variants import options_words
from thegame.store.library import Entry
from thegame.store.library.archive import Imported, export_parts
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Button, Field, Heading, Item, Link, Progress, Row, Text, Upload
from thegame.ui.games.state import PAGE, Listing, day_words, result_words
from thegame.ui.loop.keeping import whose_game
from thegame.ui.pasting import understood
from thegame.ui.visit import Visit


def scene_of(visit: Visit, state: Listing) -> Scene:
    say = visit.say
    sheet: list[Block] = []
    if state.renaming:
        field = Field(say("Title"), "title", state.title, enter="retitle", focus=True)
        sheet = [Heading(say("Rename the game")), field, Row([Button(say("Rename"), "retitle", primary=True)])]
    elif entry := state.library[state.claiming]:
        sheet = [Heading(say("Whose game?")), whose_game(say, entry.record)]
    panel = [*_top(visit, state), *_games(say, state)] if state.loaded else [Progress(say("Opening your games…"))]
    return Scene(None, title=say("My games"), panel=[Heading(say("My games")), *panel], sheet=sheet)


def _top(visit: Visit, state: Listing) -> Iterator[Block]:
    say, library = visit.say, state.library
    if visit.local:
        yield Text(say("Every game that you play, follow or open stays on this computer until you delete it."), "quiet")
    else:
        yield Text(say("The server keeps your games for this browser. To take them elsewhere, export them."), "quiet")
    exports = [Button(say("Export games and progress"), "export")]
    if (files := len(export_parts(library))) > 1:
        exports = [Button(say("Export file {n} of {m}", n=n, m=files), "export", str(n)) for n in range(1, files + 1)]
    first = [] if library else [Link(say("Play a game"), visit.link("play"), primary=True)]
    if state.importing:
        yield Progress(say("Importing your games…"), state.shares.get(state.importing, 0.0))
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
        yield Text(words, "warn")
    if library:
        yield Field(say("Search"), "search", state.search, hint=say("A title, comment, name, seed, result or date"))


def _imported(say: Translator, done: Imported) -> Iterator[Block]:
    if done.understood:
        yield from understood(say, done.understood)
    else:
        n = done.new
        yield Text(
            say.plural("Imported {n} new game and the progress.", "Imported {n} new games and the progress.", n), "good"
        )
    if done.warnings:
        yield Text("\n".join(map(say.error, done.warnings)), "warn")


def _games(say: Translator, state: Listing) -> Iterator[Block]:
    listed = {**dict(state.deleted), **state.shown}
    for name, entry in sorted(listed.items(), key=lambda named: named[1].saved.timestamp(), reverse=True):
        if name in state.shown:
            yield _game(say, state, name, entry)
        else:
            words = say("Deleted: {game}", game=_heading(say, entry))
            yield Item([Text(words, "quiet")], [Button(say("Undo"), "restore", name)])
    last, total = state.skipped + len(state.shown), len(state.found)
    if state.search and not total:
        yield Text(say("No game fits this search."), "quiet")
    onward = Button(say("Show more"), "more") if state.listed < PAGE else Button(say("Older games"), "older")
    if buttons := [Button(say("Newer games"), "newer")] * bool(state.skipped) + [onward] * (last < total):
        place = say("Games {first} to {last} of {total}", first=state.skipped + 1, last=last, total=total)
        yield Item([Text(place, "quiet")] if state.shown else [], buttons)


def _game(say: Translator, state: Listing, name: str, entry: Entry) -> Item:
    time = state.time_of(entry)
    table = [say.plural("{n} player", "{n} players", entry.players), rules_name(say, entry.rules)]
    table += [options_words(say, options)] if (options := entry.options) else []
    notes = [say("Practice") if entry.practice else "", "" if entry.dealt else say("Real cards")]
    facts = [f"{day_words(time.date(), say.language)}, {time:%H:%M}", *table, *notes]
    figures = [result_words(say, entry) if entry.title else "", _loss(say, state, name, entry)]
    # A shared table has seen who played each turn, so there is nothing to ask or to correct.
    askable = entry.doubtful or (entry.claim is not None and (entry.mine != entry.played or not entry.played))
    figures += [say("Not counted in your progress")] if askable and not (entry.mine or entry.result) else []
    blocks = [Heading(_heading(say, entry)), Text(" · ".join(filter(None, facts)), "quiet")]
    actions = [
        *([] if entry.over else [Button(say("Resume"), "resume", name, primary=True)]),
        *([Button(say("Review"), "review", name)] if entry.turns else []),
        *([Button(say("Whose game?"), "whose", name)] if askable else []),
        Button(say("Rename"), "rename", name),
        Button(say("Delete"), "delete", name),
    ]
    return Item([*blocks, *([Text(" · ".join(filter(None, figures)))] if any(figures) else [])], actions)


def _heading(say: Translator, entry: Entry) -> str:
    return entry.title.in_language(say.language) or result_words(say, entry)


def _loss(say: Translator, state: Listing, name: str, entry: Entry) -> str:
    if entry.loss is not None:
        return say("Cards lost per turn: about {loss}", loss=say.number(entry.loss, 2))
    return say("Grading every turn…") if state.awaits_grades(name) else ""
