"""How the live cards stand after a turn: how many piles take each, and how often each is never played."""

from collections.abc import Sequence
from typing import Final

import numpy as np
from numpy.typing import NDArray

from thegame.engine.rules import Turn
from thegame.engine.view import View
from thegame.search.estimates import Progress

ROLLOUTS: Final = 200


def room(view: View, turn: Turn = ()) -> dict[int, int]:
    """For each card that is live after these plays, the number of piles that take it."""
    end = view.after(turn)
    return {card: len(end.fits(card)) for card in end.live}


def cards_at_risk(view: View, turns: Sequence[Turn], progress: Progress | None = None) -> list[dict[int, float]]:
    """For each whole turn, every live card's chance of being left at the end, if the expert plays on in all seats.

    Estimates, from `ROLLOUTS` games on the same shuffles for all turns.
    """
    from thegame.search.rollouts import left_at_the_end

    _check_whole(view, turns)
    shares = left_at_the_end(view, turns, ROLLOUTS, progress or (lambda share: None)).mean(axis=1).tolist()
    return [{card: row[card] for card in view.after(turn).live} for turn, row in zip(turns, shares, strict=True)]


def race_turns(view: View, turns: Sequence[Turn], shuffles: int, *, to_the_end: bool = False) -> NDArray[np.float64]:
    """The cards left after each whole turn (a row) on the same shuffles of the unseen cards (the columns).

    As in a deep look, the expert plays a few turns on and the network judges the rest, unless it plays `to_the_end`.
    """
    from thegame.search import rollouts
    from thegame.search.network import LEFT

    _check_whole(view, turns)
    own_turns = rollouts.TO_THE_END if to_the_end else rollouts.horizon(view)
    return rollouts.shuffles(view, turns, shuffles, own_turns, "race")[0][..., LEFT]


def _check_whole(view: View, turns: Sequence[Turn]) -> None:
    for turn in turns:
        if (end := view.after(turn)).outcome is None:
            end.check_turn_may_end()
