"""What a player did when it faced one of the choices that the lessons are about."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from thegame.engine.notation import RecordedTurn
from thegame.engine.rules import TRICK, Pile, Play, Strength, Turn
from thegame.engine.view import View


class Question(StrEnum):
    EXTRA = "extra"
    """The minimum is met and no trick or pair is on. Does the turn go on? The price is the cheapest card's."""
    PAIR = "pair"
    """A turn begins with a playable pair. Is it played as a trick? The price is that of its cheapest pile."""
    CAREFUL = "careful"
    KEEP_OFF = "keep-off"
    """The cheapest two cards need a pile under that request. Is it used? The price is that of doing without it."""


class Choice(NamedTuple):
    """A price is a number of unseen cards passed."""

    question: Question
    price: int
    taken: bool


def choices(turn: RecordedTurn) -> Iterator[Choice]:
    """The choices of one turn. Those after the deck has run out are another game, and are left out."""
    view, rest = turn.before, turn.plays
    if view.deck_size == 0:
        return
    for step in (*turn.steps, None):
        if step is None or isinstance(step, Play):
            if view.played == 0:
                yield from _pair(view, rest)
                yield from _request(view, rest)
            elif not view.owed and view.legal and not any(_tricks(view)):
                yield Choice(Question.EXTRA, min(_price(view, play) for play in view.legal), bool(rest))
            rest = rest[1:]
        view = view.play(step) if step else view


def _price(view: View, play: Play) -> int:
    passed = len(set(view.passed(play)).difference(view.hand))
    return passed if play.pile.jump(view.tops[play.pile], play.card) > 0 else -passed


def _tricks(view: View) -> Iterator[Turn]:
    """The backward tricks that are there, as one card, or that a pair can make, as two."""
    for play in view.legal:
        if play.pile.jump(view.tops[play.pile], play.card) == -TRICK:
            yield (play,)
        elif (back := play.pile.backward_card(play.card)) is not None and back in view.hand:
            yield play, Play(back, play.pile)


def _pair(view: View, played: Turn) -> Iterator[Choice]:
    if pairs := [trick for trick in _tricks(view) if len(trick) == 2]:
        far, back = min(pairs, key=lambda pair: _price(view, pair[1]))
        piles = dict(played)
        yield Choice(Question.PAIR, _price(view, back), far.card in piles and piles[far.card] == piles.get(back.card))


def _request(view: View, played: Turn) -> Iterator[Choice]:
    tricks = {trick[0].pile for trick in _tricks(view)}
    weaker_first = sorted(view.requests, key=lambda each: each.strength == Strength.KEEP_OFF)
    asked = {each.pile: each.strength for each in weaker_first}
    for pile, strength in asked.items():
        heeding, free = _cheapest(view, pile), _cheapest(view, None)
        if pile not in tricks and heeding is not None and free is not None and heeding > free:
            yield Choice(Question(strength), heeding - free, any(play.pile == pile for play in played))


def _cheapest(view: View, without: Pile | None) -> int | None:
    """The price of the owed cards, taken cheapest first; None if they cannot be played so."""
    total = 0
    while view.owed:
        prices = {play: _price(view, play) for play in view.legal if play.pile != without}
        if not prices:
            return None
        play = min(prices, key=lambda each: (prices[each], each.pile.jump(view.tops[each.pile], each.card)))
        total, view = total + prices[play], view.play(play)
    return total
