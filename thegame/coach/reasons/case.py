"""The case for one turn against another: for each line of the ledger on which it leads, the facts that show why."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from math import exp
from typing import Final, NamedTuple

from thegame.coach.danger import notable_risk, risk_of_fire, risk_of_stuck
from thegame.coach.ledger import Ledger, Line
from thegame.coach.next_turn import cheapest_turn
from thegame.coach.reasons.played import SMALL_JUMP, Played
from thegame.coach.reasons.points import REQUESTS, STORING, Cards, Kind, Point
from thegame.engine.rules import PILES, TRICK, Pile, Play
from thegame.odds.stranded import stranded

CHEAP: Final = 2
"""A play that passes at most this many live cards is a small step."""
NOTABLE: Final = 3
"""A difference of fewer live cards than this is seldom the point."""
FEW_PLACES: Final = 6
_NOTABLE_RISK: Final = 0.02
_FURTHER_FACT: Final = 0.5
"""Each further fact of a line weighs this much of the one before."""
_VIVIDNESS: Final = {
    Kind.SAVES_TRICK: 2,
    Kind.EMPTIES_HAND: 2,
    Kind.KEEPS_TRICK: 1.6,
    Kind.OVERRULES: 1.6,
    Kind.OPENS_TRICK: 0.6,
    Kind.AWAITS_PAIR: 0.6,
    Kind.KEEPS_CRAMPED: 0.6,
}
"""Of two facts of like weight, the one that answers a player's first objection is said first."""


class Argument(NamedTuple):
    """A point, and the ledger's points that stand behind it."""

    point: Point
    line: Line
    weight: float


def case(mine: Played, theirs: Played, lead: Ledger) -> tuple[Argument, ...]:
    """The merits of `mine` and the faults of `theirs`, the weightiest first. `lead` is mine's on each line."""
    if mine.ending or theirs.ending:
        return tuple(Argument(point, Line.RISK, float("inf")) for point in _decisive(mine, theirs))
    found: dict[Point, Argument] = {}
    for line in sorted(Line, key=lambda line: -lead[line]):
        points = [each for each in _FINDERS[line](mine, theirs) if each not in found] if lead[line] > 0 else []
        for rank, point in enumerate(points):
            found[point] = Argument(point, line, lead[line] * _FURTHER_FACT**rank * _VIVIDNESS.get(point.kind, 1))
    # That half of a stored trick is also a cheap card says nothing new.
    stored = {card for point in found if point.kind in STORING for card in point.held}
    for point in [each for each in found if each.kind in (Kind.KEEPS_CHEAP, Kind.KEEPS_EASIER) and each.held <= stored]:
        trick = next(each for each in found.values() if each.point.kind in STORING)
        found[trick.point] = trick._replace(weight=trick.weight + found.pop(point).weight)
    return tuple(sorted(found.values(), key=lambda argument: -argument.weight))


def _decisive(mine: Played, theirs: Played) -> Iterator[Point]:
    if mine.ending and mine.ending.kind == Kind.WINS:
        yield from [mine.ending] if theirs.end.cards_left else []
    elif theirs.ending and theirs.end.cards_left:
        if not mine.ending:
            yield theirs.ending
        elif mine.end.cards_left < theirs.end.cards_left:
            yield replace(theirs.ending, against=mine.end.cards_left)


def extra_tricks(mine: Played, theirs: Played) -> Iterator[Point]:
    made = {run[-1].card for run in theirs.tricks}
    if len(mine.tricks) > len(theirs.tricks):
        yield mine.trick_point(next(run for run in mine.tricks if run[-1].card not in made))


def _worse_off(mine: Played, theirs: Played, cramped: Callable[[tuple[Pile, ...]], bool]) -> tuple[Cards, int]:
    """The cards that are `cramped` after their turn alone, and by how many those outnumber the opposite case."""
    both = [
        (card, cramped(piles), cramped(theirs.fits[card])) for card, piles in mine.fits.items() if card in theirs.fits
    ]
    cards = tuple(card for card, by_me, by_them in both if by_them and not by_me)
    return cards, sum(by_them - by_me for _, by_me, by_them in both)


def _room(mine: Played, theirs: Played) -> Iterator[Point]:
    yield from extra_tricks(mine, theirs)
    if mine.guessing:
        if theirs.distance > mine.distance >= 0:
            yield theirs.point(Kind.MOVES, count=theirs.distance, against=mine.distance)
        return
    more = theirs.passes_more(mine) if theirs.spent > mine.spent else 0
    passes = theirs.point(Kind.PASSES, cards=theirs.passed, count=len(theirs.passed), against=len(mine.passed))
    pinches = [*_cramping(mine, theirs)][:1] + [*_used_up(mine, theirs)][:1]
    if mine.regained >= theirs.regained + NOTABLE:
        yield mine.point(Kind.REGAINS, count=mine.regained)
    if more >= NOTABLE or (more > 0 and not pinches):
        yield from [passes, *pinches]
    else:
        yield from [*pinches, *[passes] * (more > 0)]


