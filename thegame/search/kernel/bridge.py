"""Between the engine's values and the kernel's records."""

from collections.abc import Sequence

from thegame.engine.rules import Pile, Play, Rules, Strength, Turn
from thegame.engine.view import View
from thegame.search.kernel.compiler import Struct, new
from thegame.search.kernel.table import CAREFUL, FLOOR, GONE, IN_DECK, KEEP_OFF, TABLE


def empty_table(rules: Rules, seed: int = 0) -> Struct:
    """A table that knows its rules, ready for `deal`."""
    table = new(TABLE)
    table["players"], table["hand_size"], table["minimum"] = rules.players, rules.hand_size, rules.minimum(1)
    table["talk"], table["random"] = rules.requests and rules.players > 1, seed
    return table


def table_of(view: View, seed: int = 0, hidden: Sequence[int] | None = None) -> Struct:
    """The view's table. Unseen cards go to the other seats and then the deck, in `hidden`'s order or else sorted."""
    table = empty_table(view.rules, seed)
    hidden = list(view.unseen if hidden is None else hidden)
    hands, holder = table["hands"], table["holder"]
    holder[:] = GONE
    for seat, size in enumerate(view.hand_sizes):
        cards = view.hand if seat + 1 == view.seat else sorted(hidden.pop(0) for _ in range(size))
        hands[seat, :size] = cards
        holder[[card + FLOOR for card in cards]] = seat
    holder[[card + FLOOR for card in hidden]] = IN_DECK
    table["deck"][: len(hidden)] = hidden[::-1]
    table["sizes"][: view.rules.players] = view.hand_sizes
    table["tops"] = [FLOOR + (top if pile < 2 else 101 - top) for pile, top in enumerate(view.tops)]
    table["mover"], table["played"] = view.mover - 1, view.played
    table["deck_size"], table["cards_left"] = len(hidden), view.cards_left
    for request in view.requests:
        table["wishes"][request.seat - 1, request.pile] = KEEP_OFF if request.strength == Strength.KEEP_OFF else CAREFUL
    return table


def turn_to(tree: Struct, node: int) -> Turn:
    """The plays that lead from the tree's root to a node."""
    cards, piles, parents = tree["card"], tree["pile"], tree["parent"]
    plays = []
    while node:
        plays.append(Play(int(cards[node]), Pile(piles[node])))
        node = parents[node]
    return tuple(reversed(plays))
