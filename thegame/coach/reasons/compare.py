"""Why one turn is worse than another. Every finder measures both, and speaks only if this one comes off worse."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from typing import Final, TypeAlias

from thegame.coach.reasons import drawbacks
from thegame.coach.reasons.danger import next_seat, risk_of_stuck
from thegame.coach.reasons.drawbacks import Drawback
from thegame.coach.reasons.line import SMALL_JUMP, Laid, Line, cheapest, twin
from thegame.engine.rules import PILES, Pile, Play, Turn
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

    def first(count: int, finders: tuple[Finder, ...]) -> tuple[Drawback, ...]:
        return tuple(islice((drawback for find in finders for drawback in find(line, rival)), count))

    if guessing:
        return first(MOST_DRAWBACKS, _WITHOUT_COUNTING)
    return first(MOST_DRAWBACKS, _FINDERS) or first(1, _LAST_RESORTS)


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
    own = next_seat(end) == end.seat
    if end.outcome or better.end.outcome or (not own and len(_unplaced(end)) < (1 - _ROOMY) * end.cards_left):
        return
    if (risk := risk_of_stuck(end)) >= NOTABLE_RISK:
        better_risk = risk_of_stuck(better.end)
        if risk - better_risk >= NOTABLE_RISK:
            yield drawbacks.RiskOfStuck(own, risk, better_risk)


def _requests(line: Line, better: Line) -> Iterator[Drawback]:
    mine, theirs = line.overruled, better.overruled
    if len(mine) > len(theirs):
        yield next(drawbacks.OverrulesRequest(*clash) for pile, clash in mine.items() if pile not in theirs)


def _fresh_pile(line: Line, better: Line) -> Iterator[Drawback]:
    start, end = line.start, line.end
    for pile in PILES:
        pair = (pile, twin(pile))
        fresher = pile.jump(start.tops[pile], start.tops[twin(pile)]) > 0
        if not fresher or not line.on(pile) or pile.jump(better.end.tops[pile], end.tops[pile]) <= SMALL_JUMP:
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


def _own_cards(line: Line, better: Line) -> Iterator[Drawback]:
    spare = set(line.end.hand).difference(better.end.hand)
    skips = ((laid.play, card) for laid in line.cards if not laid.is_trick for card in line.left_behind(laid))
    yield from [drawbacks.SkipsOwnCard(play, card) for play, card in skips if card in spare][:1]


def _stopping_late(line: Line, better: Line) -> Iterator[Drawback]:
    if len(line.turn) <= len(better.turn):
        return
    only_adds = set(better.turn) < set(line.turn)
    optional = [
        laid for laid in line.cards if laid.play.card in better.end.hand and (only_adds or not laid.before.owed)
    ]
    costly = [laid for laid in optional if not laid.is_trick and line.left_behind(laid)]
    if costly and line.cost > better.cost:
        passed = sorted({card for laid in costly for card in line.left_behind(laid)})
        yield drawbacks.StopsLate(tuple(laid.play for laid in costly), tuple(passed))
    elif only_adds and not any(map(line.left_behind, optional)):
        yield drawbacks.StopsLate(tuple(laid.play for laid in optional), ())


def _stopping_early(line: Line, better: Line) -> Iterator[Drawback]:
    end = line.end
    further = [Laid(play, end) for play in end.legal if play in better.turn]
    laid = min((laid for laid in further if not laid.is_trick), key=lambda laid: laid.cost, default=None)
    if laid is None or len(line.turn) >= len(better.turn):
        return
    if laid.cost <= CHEAP:
        yield drawbacks.StopsEarly(laid.play, laid.between)
    elif set(line.turn) < set(better.turn) and all(map(end.play(laid.play).fits, laid.between)):
        yield drawbacks.StopsEarly(laid.play, laid.between, sheltered=True)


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


def _ready_tricks(line: Line, better: Line) -> Iterator[Drawback]:
    if len(better.tricks) <= len(line.tricks):
        yield from _open_tricks(line, better, held=True)


def _open_tricks(line: Line, better: Line, held: bool = False) -> Iterator[Drawback]:
    mine, theirs = (_backward_plays(end, end.hand if held else end.live) for end in (line.end, better.end))
    if len(mine) + len(line.tricks) < len(theirs) + len(better.tricks):
        taken = {play.card for play in mine} | {trick.play.card for trick in line.tricks}
        for play in [play for play in theirs if play.card not in taken][:1]:
            yield drawbacks.ClosesTrick(play, better.end.tops[play.pile])


def _backward_plays(view: View, cards: tuple[int, ...]) -> list[Play]:
    return [Play(card, pile) for pile in PILES if (card := pile.backward_card(view.tops[pile]) or 0) in cards]


def _single_pile(line: Line, better: Line) -> Iterator[Drawback]:
    mine, theirs = ({card for card in end.live if len(end.fits(card)) <= 1} for end in (line.end, better.end))
    cards = tuple(card for card in sorted(mine - theirs) if line.end.fits(card) and card in better.end.live)
    if cards and len(mine) - len(theirs) >= NOTABLE_CARDS:
        yield drawbacks.LeavesOnePile(cards)


def _used_up_pile(line: Line, better: Line) -> Iterator[Drawback]:
    for pile in PILES:
        mine, theirs = (sum(pile in end.fits(card) for card in end.live) for end in (line.end, better.end))
        if line.on(pile) and mine <= CHEAP and theirs - mine >= CHEAP:
            yield drawbacks.UsesUpPile(pile, mine, theirs)


def _cramped_card(line: Line, better: Line) -> Iterator[Drawback]:
    easy = [play.card for play in line.turn if play.card in better.end.hand and len(better.end.fits(play.card)) > 1]
    cramped = [play.card for play in better.turn if play.card in line.end.hand and len(line.end.fits(play.card)) == 1]
    if easy and cramped:
        yield drawbacks.KeepsCrampedCard(easy[0], cramped[0])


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
    _ready_tricks,
    _requests,
    _fresh_pile,
    _own_cards,
    _stopping_late,
    _stopping_early,
    _live_cards,
    _pairs,
)
_LAST_RESORTS: Final[tuple[Finder, ...]] = (_kept_hand, _single_pile, _used_up_pile, _cramped_card, _open_tricks)
"""True of many a good turn too, so only the first is given, and only if nothing plainer is found."""
_WITHOUT_COUNTING: Final[tuple[Finder, ...]] = (_order, _tricks, _ready_tricks, _requests, _distance, _pairs)