def _cramping(mine: Played, theirs: Played) -> Iterator[Point]:
    yield from _few_piles(mine, theirs, 1)
    rising = _worse_off(mine, theirs, lambda piles: not any(pile.rises for pile in piles))
    falling = _worse_off(mine, theirs, lambda piles: all(pile.rises for pile in piles))
    if rising[1] + falling[1] > 0:
        pile, (cards, _) = (Pile.A, rising) if rising[1] > falling[1] else (Pile.C, falling)
        yield theirs.point(Kind.LEAVES_ONE_WAY, pile=pile, cards=cards)
    yield from _few_piles(mine, theirs, 2)


def _few_piles(mine: Played, theirs: Played, most: int) -> Iterator[Point]:
    cards, more = _worse_off(mine, theirs, lambda piles: len(piles) <= most)
    if more >= most and (cards := tuple(card for card in cards if len(theirs.fits[card]) == most)):
        yield theirs.point(Kind.LEAVES_FEW_PILES, cards=cards, count=most)


def _used_up(mine: Played, theirs: Played) -> Iterator[Point]:
    """A pile left with few places, if the two turns' shortest piles really differ."""
    own, others = (sorted(PILES, key=each.room) for each in (mine, theirs))
    for pile, counterpart in zip(others, own, strict=True):
        room, more = theirs.room(pile), min(mine.room(pile), mine.room(counterpart))
        # A place that only the played card could have used is no loss.
        shuts_out = any(pile in mine.fits[card] for card in theirs.between(pile) if card in mine.fits)
        if (
            shuts_out
            and theirs.moved(pile) > 0
            and room <= FEW_PLACES
            and room < more
            and room <= 0.7 * mine.room(pile)
        ):
            yield theirs.point(Kind.USES_UP, pile=pile, count=room, against=mine.room(pile))


def _without_a_pile(played: Played) -> set[int]:
    """A card that a trick in store brings a pile back to is not lost."""
    paired = {play.card for run in played.stored for play in run}
    reopened = {card for run in played.stored for card in played.reopened(run)}
    return {card for card, piles in played.fits.items() if not piles} - paired - reopened


def _stranded(mine: Played, theirs: Played) -> Iterator[Point]:
    if mine.guessing:
        return
    mine_lost, theirs_lost = stranded(mine.end), stranded(theirs.end)
    mine_out, theirs_out = map(_without_a_pile, (mine, theirs))
    if len(theirs_lost) > len(mine_lost):
        yield theirs.point(Kind.STRANDS, cards=tuple(card for card in theirs_lost if card not in mine_lost))
    elif len(theirs_out) > len(mine_out):
        yield theirs.point(Kind.LEAVES_NO_PILE, cards=tuple(sorted(theirs_out - mine_out)))


def extra_cards(mine: Played, theirs: Played) -> Iterator[Point]:
    if (more := len(mine.turn) - len(theirs.turn)) > 0:
        extra = tuple(card for card in theirs.end.hand if card not in mine.end.hand)
        if mine.end.hand or mine.start.deck_size:
            yield mine.point(Kind.PLAYS_MORE, count=more, cards=extra if len(extra) == more else ())
        else:
            yield mine.point(Kind.EMPTIES_HAND)


def _played(mine: Played, theirs: Played) -> Iterator[Point]:
    if len(mine.turn) > len(theirs.turn):
        yield from extra_cards(mine, theirs)
        yield from extra_tricks(mine, theirs)
        if not mine.guessing:
            yield from (point for _, point in _awkward_cards(mine, theirs))


def put_off(mine: Played, theirs: Played) -> Iterator[Point]:
    """The jump that their turn only postpones, and the trick that it makes now and mine keeps."""
    found = [*_tricks(mine, theirs), *(() if mine.guessing else (point for _, point in _awkward_cards(mine, theirs)))]
    for point in found:
        repays = point.kind == Kind.KEEPS_FAR and SMALL_JUMP <= mine.spent - theirs.spent <= point.count + NOTABLE
        if repays or point.kind in (Kind.SAVES_TRICK, Kind.PUTS_OFF_JUMP):
            yield point


