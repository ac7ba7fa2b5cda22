"""Games, views, advice and reviews as HTML: a page to print, and pictures for Jupyter and marimo."""

from collections.abc import Collection, Iterable, Sequence
from importlib.resources import files
from typing import Final

from markupsafe import Markup

from thegame.coach import Advice, Review
from thegame.engine.game import Game
from thegame.engine.notation import RecordedTurn, Text, write
from thegame.engine.rules import PILES, Turn
from thegame.engine.view import View
from thegame.export.annotations import MARKS, without_coach
from thegame.language import Translator, translator
from thegame.language.coaching import comparison, explanation, grade_name, hint, method_label
from thegame.language.markup import tag
from thegame.language.names import burnt_words, deadlines
from thegame.language.reviewing import outcome_words, summary, verdict

_WIDTH: Final = 680
_HEIGHT: Final = 190
_MARGIN: Final = 28


def style() -> Markup:
    return Markup("<style>{}</style>").format(Markup((files(__package__) / "paper.css").read_text(encoding="utf-8")))


def grid(head: Sequence[str], rows: Iterable[Sequence[str]]) -> Markup:
    body = (tag("tr", [tag("td", cell) for cell in row]) for row in rows)
    return tag("table", tag("thead", tag("tr", [tag("th", cell) for cell in head])), *body)


def turn_cards(turn: Turn) -> Markup:
    cards = (tag("span.tgx-card", str(card), tag("small", pile.name)) for card, pile in turn)
    return Markup(" ").join(cards) or Markup("—")


def table(say: Translator, view: View) -> Markup:
    """The piles, the hand, the deck, any fire and the requests."""
    piles = [
        tag(
            "span.tgx-pile.tgx-rise" if pile.rises else "span.tgx-pile.tgx-fall",
            tag("small", f"{pile} {'▲' if pile.rises else '▼'}"),
            str(view.tops[pile]),
        )
        for pile in PILES
    ]
    notes = [say("Hand of player {seat}. In the deck: {deck}.", seat=view.seat, deck=view.deck_size)]
    notes += burnt_words(say, view.outcome) if view.outcome else deadlines(say, view)
    for seat, strength, pile in view.requests:
        if strength == "careful":
            notes.append(say("Player {seat} asks for care on {pile}.", seat=seat, pile=pile))
        else:
            notes.append(say("Player {seat} asks to keep off {pile}.", seat=seat, pile=pile))
    hand = Markup(" ").join(tag("span.tgx-card", str(card)) for card in view.hand)
    return tag("div.tgx-table", tag("div", piles), tag("div", hand), tag("p", " ".join(notes)))


def graph(say: Translator, review: Review) -> Markup:
    """Expected cards left over the game, with each costly turn's mark."""
    values = [review.start, *(turn.after.cards_left for turn in review.turns)]
    step = 1 if max(values) <= 5 else 5 if max(values) <= 25 else 20
    top = (int(max(values)) // step + 1) * step

    def place(index: int, value: float) -> tuple[float, float]:
        x = _MARGIN + index * (_WIDTH - 2 * _MARGIN) / max(len(values) - 1, 1)
        return round(x, 1), round(_HEIGHT - _MARGIN - value * (_HEIGHT - 2 * _MARGIN) / top, 1)

    parts = [
        Markup(
            '<path d="M{0} {1}H{2}" class="tgx-rule"/><text x="{3}" y="{1}" dy="4" text-anchor="end">{4}</text>'
        ).format(*place(0, level), _WIDTH - _MARGIN, _MARGIN - 6, level)
        for level in range(0, top + 1, step)
    ]
    points = " ".join("{},{}".format(*place(*point)) for point in enumerate(values))
    parts.append(Markup('<polyline points="{}"/>').format(points))
    for index, turn in enumerate(review.turns, 1):
        x, y = place(index, values[index])
        if turn.number % 5 == 0:
            parts.append(Markup('<text x="{}" y="{}">{}</text>').format(x, _HEIGHT - 10, turn.number))
        if turn.grade in MARKS:
            mark = '<circle cx="{0}" cy="{1}" r="4"><title>{2}</title></circle><text x="{0}" y="{1}" dy="-8">{3}</text>'
            parts.append(Markup(mark).format(x, y, grade_name(say, turn.grade), MARKS[turn.grade]))
    title = say("Expected cards left after each turn")
    picture = Markup('<svg viewBox="0 0 {} {}" role="img" aria-label="{}">{}</svg>')
    return tag("figure", tag("figcaption", title), picture.format(_WIDTH, _HEIGHT, title, Markup().join(parts)))


_PAGE = Markup(
    '<!doctype html>\n<html lang="{language}"><head><meta charset="utf-8">'
    '<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">'
    '<title>{title}</title>{style}</head>\n<body class="tgx"><main>{body}</main></body></html>\n'
)


def printable(say: Translator, review: Review, hinted: Collection[str] = ()) -> str:
    """The summary, the graph, the moments as diagrams, every turn with its comments, and the game's file."""
    record = review.record
    title = record.title.in_language(say.language) or say("A game in review")
    body = [
        tag("h1", title),
        _typed(say, record.intro),
        overview(say, review, hinted),
        *(_moment(say, review, number) for number in sorted(review.moments)),
        tag("h2", say("Every turn")),
        grid(
            [say("Turn"), say("Player"), say("Played"), say("Comment")],
            (_row(say, review, turn) for turn in record.turns if turn.plays),
        ),
        tag("h2", say("The game's file")),
        tag("pre", write(record)),
        tag("p.tgx-quiet", say("An unofficial tutor. The Game is by Steffen Benndorf and is published by NSV.")),
    ]
    return str(_PAGE.format(language=say.language, title=title, style=style(), body=Markup("\n").join(body)))


def overview(say: Translator, review: Review, hinted: Collection[str] = ()) -> Markup:
    return tag("ul", [tag("li", line) for line in summary(say, review, hinted)]) + graph(say, review)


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


def picture(subject: Game | View | Advice | Review, language: str = "en") -> str:
    """A fragment of HTML. A game shows its mover's view, and so no hidden card."""
    say = translator(language)
    if isinstance(subject, Review):
        parts: list[str] = [overview(say, subject)]
    elif isinstance(subject, Advice):
        parts = _advice(say, subject)
    else:
        view = subject.view() if isinstance(subject, Game) else subject
        parts = [table(say, view), *([tag("p", outcome_words(say, view.outcome))] if view.outcome else [])]
    return str(tag("div.tgx", style(), *parts))


def _advice(say: Translator, advice: Advice) -> list[str]:
    rows = (
        [
            turn_cards(option.turn),
            say.number(option.cards_left, 1),
            say.percent(option.win_chance),
            grade_name(say, option.grade),
            explanation(say, option)[0],
        ]
        for option in advice.options
    )
    return [
        table(say, advice.view),
        grid([say("Turn"), say("Cards left at the end"), say("Chance to win"), say("Grade"), say("Why")], rows),
        tag("p", " ".join(comparison(say, advice) if advice.tried else hint(say, advice).lines(say))),
        tag("p.tgx-quiet", method_label(say, advice)),
    ]
