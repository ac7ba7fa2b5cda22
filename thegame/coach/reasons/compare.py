"""Why one turn is worse than another. Every finder measures both, and speaks only if this one comes off worse."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Final, TypeAlias

from thegame.coach.reasons import drawbacks
from thegame.coach.reasons.danger import next_seat, risk_of_stuck
from thegame.coach.reasons.drawbacks import Drawback
from thegame.coach.reasons.line import Laid, Line, cheapest, twin
from thegame.engine.rules import PILES, TRICK, Pile, Play, Request, Strength, Turn
from thegame.engine.view import View
from thegame.odds.stranded import stranded

MOST_DRAWBACKS: Final = 3
NOTABLE_RISK: Final = Fraction(3, 100)
"""A smaller difference in the risk of being stuck explains nothing."""
NOTABLE_CARDS: Final = 3
"""Nor do fewer live cards than this, where they still have another pile."""
CHEAP: Final = 2
"""A play that passes at most this many live cards is a small step."""
_ROOMY: Final = 0.8
"""With this share of the live cards fitting, nobody's risk is notable, and counting it would be slow."""

Finder: TypeAlias = Callable[[Line, Line], Iterator[Drawback]]


def compare(view: View, turn: Turn, better: Turn, *, guessing: bool = False) -> tuple[Drawback, ...]:
    """The drawbacks of `turn` beside `better`, the gravest first. Empty if no simple fact separates them."""
    line, rival = Line(view, turn), Line(view, better)
    if decisive := tuple(_ending(line, rival)):
        return decisive
    finders = _WITHOUT_COUNTING if guessing else _FINDERS
    found = [drawback for find in finders for drawback in find(line, rival)]
    return tuple(found[:MOST_DRAWBACKS])


def _ending(line: Line, better: Line) -> Iterator[Drawback]:
    mine, theirs = line.end.outcome, better.end.outcome
    if theirs is not None and theirs.won and mine != theirs:
        yield drawbacks.MissesWin(better.turn)
    elif mine is not None and not mine.won and (theirs is None or theirs.cards_left < mine.cards_left):
        yield drawbacks.EndsGameEarly(mine.cards_left)


def _order(line: Line, better: Line) -> Iterator[Drawback]:
    for pile in PILES:
        top, better_top = line.end.tops[pile], better.end.tops[pile]
        if set(line.on(pile)) == set(better.on(pile)) and pile.jump(better_top, top) > 0:
            yield drawbacks.WrongOrder(better.on(pile), top, better_top)


def _tricks(line: Line, better: Line) -> Iterator[Drawback]:
    if len(better.tricks) <= len(line.tricks) or any(_order(line, better)):
        return
    made = {trick.play.card for trick in line.tricks}
    trick = next(trick for trick in better.tricks if trick.play.card not in made)
    end, pile = line.end, trick.play.pile
    can_prepare = trick.top in end.hand and pile.accepts(end.tops[pile], trick.top)
    still_open = trick.play.card in end.hand and (end.tops[pile] == trick.top or can_prepare)
    yield drawbacks.MissesTrick(trick.play, trick.top, better.prepares(trick), thrown_away=not still_open)


def _stranded(line: Line, better: Line) -> Iterator[Drawback]:
    for for_good, find in ((True, stranded), (False, _unplaced)):
        mine, theirs = find(line.end), find(better.end)
        if len(mine) > len(theirs) and (cards := sorted(set(mine).difference(theirs, _unplaced(better.end)))):
            yield drawbacks.StrandsCards(tuple(cards), for_good)
            return


def _unplaced(view: View) -> tuple[int, ...]:
    return tuple(card for card in view.live if not view.fits(card))


def _risk(line: Line, better: Line) -> Iterator[Drawback]:
    end = line.end
    seat = next_seat(end)
    own = seat == end.seat
    if end.outcome or better.end.outcome or (not own and len(_unplaced(end)) < (1 - _ROOMY) * end.cards_left):
        return
    if (risk := risk_of_stuck(end)) >= NOTABLE_RISK:
        better_risk = risk_of_stuck(better.end)
        if risk - better_risk >= NOTABLE_RISK:
            yield drawbacks.RiskOfStuck(seat, own, risk, better_risk)


def _requests(line: Line, better: Line) -> Iterator[Drawback]:
    mine, theirs = _overruled(line), _overruled(better)
    if len(mine) > len(theirs):
        yield next(drawbacks.OverrulesRequest(*clash) for pile, clash in mine.items() if pile not in theirs)


