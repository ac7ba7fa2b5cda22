"""Following a game with cardboard cards from one seat: its own draws, and what the others play."""

from dataclasses import dataclass, replace
from enum import Enum
from typing import Final, TypeAlias

from thegame.engine.errors import IllegalMove, phrase
from thegame.engine.rules import END_TURN, Request, Step
from thegame.engine.view import View


@dataclass(frozen=True, slots=True)
class Draw:
    """The end of the followed seat's turn, with the cards that it drew."""

    cards: tuple[int, ...]

    def __str__(self) -> str:
        return " ".join(f"+{card}" for card in self.cards)


class Stuck(Enum):
    """A partner who owes a card says that none fits, which ends the game."""

    STUCK = "stuck"


STUCK: Final = Stuck.STUCK

SeenStep: TypeAlias = Step | Draw | Stuck


def follow(view: View, step: SeenStep) -> View:
    """The view after whatever happens next. `END_TURN` ends a partner's turn, or one's own if nothing is drawn."""
    if isinstance(step, Draw):
        return view.end_turn(step.cards)
    if step is END_TURN:
        return view.end_turn()
    view.check_not_over()
    if step is STUCK:
        return _with_partner_stuck(view)
    return view.with_request(step) if isinstance(step, Request) else view.with_card(step)


def may_be_stuck(view: View, guessing: bool = False) -> bool:
    """Whether the partner to move owes a card, and could hold only cards that fit nowhere."""
    if view.outcome or view.seat == view.mover or not view.owed:
        return False
    return guessing or sum(not view.fits(card) for card in view.unseen) >= view.hand_sizes[view.mover - 1]


def check_stuck(view: View, guessing: bool) -> None:
    """Raise if the cards prove that the mover is not stuck. Guessed cards prove nothing, so `follow` does not ask."""
    follow(view, STUCK)
    if not may_be_stuck(view, guessing):
        template = phrase("Player {seat} must hold a card that fits: nearly every card still to come fits some pile.")
        raise IllegalMove(template, seat=view.mover)


def _with_partner_stuck(view: View) -> View:
    if view.seat == view.mover:
        raise IllegalMove(
            phrase("You can mark only a partner as stuck. Whether you are stuck is clear from your own cards.")
        )
    if not view.owed:
        raise IllegalMove(phrase("Player {seat} owes no card, and so may simply end the turn."), seat=view.mover)
    return replace(view, lost=True)
