"""What each bot would have lost in a player's own positions. These losses mark the scale of the player's level."""

from typing import Final

from thegame.bots import load_bot
from thegame.coach import ReviewedTurn
from thegame.engine.rules import Turn
from thegame.engine.view import View

RIVALS: Final = ("greedy", "planner", "card", "card2")
"""The weakest first. The expert is the coach itself, and loses nothing."""


def rival_loss(turn: ReviewedTurn, bot: str) -> float:
    """The review's own figure if the bot plays the same, and otherwise the quick look's."""
    loss, agrees = 0.0, True
    for decision, following in zip(turn.decisions, [*turn.decisions[1:], None], strict=True):
        view = decision.advice.view
        # Where a request came between two cards, the bot too may think again.
        laid = len(following.earlier) - len(decision.earlier) if following else None
        plan = load_bot(bot).plan(view)[:laid]
        agrees &= view.after(plan) == view.after(decision.verdict.turn[:laid])
        loss += _loss(view, plan, goes_on=len(plan) == laid)
    return turn.loss if agrees else loss


def _loss(view: View, cards: Turn, *, goes_on: bool) -> float:
    from thegame.search import quick

    best, after = quick.leading_turns(view, 1)[0], view.after(cards)
    found = quick.leading_turns(after, 1)[0] if goes_on and not after.outcome else quick.judged(view, cards)
    return max(found.cards_left - best.cards_left, 0) if found.score < best.score else 0