def spent_tricks(mine: Played, theirs: Played) -> Iterator[Point]:
    """A trick after which the turn goes on, over the cards that it has won back, where the other turn does not."""
    hidden = mine.spent > theirs.spent and len(mine.passed) <= len(theirs.passed) + 1  # the tally would not show it
    for card, pile in (run[-1] for run in mine.tricks if not mine.guessing):
        top = mine.end.tops[pile]
        again = [each for each in mine.end.live if pile.jump(card, each) > 0 > pile.jump(top, each)]
        if len(again) > 1 and theirs.end.tops[pile] == card and hidden:
            yield mine.point(Kind.SPENDS_TRICK, pile=pile, count=len(again))


def _hand(mine: Played, theirs: Played) -> Iterator[Point]:
    if mine.guessing:
        return
    found = [*_cheap_cards(mine, theirs), *_lined_up(mine, theirs), *_awkward_cards(mine, theirs)]
    if not any(point.kind in (Kind.KEEPS_CHEAP, Kind.KEEPS_FAR) for _, point in found):
        found += _easier_cards(mine, theirs)
    found = [each for each in found if each[1].kind != Kind.PUTS_OFF_JUMP]
    points, easier = [point for _, point in sorted(found, key=lambda each: -each[0])], _next_turn(mine, theirs)
    if any(point.kind == Kind.KEEPS_CHEAP for point in points) or any(_tricks(mine, theirs)):
        easier = [replace(point, cards=()) for point in easier]  # those name the cards already
    # What a stored trick buys is the next turn.
    saves = any(point.kind == Kind.SAVES_TRICK for point in _tricks(mine, theirs))
    yield from [*easier, *points] if saves else [*points[:1], *easier, *points[1:]]


def _ease(price: int) -> float:
    """From 1 for a card that costs nothing, falling as the ledger's count of near cards does."""
    return exp(-price / 12)


def _cheap_cards(mine: Played, theirs: Played) -> Iterator[tuple[float, Point]]:
    def cheap(played: Played) -> list[Play]:
        return [play for play in played.cheapest.values() if played.price(play) <= CHEAP]

    in_store = {run[0].card for run in mine.stored if mine.is_ready(run)}
    kept = sorted(play for play in cheap(mine) if play.card not in theirs.end.hand and play.card not in in_store)[:3]
    if len(kept) > sum(play.card not in mine.end.hand for play in cheap(theirs)):
        runs = tuple((play,) for play in kept)
        yield 0.6 * len(kept), mine.point(Kind.KEEPS_CHEAP, runs=runs, count=max(map(mine.price, kept)))


def _lined_up(mine: Played, theirs: Played) -> Iterator[tuple[float, Point]]:
    for pile in PILES:
        plays = [
            play
            for play in sorted(mine.cheapest.values(), reverse=not pile.rises)
            if play.pile == pile and play.card in theirs.cheapest and pile.jump(mine.end.tops[pile], play.card) > 0
            if mine.price(play) + NOTABLE <= theirs.price(theirs.cheapest[play.card]) and mine.price(play) <= TRICK
        ][:3]
        if plays and mine.price(plays[0]) <= SMALL_JUMP and mine.price(plays[0]) == _least_on(mine, pile):
            now, otherwise = ([each.price(each.cheapest[card]) for card, _ in plays] for each in (mine, theirs))
            gain = sum(map(_ease, now)) - sum(map(_ease, otherwise))
            yield gain, mine.point(Kind.LINES_UP, runs=(tuple(plays),), pile=pile, count=now[0], against=otherwise[0])


def _least_on(played: Played, pile: Pile) -> int:
    top = played.end.tops[pile]
    return min(played.price(play) for play in played.end.legal if play.pile == pile and pile.jump(top, play.card) > 0)


def _awkward_cards(mine: Played, theirs: Played) -> Iterator[tuple[float, Point]]:
    def dearest(played: Played, other: Played) -> Play | None:
        kept = (play for card, play in played.cheapest.items() if card not in other.end.hand)
        return max(kept, key=played.price, default=None)

    play, own = dearest(theirs, mine), dearest(mine, theirs)
    if play and theirs.price(play) >= NOTABLE + (mine.price(own) if own else 0):
        gain = 0.8 * ((_ease(mine.price(own)) if own else 0.8) - _ease(theirs.price(play)))
        kind = Kind.PUTS_OFF_JUMP if set(theirs.turn) < set(mine.turn) else Kind.KEEPS_FAR
        if kind == Kind.KEEPS_FAR or mine.passes_more(theirs) > 0:
            yield gain, theirs.point(kind, runs=((play,),), count=theirs.price(play))
    elif all(len(mine.fits[card]) > 1 for card in mine.end.hand if card not in theirs.end.hand):
        last = [play for card, play in theirs.cheapest.items() if card not in mine.fits and len(theirs.fits[card]) == 1]
        yield from [(0.1, theirs.point(Kind.KEEPS_CRAMPED, runs=((play,),))) for play in last[:1]]


