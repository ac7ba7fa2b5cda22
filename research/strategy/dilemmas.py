"""Where an advanced idea and the basic strategy card part ways, and the count that says which of them is right."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields, replace
from math import inf
from typing import Final, NamedTuple

from thegame.bots.card import AHEAD, OPEN_TRICK, REQUEST_PRICES, Card, as_set
from thegame.bots.card2 import ALONE, IN_A_TEAM, PricedTurn, Prices, Pricing, stored_tricks
from thegame.coach.facts import SMALL_STEP
from thegame.course.reading import LastTurn
from thegame.course.topics import A_JUMP, CLOSE, LIMITS, Skill
from thegame.engine.game import Game
from thegame.engine.rules import PILES, TRICK, Play, Strength, Turn
from thegame.engine.view import View

_FIRST_CARD: Final = replace(
    Prices(*(0 for _ in fields(Prices))),
    twin=1,
    careful=REQUEST_PRICES[Strength.CAREFUL],
    keep_off=REQUEST_PRICES[Strength.KEEP_OFF],
    open_trick=OPEN_TRICK,
)
_NEAREST: Final = 3
_OPENINGS: Final = 5


class Dilemma(NamedTuple):
    """`bold` has the idea, and `plain` is the first card's turn. `price` is what the lesson's rule looks at."""

    skill: Skill
    bold: Turn
    plain: Turn
    price: float


class _Facts(NamedTuple):
    """`price` is by the first card. `cramped` are the live cards with one pile at most; `halves` may yet pair up."""

    line: PricedTurn
    price: int
    passed: int
    tricks: int
    stored: int
    near: int
    cramped: int
    halves: int


def _last_pile(bold: _Facts, plain: _Facts) -> float | None:
    saved = plain.cramped - bold.cramped
    holds = bold.passed > plain.passed and saved > 0 and bold.tricks == plain.tricks
    return (bold.price - plain.price) / saved if holds else None


def _set_up(bold: _Facts, plain: _Facts) -> float | None:
    return bold.price - plain.price if bold.tricks + bold.stored > 0 == plain.tricks + plain.stored else None


def _early_jump(bold: _Facts, plain: _Facts) -> float | None:
    more, gained = bold.passed - plain.passed, bold.near - plain.near
    plainly = not (bold.tricks or bold.stored or plain.tricks) and len(bold.line.plays) <= len(plain.line.plays)
    return (bold.price - plain.price) / gained if plainly and more >= 3 and gained >= 2 else None


def _run(bold: _Facts, plain: _Facts) -> float | None:
    piles, more = [len({pile for _, pile in each.line.plays}) for each in (bold, plain)], bold.passed - plain.passed
    if bold.tricks or plain.tricks or more <= 0 or not piles[0] == 1 < piles[1]:
        return None
    return more / (bold.near - plain.near) if bold.near > plain.near else inf


def _store(bold: _Facts, plain: _Facts) -> float | None:
    return bold.price - plain.price if bold.tricks < plain.tricks and bold.stored > plain.stored else None


def _fuel(bold: _Facts, plain: _Facts) -> float | None:
    keeps = set(bold.line.plays) < set(plain.line.plays) and bold.tricks == plain.tricks
    return (bold.halves <= plain.halves) + (bold.price > plain.price + 1) if keeps else None


_COUNTS: Final[dict[Skill, Callable[[_Facts, _Facts], float | None]]] = {
    Skill.LAST_PILE: _last_pile,
    Skill.SET_UP: _set_up,
    Skill.EARLY_JUMP: _early_jump,
    Skill.STORE: _store,
    Skill.FUEL: _fuel,
}


def case_of(skill: Skill, count: float) -> int:
    return sum(count > limit for limit in LIMITS[skill])


def reading_case(last: LastTurn, card: int) -> int:
    """0: the card was a cheap play, and the partner jumped. 1: it was cheap, and so was their turn. 2: any other."""
    chance = last.chance_for(card)
    return 2 if chance is None or (chance.passed or 0) > SMALL_STEP else int(last.passed < A_JUMP)


def turn_starts(game: Game) -> Iterator[Game]:
    """The game at each turn, once the waiting seats have spoken."""
    for moment, step in zip(game.history(), game.steps, strict=False):
        if moment.played == 0 and isinstance(step, Play):
            yield moment


def dilemmas(view: View, among: Sequence[Turn] = ()) -> Iterator[Dilemma]:
    """An idea is stood for by the first of these turns that has it; by default, by the best on the second card."""
    first, second = Pricing(view, _FIRST_CARD), Pricing(view, IN_A_TEAM if view.partners else ALONE, _NEAREST)

    def laid(turn: Turn) -> PricedTurn:
        after = view.after(turn)
        return first.priced(turn, after.tops, as_set(after.hand))

    usual = laid(Card().plan(view))
    if first.owes(usual):
        return
    unseen = as_set(view.unseen)

    def facts(line: PricedTurn) -> _Facts:
        tops, tricks = list(view.tops), 0
        for card, pile in line.plays:
            tricks += pile.jump(tops[pile], card) < 0
            tops[pile] = card
        live = unseen | line.hand
        a, b, c, d = ahead = [AHEAD[pile][line.tops[pile]] for pile in PILES]
        return _Facts(
            line,
            line.price,
            sum((live & AHEAD[pile][view.tops[pile]] & ~ahead[pile]).bit_count() for pile in PILES),
            tricks,
            stored_tricks(line.tops, line.hand).bit_count(),
            sum(passed <= CLOSE for passed in first.distances(line.tops, line.hand)),
            (live & ~(a & b | c & d | (a | b) & (c | d))).bit_count(),
            (line.hand & (unseen << TRICK | unseen >> TRICK)).bit_count(),
        )

    plain = facts(usual)
    turns = among or [
        line.turn for line in sorted(second.covering(second.start, _OPENINGS), key=lambda each: each.rank)
    ]
    others = [facts(line) for line in map(laid, turns) if not first.owes(line)]
    three = view.rules.minimum() > 2
    for skill, count_of in ({Skill.THREE_CARDS: _run} if three else _COUNTS).items():
        counted = ((bold, count_of(bold, plain)) for bold in others)
        if found := next(((bold, count) for bold, count in counted if count is not None), None):
            yield Dilemma(skill, found[0].line.turn, usual.turn, found[1])