def _overruled(line: Line) -> dict[Pile, tuple[Play, Request]]:
    """A small step heeds `careful`; any card overrules `keep-off`."""
    return {
        request.pile: (laid.play, request)
        for laid in line.cards
        for request in laid.before.requests
        if request.pile == laid.play.pile and (request.strength == Strength.KEEP_OFF or laid.jump > TRICK // 2)
    }


def _fresh_pile(line: Line, better: Line) -> Iterator[Drawback]:
    start, end = line.start, line.end
    for pile in PILES:
        pair = (pile, twin(pile))
        if not line.on(pile) or pile.jump(start.tops[pile], start.tops[twin(pile)]) <= 0:
            continue
        lost = tuple(card for card in end.live if not _takes(end, pair, card) and _takes(better.end, pair, card))
        if len(lost) >= NOTABLE_CARDS and _uncovered(line) > _uncovered(better):
            yield drawbacks.SpendsFreshPile(pile, start.tops[pile], lost)


def _takes(view: View, piles: tuple[Pile, ...], card: int) -> bool:
    return any(pile.accepts(view.tops[pile], card) for pile in piles)


def _uncovered(line: Line) -> int:
    """The live cards with no rising pile, plus those with no falling pile."""
    end = line.end
    return sum(not _takes(end, pair, card) for card in end.live for pair in (PILES[:2], PILES[2:]))


def _stopping(line: Line, better: Line) -> Iterator[Drawback]:
    if len(line.turn) > len(better.turn):
        optional = [laid for laid in line.cards if not laid.before.owed and laid.play.card in better.end.hand]
        extra = [laid for laid in optional if not laid.is_trick and line.left_behind(laid)]
        if extra and line.cost > better.cost:
            passed = sorted({card for laid in extra for card in line.left_behind(laid)})
            yield drawbacks.StopsLate(tuple(laid.play for laid in extra), tuple(passed))
    elif len(line.turn) < len(better.turn):
        further = [Laid(play, line.end) for play in line.end.legal if play.card not in better.end.hand]
        if cheap := [laid for laid in further if not laid.is_trick and laid.cost <= CHEAP]:
            laid = min(cheap, key=lambda laid: laid.cost)
            yield drawbacks.StopsEarly(laid.play, laid.between)


def _live_cards(line: Line, better: Line) -> Iterator[Drawback]:
    forward = [laid for laid in line.cards if not laid.is_trick and line.left_behind(laid)]
    if forward and line.cost > better.cost:
        worst = max(forward, key=lambda laid: len(line.left_behind(laid)))
        shorter = line.distance <= better.distance
        yield drawbacks.PassesMore(worst.play, line.left_behind(worst), line.cost, better.cost, shorter)


def _distance(line: Line, better: Line) -> Iterator[Drawback]:
    if line.turn and line.distance > max(better.distance, 0):
        yield drawbacks.JumpsFurther(line.turn, line.distance, better.distance)


def _pairs(line: Line, better: Line) -> Iterator[Drawback]:
    if len(line.pairs) + len(line.tricks) < len(better.pairs) + len(better.tricks):
        used = {trick.play.card for trick in line.tricks}
        broken = [pair for pair in better.pairs if pair not in line.pairs and used.isdisjoint(pair)]
        yield from [drawbacks.BreaksPair(*pair) for pair in broken if any(map(better.end.fits, pair))][:1]


def _open_tricks(line: Line, better: Line) -> Iterator[Drawback]:
    mine, theirs = _backward_plays(line.end), _backward_plays(better.end)
    if len(mine) + len(line.tricks) < len(theirs) + len(better.tricks):
        taken = {play.card for play in mine} | {trick.play.card for trick in line.tricks}
        for play in [play for play in theirs if play.card not in taken][:1]:
            yield drawbacks.ClosesTrick(play, better.end.tops[play.pile], play.card in better.end.hand)


def _backward_plays(view: View) -> list[Play]:
    live = view.live
    return [Play(card, pile) for pile in PILES if (card := pile.backward_card(view.tops[pile]) or 0) in live]


def _single_pile(line: Line, better: Line) -> Iterator[Drawback]:
    mine, theirs = ({card for card in end.live if len(end.fits(card)) <= 1} for end in (line.end, better.end))
    cards = tuple(card for card in sorted(mine - theirs) if line.end.fits(card) and card in better.end.live)
    if cards and len(mine) - len(theirs) >= NOTABLE_CARDS:
        yield drawbacks.LeavesOnePile(cards)


def _kept_hand(line: Line, better: Line) -> Iterator[Drawback]:
    mine, theirs = _next_turn(line), _next_turn(better)
    if mine and theirs and mine.cost - theirs.cost >= NOTABLE_CARDS and mine.cost >= NOTABLE_CARDS:
        yield drawbacks.AwkwardHand(mine.turn, mine.cost, theirs.cost)


def _next_turn(line: Line) -> Line | None:
    """The cheapest two plays of the kept cards on the piles as they are left, if there are two."""
    view = replace(line.end, played=line.end.rules.minimum(line.end.deck_size))
    turns = [(first, second.play) for first in view.legal if (second := cheapest(view.play(first)))]
    return min((Line(view, turn) for turn in turns), key=lambda each: each.cost, default=None)


_FINDERS: Final[tuple[Finder, ...]] = (
    _order,
    _stranded,
    _risk,
    _tricks,
    _requests,
    _fresh_pile,
    _stopping,
    _live_cards,
    _pairs,
    _single_pile,
    _kept_hand,
    _open_tricks,
)
_WITHOUT_COUNTING: Final[tuple[Finder, ...]] = (_order, _tricks, _requests, _distance, _pairs)
