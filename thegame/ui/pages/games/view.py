"""The list as a scene."""

from collections.abc import Iterator

from babel.dates import format_date

from thegame.language import Translator
from thegame.language.names import rules_name
from thegame.language.variants import options_words
from thegame.library import MOST_GAMES, Entry
from thegame.library.archive import MOST_BYTES
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Button, Field, Heading, Item, Link, Progress, Row, Text, Upload
from thegame.ui.pages.games.state import Shelf
from thegame.ui.pasting import understood
from thegame.ui.visit import Visit


def scene_of(visit: Visit, shelf: Shelf) -> Scene:
    say = visit.say
    sheet: list[Block] = []
    if shelf.renaming:
        field = Field(say("Title"), "title", shelf.title, enter="retitle", focus=True)
        sheet = [Heading(say("Rename the game")), field, Row([Button(say("Rename"), "retitle", primary=True)])]
    return Scene(None, title=say("My games"), panel=list(_panel(visit, shelf)), sheet=sheet)


def _panel(visit: Visit, shelf: Shelf) -> Iterator[Block]:
    say, library = visit.say, shelf.library
    yield Heading(say("My games"))
    if not shelf.storage.loaded:
        yield Progress(say("Opening your games…"))
        return
    yield Text(
        say(
            "This browser keeps every game that you play, follow or open: {count} of at most {most}. "
            "After that the oldest makes room, unless it has a title or a comment.",
            count=len(library.entries),
            most=MOST_GAMES,
        ),
        "quiet",
    )
    yield Row(
        [
            *([] if library.entries else [Link(say("Play a game"), visit.link("play"), primary=True)]),
            Button(say("Export games and progress"), "export"),
            Upload(say("Import"), "import", MOST_BYTES),
        ]
    )
    if (n := shelf.imported) is not None:
        news = say.plural("Imported {n} new game and the progress.", "Imported {n} new games and the progress.", n)
        yield Text(news, "good")
    if shelf.warnings:
        yield Text("\n".join(map(say.error, shelf.warnings)), "warn")
    yield from understood(say, shelf.understood)
    if n := library.unreadable:
        yield Text(
            say.plural(
                "{n} game is damaged or from a newer release.", "{n} games are damaged or from a newer release.", n
            ),
            "warn",
        )
    deleted = dict(shelf.deleted)
    for name, entry in sorted(
        {**deleted, **shelf.shown}.items(), key=lambda named: (named[1].saved, named[0]), reverse=True
    ):
        if name in shelf.shown:
            yield _game(say, shelf, name, entry)
        else:
            words = say("Deleted: {game}", game=_heading(say, entry))
            yield Item([Text(words, "quiet")], [Button(say("Undo"), "restore", name)])
    if len(library.entries) > shelf.listed:
        yield Row([Button(say("Show more"), "more")])


def _game(say: Translator, shelf: Shelf, name: str, entry: Entry) -> Item:
    day = format_date(entry.saved, "medium", "en_GB" if say.language == "en" else say.language)
    table = [say.plural("{n} player", "{n} players", entry.players), rules_name(say, entry.rules)]
    table += [options_words(say, options)] if (options := entry.options) else []
    notes = [say("Practice") if entry.practice else "", "" if entry.dealt else say("Real cards")]
    facts = [f"{day}, {entry.saved:%H:%M}", *table, *notes]
    figures = [_result(say, entry) if entry.title else "", _loss(say, shelf, name, entry)]
    blocks = [Heading(_heading(say, entry)), Text(" · ".join(filter(None, facts)), "quiet")]
    actions = [
        *([] if entry.over else [Button(say("Resume"), "resume", name, primary=True)]),
        *([Button(say("Review"), "review", name)] if entry.turns else []),
        Button(say("Rename"), "rename", name),
        Button(say("Delete"), "delete", name),
    ]
    return Item([*blocks, *([Text(" · ".join(filter(None, figures)))] if any(figures) else [])], actions)


def _heading(say: Translator, entry: Entry) -> str:
    return entry.title.in_language(say.language) or _result(say, entry)


def _result(say: Translator, entry: Entry) -> str:
    if not (entry.over or entry.dealt or entry.turns):
        return say.plural("A position, {n} card to go", "A position, {n} cards to go", entry.cards_left)
    if not entry.over:
        return say.plural("Unfinished, {n} card to go", "Unfinished, {n} cards to go", entry.cards_left)
    lost = say.plural("Lost, {n} card left", "Lost, {n} cards left", entry.cards_left)
    return lost if entry.cards_left else say("Won")


def _loss(say: Translator, shelf: Shelf, name: str, entry: Entry) -> str:
    if entry.loss is not None:
        return say("Cards lost per turn: about {loss}", loss=say.number(entry.loss, 2))
    return say("Grading every turn…") if entry.turns and name not in shelf.tried else ""
