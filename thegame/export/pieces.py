"""HTML for cards, tables and a review's graph. It needs no script and no font, and escapes all that it is given."""

from collections.abc import Iterable, Sequence
from importlib.resources import files
from typing import Final

from markupsafe import Markup

from thegame.coach import Review
from thegame.engine.rules import PILES, Turn
from thegame.engine.view import View
from thegame.export.annotations import MARKS
from thegame.language import Translator
from thegame.language.coaching import grade_name
from thegame.language.markup import tag
from thegame.language.variants import burnt_words, deadlines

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
