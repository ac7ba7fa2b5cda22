"""A review as one HTML page that needs nothing else, for the screen or the printer."""

from markupsafe import Markup

from thegame.coach import Review
from thegame.engine.notation import RecordedTurn, Text, write
from thegame.export.annotations import MARKS, without_coach
from thegame.export.pieces import graph, grid, style, table, turn_cards
from thegame.language import Translator
from thegame.language.coaching import grade_name
from thegame.language.markup import tag
from thegame.language.reviewing import summary, verdict

_PAGE = Markup(
    '<!doctype html>\n<html lang="{language}"><head><meta charset="utf-8">'
    '<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">'
    '<title>{title}</title>{style}</head>\n<body class="tgx"><main>{body}</main></body></html>\n'
)


def printable(say: Translator, review: Review) -> str:
    """The summary, the graph, the moments as diagrams, every turn with its comments, and the game's file."""
    record = review.record
    title = record.title.in_language(say.language) or say("A game in review")
    body = [
        tag("h1", title),
        _typed(say, record.intro),
        overview(say, review),
        *(_moment(say, review, number) for number in sorted(review.moments)),
        tag("h2", say("Every turn")),
        grid(
            [say("Turn"), say("Seat"), say("Played"), say("Comment")],
            (_row(say, review, turn) for turn in record.turns if turn.plays),
        ),
        tag("h2", say("The game's file")),
        tag("pre", write(record)),
        tag("p.tgx-quiet", say("An unofficial tutor. The Game is by Steffen Benndorf and is published by NSV.")),
    ]
    return str(_PAGE.format(language=say.language, title=title, style=style(), body=Markup("\n").join(body)))


def overview(say: Translator, review: Review) -> Markup:
    return tag("ul", [tag("li", line) for line in summary(say, review)]) + graph(say, review)


def _moment(say: Translator, review: Review, number: int) -> Markup:
    turn = review.turn(number)
    assert turn is not None
    parts = [
        tag("h2", say("Turn {number}: {grade}", number=number, grade=grade_name(say, turn.grade))),
        table(say, turn.decisions[0].advice.view),
        tag("p", say("Played"), ": ", turn_cards(turn.played)),
        tag("p", " ".join(verdict(say, turn))),
    ]
    return tag("section", parts)


def _row(say: Translator, review: Review, turn: RecordedTurn) -> list[str]:
    graded = review.turn(turn.number)
    remarks = _typed(say, without_coach(review.record.comments.get(turn.number, Text())))
    mark = ""
    if graded is not None:
        mark = MARKS.get(graded.grade, "")
        remarks += tag("p", " ".join(verdict(say, graded)) if mark else grade_name(say, graded.grade))
    return [f"{turn.number}{mark}", str(turn.seat), turn_cards(turn.plays), remarks]


def _typed(say: Translator, text: Text) -> Markup:
    return tag("p.tgx-typed", text.in_language(say.language)) if text else Markup()
