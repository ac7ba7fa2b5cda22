"""Following a game with cardboard cards from one seat: its own draws, and what the others play."""

from dataclasses import dataclass
from typing import TypeAlias

from thegame.engine.rules import END_TURN, Request, Step
from thegame.engine.view import View


@dataclass(frozen=True, slots=True)
class Draw:
    """The end of the followed seat's turn, with the cards that it drew."""

    cards: tuple[int, ...]

    def __str__(self) -> str:
        return " ".join(f"+{card}" for card in self.cards)


SeenStep: TypeAlias = Step | Draw


def cards_to_draw(view: View) -> int:
    """How many cards the mover would draw on ending the turn now."""
    return view.to_draw


def follow(view: View, step: SeenStep) -> View:
    """The view after whatever happens next. `END_TURN` ends a partner's turn, or one's own if nothing is drawn."""
    if isinstance(step, Draw):
        return view.end_turn(step.cards)
    if step is END_TURN:
        return view.end_turn()
    view.check_not_over()
    return view.with_request(step) if isinstance(step, Request) else view.with_card(step)
