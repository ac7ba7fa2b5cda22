"""The quick look: the network's verdict on the turns that the search finds."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue
from typing import Final

import numpy as np

from thegame.engine.rules import Turn
from thegame.engine.view import View
from thegame.search import weights
from thegame.search.estimates import Estimate, by_cards
from thegame.search.kernel.bridge import table_of, turn_to
from thegame.search.kernel.compiler import Struct, new
from thegame.search.kernel.forward import packed
from thegame.search.kernel.knowledge import KNOWLEDGE, look
from thegame.search.kernel.turns import NOTHING, TREE, search
from thegame.search.network import FORECASTS, LEFT, NEAR_WIN, WIN, Layers

BUDGET: Final = 40
SLACK: Final = 0.04
"""The search expands at most `BUDGET` positions, and only those that promise to come within `SLACK` of the best."""

_FEW_CARDS = 24


@dataclass(frozen=True)
class Workspace:
    """The kernel's memory for one search at a time."""

    tree: Struct = field(default_factory=lambda: new(TREE))
    known: Struct = field(default_factory=lambda: new(KNOWLEDGE))


# Holds no position between uses, so sharing it among visitors is safe.
_idle: SimpleQueue[Workspace] = SimpleQueue()


@contextmanager
def workspace() -> Iterator[Workspace]:
    try:
        space = _idle.get_nowait()
    except Empty:
        space = Workspace()
    try:
        yield space
    finally:
        _idle.put(space)


_networks: dict[str, Struct] = {}


def network(view: View) -> Struct:
    if (name := weights.network_for(view.rules)) not in _networks:
        _networks[name] = packed(weights.load(name))
    return _networks[name]


@contextmanager
def playing_by(name: str, layers: Layers) -> Iterator[None]:
    """For training: the whole process plays by these weights in place of the shipped ones."""
    _networks[name] = packed(layers)
    try:
        yield
    finally:
        del _networks[name]


def leading_turns(view: View, most: int) -> list[Estimate]:
    """The best turns, best first, each to a position of its own. Equal scores keep the order of the search."""
    with searched(view) as space:
        scores = space.tree["stop"][: space.tree["grown"]]
        nodes = np.argsort(-scores, kind="stable")[:most]
        return [_estimate(space, node, turn_to(space.tree, node)) for node in nodes if scores[node] > NOTHING]


def judged(view: View, turn: Turn) -> Estimate:
    """A turn that stops after these cards or, if it owes more, its best completion."""
    after = view.after(turn)
    if after.owed:
        turn += leading_turns(after, 1)[0].turn
    with searched(view.after(turn), 1) as space:
        return _estimate(space, 0, turn)


def reached(view: View, turn: Turn) -> object:
    """The position after a turn; twin piles may swap."""
    after = view.after(turn)
    return after.hand, tuple(sorted(after.tops[:2])), tuple(sorted(after.tops[2:])), after.requests


def correction(view: View, turn: Turn) -> tuple[float, float, float]:
    """What to add to a whole turn's chance to win, cards left and chance of a near win for a true forecast."""
    after = view.after(turn)
    if after.outcome or after.due:
        return 0.0, 0.0, 0.0
    with searched(after, 1) as space:
        logits = space.tree["logits"][0].astype(np.float64)
    raw = logits[[WIN, LEFT, NEAR_WIN]]
    win, left, near_win = (np.tanh((raw + logits[FORECASTS]) / 2) - np.tanh(raw / 2)).tolist()
    return win / 2, left / 2 * after.cards_left, near_win / 2


@contextmanager
def searched(view: View, budget: int = BUDGET) -> Iterator[Workspace]:
    with workspace() as space:
        look(space.known, table_of(view))
        search(space.tree, space.known, network(view), budget, SLACK, view.cards_left <= _FEW_CARDS)
        yield space


def _estimate(space: Workspace, node: int, turn: Turn) -> Estimate:
    value = space.tree["value"][node].tolist()
    share = by_cards(*(int(space.known[name]) for name in ("players", "minimum", "deck_size")))
    return Estimate(turn, value[LEFT], value[WIN], max(value[WIN], value[NEAR_WIN]), by_cards=share)