def _easier_cards(mine: Played, theirs: Played) -> Iterator[tuple[float, Point]]:
    own, others = (
        sorted(play for card, play in one.cheapest.items() if card not in two.end.hand)
        for one, two in ((mine, theirs), (theirs, mine))
    )
    if 0 < len(own) == len(others) <= 2 and sum(map(mine.price, own)) + CHEAP <= sum(map(theirs.price, others)):
        gain = sum(_ease(mine.price(play)) for play in own) - sum(_ease(theirs.price(play)) for play in others)
        runs, cards = tuple((play,) for play in own), tuple(play.card for play in others)
        yield gain, mine.point(Kind.KEEPS_EASIER, runs=runs, cards=cards)


def _next_turn(mine: Played, theirs: Played) -> list[Point]:
    ours, others = (cheapest_turn(each.end) for each in (mine, theirs))
    if ours is None or others is None or max(ours.price, 0) + max(CHEAP, others.price / 4) > others.price:
        return []
    kept = tuple(sorted(play.card for play in ours.turn if play.card not in theirs.end.hand))
    return [mine.point(Kind.EASES_NEXT, cards=kept, count=max(ours.price, 0), against=others.price)]


def _tricks(mine: Played, theirs: Played) -> Iterator[Point]:
    others = [{play.card for play in run} for run in theirs.stored]
    runs = tuple(run for run in mine.stored if {play.card for play in run} not in others)[:2]
    ready, their_ready = (sum(map(each.is_ready, each.stored)) for each in (mine, theirs))
    if runs and (len(mine.stored) > len(theirs.stored) or ready > their_ready):
        made = {run[-1].card for run in theirs.tricks}
        saves = len(runs) == 1 and runs[0][-1].card in made
        yield mine.saving(runs[0]) if saves else mine.point(Kind.KEEPS_TRICK, runs=runs)


def _hopes(mine: Played, theirs: Played) -> Iterator[Point]:
    if mine.guessing:
        return
    unseen = set(mine.start.unseen)

    def open_tricks(played: Played) -> dict[int, Pile]:
        return {card: pile for pile in PILES if (card := pile.backward_card(played.end.tops[pile]) or 0) in unseen}

    def halves(played: Played, other: Played) -> list[Cards]:
        kept = (card for card in played.cheapest if card not in other.end.hand)
        return [(card, *sorted(unseen.intersection((card - TRICK, card + TRICK)))) for card in kept]

    ours, others = open_tricks(mine), open_tricks(theirs)
    new = [(card, pile) for card, pile in ours.items() if card not in others and pile not in others.values()]
    for card, pile in new[: len(ours) > len(others)]:
        yield mine.point(Kind.OPENS_TRICK, pile=pile, cards=(card,), count=mine.end.tops[pile])
    kept, their_kept = halves(mine, theirs), halves(theirs, mine)
    if sum(len(each) - 1 for each in kept) > sum(len(each) - 1 for each in their_kept):
        yield mine.point(Kind.AWAITS_PAIR, cards=max(kept, key=len))


def _requests(mine: Played, theirs: Played) -> Iterator[Point]:
    own, others = ([*each.clashes(slight=True)] for each in (mine, theirs))
    # One request against another of the same strength is no argument.
    for kinds in ((Kind.OVERRULES,), REQUESTS):
        if sum(point.kind in kinds for point in others) > sum(point.kind in kinds for point in own):
            yield from (
                point for point in others if point.kind == kinds[-1] and replace(point, turn=mine.turn) not in own
            )


def fires(mine: Played, theirs: Played) -> Iterator[Point]:
    """The fire cards that only their turn leaves on top."""
    for pile in theirs.end.burning:
        if theirs.end.tops[pile] not in mine.end.tops:
            chance = 0 if mine.guessing else float(risk_of_fire(theirs.end, pile))
            yield theirs.point(Kind.LEAVES_FIRE, pile=pile, count=chance)


def _risk(mine: Played, theirs: Played) -> Iterator[Point]:
    yield from fires(mine, theirs)
    if not mine.guessing and (risk := notable_risk(theirs.end)):
        own = risk_of_stuck(mine.end)
        if risk - own >= _NOTABLE_RISK:
            yield theirs.point(Kind.RISKS_STUCK, count=float(risk), against=float(own))


_FINDERS: Final[dict[Line, Callable[[Played, Played], Iterator[Point]]]] = {
    Line.ROOM: _room,
    Line.STRANDED: _stranded,
    Line.PLAYED: _played,
    Line.HAND: _hand,
    Line.TRICKS: _tricks,
    Line.HOPES: _hopes,
    Line.REQUESTS: _requests,
    Line.RISK: _risk,
}
