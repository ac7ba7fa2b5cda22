"""The ways into the Review page, and out of it."""

from thegame.course.examples import example, examples
from thegame.engine.notation import Record
from thegame.language import Translator
from thegame.store.library.lines import LONGEST_WORDS
from thegame.ui.board.blocks import Block, Button, Field, Fold, Grid, Heading, Link, Paragraph, Row, Share, Upload
from thegame.ui.review.address import fits_a_link
from thegame.ui.review.state import Study
from thegame.ui.visit import Visit


def sheet(visit: Visit, study: Study) -> list[Block]:
    if study.sheet == "open":
        return opening(visit, study)
    return _saving(visit.say, study) if study.sheet == "save" and study.trial is None else []


def opening(visit: Visit, study: Study) -> list[Block]:
    """A file, a link, a position or an example. With no game open, it also says what the page is for."""
    say, first = visit.say, study.replay is None
    play = Link(say("Play a game first"), visit.link("play"), primary=True)
    purpose = say("See which turns cost you cards, what was just luck, and try the costly ones again.")
    typed = say("2 players, deal 42\nMe: 9 on A, 84 on C\nBob: 2 on B, 90 on D")
    stories: list[list[str | Block]] = [
        [Button(record.title.in_language(say.language), "example", str(number)), _blurb(say, record)]
        for number, record in enumerate(examples(), 1)
    ]
    return [
        Heading(say("Review a game")),
        *([Paragraph(purpose)] if first else []),
        Row(
            [
                *([Button(say("My last game"), "last-game", primary=True)] if study.last_game else [play] * first),
                Link(say("My games"), visit.link("review", tab="games")),
                Upload(say("Open a .game file"), "upload"),
                Link(say("Any position"), visit.link("review", tab="position")),
            ]
        ),
        Fold(
            say("Or paste a link, or a game's text"),
            [
                Field(say("Link or text"), "paste", study.pasted, lines=5, hint=typed),
                Row([Button(say("Open it"), "open-pasted")]),
            ],
        ),
        Heading(say("Annotated examples")),
        Grid([], stories),
    ]


def words_field(study: Study, label: str, action: str, kept: str, lines: int = 1) -> Field:
    """A title or a comment: as it is being typed, or else as the record has it."""
    text = study.typed[1] if study.typed[0] == action else kept
    return Field(label, action, text, lines, invalid=len(text) > LONGEST_WORDS)


def _blurb(say: Translator, record: Record) -> str:
    """The first sentence of the introduction."""
    sentence, stop, _ = record.intro.in_language(say.language).partition(". ")
    return sentence + stop.strip()


def _saving(say: Translator, study: Study) -> list[Block]:
    assert study.replay is not None
    record, graded = study.replay.record, study.review is not None
    too_long = say("Your comments are too long for a link. They stay in My games; to share them, save a file.")
    return [
        Heading(say("Save and share")),
        words_field(study, say("Title"), "title", record.title.in_language(say.language)),
        Row(
            [
                Button(say("Annotated .game file"), "export", "annotated", primary=True, enabled=graded),
                Button(say("Printable page"), "export", "page", enabled=graded),
                Button(say("The game and my comments only"), "export", "plain"),
            ]
        ),
        *(
            []
            if fits_a_link(record) or (study.example and record == example(study.example))
            else [Paragraph(too_long, "warn")]
        ),
        Share(say("Copy the link"), say("Copied")),
    ]
