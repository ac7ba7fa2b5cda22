"""How the live cards stand after a turn: how many piles take each, and how often each is never played."""

from collections.abc import Sequence
from typing import Final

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

    for turn in turns:
        if (end := view.after(turn)).outcome is None:
            end.check_turn_may_end()
    shares = left_at_the_end(view, turns, ROLLOUTS, progress or (lambda share: None)).mean(axis=1).tolist()
    return [{card: row[card] for card in view.after(turn).live} for turn, row in zip(turns, shares, strict=True)]
