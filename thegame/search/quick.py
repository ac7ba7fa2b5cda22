"""The quick look: the network's verdict on the turns that the search finds."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from thegame.engine.rules import Turn
from thegame.engine.view import View
from thegame.search.estimates import Estimate, by_cards
from thegame.search.kernel.bridge import network, table_of, turn_to
from thegame.search.kernel.compiler import Struct, new
from thegame.search.kernel.knowledge import KNOWLEDGE, look
from thegame.search.kernel.turns import NOTHING, TREE, search
from thegame.search.network import FORECASTS, LEFT, NEAR_WIN, WIN

BUDGET: Final = 40
SLACK: Final = 0.04
"""The search expands at most `BUDGET` positions, and only those that promise to come within `SLACK` of the best."""

_FEW_CARDS = 24


def searched(view: View, budget: int = BUDGET) -> Struct:
    """The tree of the ways to go on that the search has tried."""
    tree, known = new(TREE), new(KNOWLEDGE)
    look(known, table_of(view))
    search(tree, known, network(view), budget, SLACK, view.cards_left <= _FEW_CARDS)
    return tree


def leading_turns(view: View, most: int) -> list[Estimate]:
    """The best turns, best first, each to a position of its own. Equal scores keep the order of the search."""
    tree = searched(view)
    scores = tree["stop"][: tree["grown"]]
    nodes = np.argsort(-scores, kind="stable")[:most]
    return [estimate_of(view, turn_to(tree, node), tree["value"][node]) for node in nodes if scores[node] > NOTHING]


def judged(view: View, turn: Turn) -> Estimate:
    """A turn that stops after these cards or, if it owes more, its best completion."""
    after = view.after(turn)
    if after.owed:
        turn += leading_turns(after, 1)[0].turn
    return estimate_of(view, turn, searched(view.after(turn), 1)["value"][0])


def reached(view: View, turn: Turn) -> object:
    """The position after a turn; twin piles may swap."""
    after = view.after(turn)
    return after.hand, tuple(sorted(after.tops[:2])), tuple(sorted(after.tops[2:])), after.requests


def correction(view: View, turn: Turn) -> tuple[float, float, float]:
    """What to add to a whole turn's chance to win, cards left and chance of a near win for a true forecast."""
    after = view.after(turn)
    if after.outcome or after.due:
        return 0.0, 0.0, 0.0
    logits = searched(after, 1)["logits"][0].astype(np.float64)
    raw = logits[[WIN, LEFT, NEAR_WIN]]
    win, left, near_win = (np.tanh((raw + logits[FORECASTS]) / 2) - np.tanh(raw / 2)).tolist()
    return win / 2, left / 2 * after.cards_left, near_win / 2


def estimate_of(view: View, turn: Turn, value: NDArray[np.float64]) -> Estimate:
    """From numbers in the order of the network's outputs."""
    win, left, near_win = value[[WIN, LEFT, NEAR_WIN]].tolist()
    return Estimate(turn, left, win, max(win, near_win), by_cards=share_by_cards(view))


def share_by_cards(view: View) -> float:
    return by_cards(view.rules.players, view.rules.minimum(1), view.deck_size)
