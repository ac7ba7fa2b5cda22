"""Following a game with cardboard cards from one seat: its own draws, and what the others play."""

from dataclasses import dataclass, replace
from typing import TypeAlias

from thegame.engine.errors import IllegalMove, phrase
from thegame.engine.rules import END_TURN, Play, Request, Step, checked_cards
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
    return min(view.deck_size, view.rules.hand_size - view.hand_sizes[view.mover - 1])


def follow(view: View, step: SeenStep) -> View:
    """The view after whatever happens next. `END_TURN` ends a partner's turn, or one's own if nothing is drawn."""
    if isinstance(step, Draw):
        return _with_turn_ended(view, checked_cards(step.cards))
    if step is END_TURN:
        return _with_turn_ended(view, ())
    if isinstance(step, Request) or view.seat == view.mover or view.outcome:
        return view.play(step)
    return _with_partners_card(view, step)


def _with_partners_card(view: View, play: Play) -> View:
    if not view.hand_sizes[view.mover - 1]:
        raise IllegalMove(phrase("Seat {seat} has no cards left to play."), seat=view.mover)
    _check_unseen(view, play.card)
    # The rules are those of the mover's own view, of whose hand only this card matters.
    after = replace(view, seat=view.mover, hand=(play.card,), played=view.rules.hand_size).play(play)
    unseen = tuple(card for card in view.unseen if card != play.card)
    return replace(after, seat=view.seat, hand=view.hand, unseen=unseen, played=view.played + 1)


def _with_turn_ended(view: View, drawn: tuple[int, ...]) -> View:
    view.check_turn_may_end()
    count = cards_to_draw(view)
    if view.seat != view.mover and drawn:
        raise IllegalMove(phrase("Seat {seat} is to draw, and its cards stay hidden."), seat=view.mover)
    if view.seat == view.mover and len(drawn) != count:
        raise IllegalMove(phrase("The number of cards to draw is {count}, not {given}."), count=count, given=len(drawn))
    for card in drawn:
        _check_unseen(view, card)
    sizes = tuple(size + count * (seat == view.mover) for seat, size in enumerate(view.hand_sizes, 1))
    mover = next(seat for seat in (*replace(view, seat=view.mover).partners, view.mover) if sizes[seat - 1])
    return replace(
        view,
        hand=tuple(sorted(view.hand + drawn)),
        unseen=tuple(card for card in view.unseen if card not in drawn),
        hand_sizes=sizes,
        mover=mover,
        played=0,
        requests=tuple(request for request in view.requests if request.seat != mover),
    )


def _check_unseen(view: View, card: int) -> None:
    checked_cards([card])
    if card in view.hand:
        raise IllegalMove(phrase("Card {card} is in your hand."), card=card)
    if card not in view.unseen:
        raise IllegalMove(phrase("Card {card} has already been played."), card=card)
