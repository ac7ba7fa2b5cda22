"""Between the engine's values and the kernel's records."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from thegame.engine.rules import CARDS, TRICK, Pile, Play, Request, Strength, Turn
from thegame.engine.view import View
from thegame.search import weights
from thegame.search.kernel.compiler import Struct, new
from thegame.search.kernel.forward import packed
from thegame.search.kernel.reading import DECK, READING, begin, replay
from thegame.search.kernel.table import CAREFUL, FLOOR, GONE, IN_DECK, KEEP_OFF, TABLE
from thegame.search.network import Layers


def network(view: View) -> Struct:
    """The value network that plays at this table."""
    return _packed(weights.network_for(view.rules))


@cache
def _packed(name: str) -> Struct:
    return packed(weights.load(name))


@cache
def _reader() -> Layers:
    return weights.load(weights.READER)


def opening(view: View, reading: Struct, reader: Layers) -> NDArray[np.int64] | None:
    """Begin a reading where the view's history begins, and return the steps for `replay`; None if they say nothing."""
    events = [event for event in view.history if not isinstance(event.step, Request)]
    played = [event.step.card for event in events if isinstance(event.step, Play)]
    if view.rules.players == 1 or len(played) == len(events) or not set(played).isdisjoint(view.live):
        return None
    sizes = [*view.hand_sizes]
    for event in reversed(events):
        sizes[event.mover - 1] = event.held
    reading["hidden"], reading["output"] = reader
    reading["players"], reading["hand_size"] = view.rules.players, view.rules.hand_size
    reading["minimum"] = view.rules.minimum(1)
    reading["sizes"][: len(sizes)], reading["sizes"][DECK] = sizes, view.cards_left + len(played) - sum(sizes)
    reading["live"][TRICK:][[*view.live, *played]] = 1
    reading["tops"][0] = [top if pile < 2 else 101 - top for pile, top in enumerate(events[0].tops)]
    begin(reading)
    return np.array([(event.mover - 1, *(event.step if isinstance(event.step, Play) else (0, 0))) for event in events])


def public_chances(view: View) -> NDArray[np.float64] | None:
    """What an onlooker would make of the history: a row of cards for the deck, and one for each seat."""
    reading = new(READING)
    if (steps := opening(view, reading, _reader())) is None:
        return None
    replay(reading, steps)
    return np.array(reading["chances"][[DECK, *range(view.rules.players)], : CARDS.stop], np.float64)


def table_of(view: View, seed: int = 0, hidden: Sequence[int] | None = None) -> Struct:
    """The view's table. Unseen cards go to the other seats and then the deck, in `hidden`'s order or else sorted."""
    table, rules = new(TABLE), view.rules
    table["players"], table["hand_size"], table["minimum"] = rules.players, rules.hand_size, rules.minimum(1)
    table["talk"], table["fire"], table["random"] = rules.requests and rules.players > 1, rules.fire, seed
    hidden = list(view.unseen if hidden is None else hidden)
    hands, holder = table["hands"], table["holder"]
    holder[:] = GONE
    for seat, size in enumerate(view.hand_sizes):
        cards = view.hand if seat + 1 == view.seat else sorted(hidden.pop(0) for _ in range(size))
        hands[seat, :size] = cards
        holder[[card + FLOOR for card in cards]] = seat
    holder[[card + FLOOR for card in hidden]] = IN_DECK
    table["deck"][: len(hidden)] = hidden[::-1]
    table["sizes"][: rules.players] = view.hand_sizes
    table["tops"] = [FLOOR + (top if pile < 2 else 101 - top) for pile, top in enumerate(view.tops)]
    table["mover"], table["played"] = view.mover - 1, view.played
    table["deck_size"], table["cards_left"] = len(hidden), view.cards_left
    table["due"][list(view.due)] = 1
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
