"""The ways into the Review page, and out of it."""

from collections.abc import Sequence

from thegame.course.examples import examples
from thegame.engine.errors import GameError
from thegame.engine.notation import Record, to_link
from thegame.language import Translator
from thegame.ui.board.blocks import Block, Button, Field, Fold, Grid, Heading, Link, Row, Share, Text, Upload
from thegame.ui.review.study import Study
from thegame.ui.visit import Visit


def sheet(visit: Visit, study: Study, error: Sequence[Block]) -> list[Block]:
    if study.sheet == "open":
        return opening(visit, study, error)
    return _saving(visit.say, study) if study.sheet == "save" and study.trial is None else []


def opening(visit: Visit, study: Study, error: Sequence[Block]) -> list[Block]:
    """A file, a link, a position or an example. With no game open, it also says what the page is for."""
    say, first = visit.say, study.replay is None
    play = Link(say("Play a game first"), visit.link("play"), primary=True)
    purpose = say("See which turns cost you cards, what was just luck, and try the costly ones again.")
    stories: list[list[str | Block]] = [
        [Button(record.title.in_language(say.language), "example", str(number)), _blurb(say, record)]
        for number, record in enumerate(examples(), 1)
    ]
    return [
        Heading(say("Review a game")),
        *([Text(purpose)] if first else []),
        *error,
        Row(
            [
                *([Button(say("My last game"), "last-game", primary=True)] if study.last_game else [play] * first),
                Upload(say("Open a .game file"), "upload"),
                Link(say("Any position"), visit.link("review", tab="position")),
            ]
        ),
        # A field reports its text when it loses the focus, so the button only has to take that.
        Fold(
            say("Or paste a link, or a game's text"),
            [Field(say("Link or text"), "paste", lines=4), Row([Button(say("Open it"), "leave-field")])],
        ),
        Heading(say("Annotated examples")),
        Grid([], stories),
    ]


def whole_link(record: Record) -> str | None:
    """None if the record is too long for a link."""
    try:
        return to_link(record)
    except GameError:
        return None


def _blurb(say: Translator, record: Record) -> str:
    """The first sentence of the introduction."""
    sentence, stop, _ = record.intro.in_language(say.language).partition(". ")
    return sentence + stop.strip()


def _saving(say: Translator, study: Study) -> list[Block]:
    assert study.replay is not None
    record, graded = study.replay.record, study.review is not None
    too_long = say("The comments are too long for a link, which holds only the moves. Save a file to keep them.")
    return [
        Heading(say("Save and share")),
        Field(say("Title"), "title", record.title.in_language(say.language)),
        Row(
            [
                Button(say("Annotated .game file"), "export", "annotated", primary=True, enabled=graded),
                Button(say("Printable page"), "export", "page", enabled=graded),
                Button(say("The game and my comments only"), "export", "plain"),
            ]
        ),
        *([] if study.is_example or whole_link(record) else [Text(too_long, "warn")]),
        Share(say("Copy the link"), say("Copied")),
    ]
