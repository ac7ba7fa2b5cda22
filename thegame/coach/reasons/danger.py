"""How a position can go wrong: cards that no pile will take again, and a next turn that cannot be played."""

from collections.abc import Collection
from fractions import Fraction
from math import comb

from thegame.engine.rules import PILES, Tops
from thegame.engine.view import View


def next_seat(view: View) -> int:
    """Who moves when this turn ends."""
    return next((seat for seat in view.partners if view.hand_sizes[seat - 1]), view.seat)


def risk_of_stuck(view: View) -> Fraction:
    """If the turn ends here, the chance that the next one cannot be completed. Unseen cards lie at random."""
    drawn = min(view.deck_size, view.rules.hand_size - len(view.hand))
    owed = view.rules.minimum(view.deck_size - drawn)
    seat = next_seat(view)
    known, unknown = (view.hand, drawn) if seat == view.seat else ((), view.hand_sizes[seat - 1])
    if not known and not unknown:
        return Fraction(0)
    stuck = _stuck_hands(view.tops, frozenset(known), frozenset(view.unseen), unknown, owed)
    return Fraction(stuck, comb(len(view.unseen), unknown))


def _stuck_hands(tops: Tops, known: frozenset[int], pool: frozenset[int], unknown: int, owed: int) -> int:
    """In how many ways `unknown` cards of `pool` can join `known` without making `owed` plays possible.

    Only a card that fits at some point of a turn with the known cards can lengthen it. So count the hands with
    no such card, and then, for each in turn, the hands in which it is the first.
    """
    reached = _reached(tops, known, owed)
    if reached is None:
        return 0
    if unknown == 0:
        return 1
    helpful = _fitting(reached, pool)
    pool -= _fitting([each for each, depth in reached.items() if depth == owed - 1], pool)
    hands = comb(len(pool - helpful), unknown)
    for card in sorted(helpful & pool):
        pool -= {card}
        hands += _stuck_hands(tops, known | {card}, pool, unknown - 1, owed)
    return hands


def _reached(tops: Tops, hand: frozenset[int], owed: int) -> dict[Tops, int] | None:
    """The tops that a hand can reach, each with the most cards that lead there; None if it can play `owed`."""
    reached, states = {tops: 0}, {(tops, hand)}
    for depth in range(1, owed + 1):
        states = {
            ((*now[:pile], card, *now[pile + 1 :]), held - {card})
            for now, held in states
            for card in held
            for pile in PILES
            if pile.accepts(now[pile], card)
        }
        reached.update((now, depth) for now, _ in states)
    return None if states else reached


def _fitting(reached: Collection[Tops], cards: frozenset[int]) -> frozenset[int]:
    piles = {(pile, tops[pile]) for tops in reached for pile in PILES}
    return frozenset(card for card in cards if any(pile.accepts(top, card) for pile, top in piles))
