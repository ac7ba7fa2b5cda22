"""Team play: what requests and silences reveal, and the requests that a game went without or overruled."""

from collections.abc import Collection, Iterator, Sequence
from typing import TYPE_CHECKING, Final, NamedTuple

from thegame.coach.facts import TurnFacts
from thegame.coach.grading import GradedTurn
from thegame.coach.requests import RequestAdvice, advise_requests
from thegame.engine.rules import PILES, Pile, Play, Request, Strength
from thegame.engine.view import View
from thegame.odds.draws import whereabouts
from thegame.odds.key_cards import close_cards
from thegame.search import Holdings

if TYPE_CHECKING:
    from thegame.engine.notation import Record

_TELLING: Final = 0.1
"""A chance that moves by less than this is no news."""


class Tell(NamedTuple):
    """What a seat said about a pile, `CLEAR` being silence, and so its `chance` of holding any of `cards`.

    The chance is an estimate, if partners ask as the bots do. `flat` is the exact one for a seat that could not talk.
    """

    seat: int
    strength: Strength
    pile: Pile
    cards: tuple[int, ...]
    chance: float
    flat: float


class Unasked(NamedTuple):
    """In turn `number` a waiting seat did not make the `advised` request, and `play` then spoilt its cards."""

    number: int
    advised: RequestAdvice
    play: Play


class Overruled(NamedTuple):
    """A wrong turn that went against a request which the better one heeds."""

    number: int
    strength: Strength
    pile: Pile
    turn: GradedTurn


def tells(view: View, piles: Collection[Pile] = PILES) -> list[Tell]:
    """What the mover can read into the requests on these piles, or into the next player's silence."""
    if not view.rules.requests or view.next_mover == view.seat or view.seat != view.mover:
        return []
    holdings, found = Holdings(view), []
    for pile in sorted(piles):
        back = pile.backward_card(view.tops[pile])
        close = tuple(sorted(card for card in close_cards(view, pile) if card in view.unseen))
        asked = [(each.seat, each.strength) for each in view.requests if each.pile == pile]
        for seat, strength in asked or [(view.next_mover, Strength.CLEAR)]:
            backward = (back,) if back is not None and back in view.unseen else ()
            if cards := (backward if strength == Strength.KEEP_OFF else ()) or close:
                chance, flat = holdings.whereabouts(cards, 0).seats[seat], whereabouts(view, cards, 0).seats[seat]
                found.append(Tell(seat, strength, pile, cards, float(chance), float(flat)))
    return [tell for tell in found if abs(tell.chance - tell.flat) >= _TELLING]


def unasked(record: "Record", seats: Collection[int]) -> Iterator[Unasked]:
    """Each rests on what the silent seat knew, and on the card that everybody then saw."""
    moments = record.games
    for turn in record.turns:
        for seat in sorted(set(seats) - {turn.seat}):
            view = moments[turn.start].view(seat) if moments else turn.before
            if view.seat == seat:
                yield from _unasked_in(turn.number, view, turn.steps)


def _unasked_in(number: int, view: View, steps: Sequence[Play | Request]) -> Iterator[Unasked]:
    wishes: dict[Pile, Unasked] = {}
    for step in steps:
        if isinstance(step, Play):
            standing = {each.pile for each in view.requests if each.seat == view.seat}
            for advised in advise_requests(view):
                spoilt = advised.cards and not step.pile.accepts(step.card, advised.cards[0])
                if advised.request.pile == step.pile and spoilt and step.pile not in standing:
                    wishes.setdefault(step.pile, Unasked(number, advised, step))
            view = view.with_card(step)
        elif isinstance(step, Request):
            view = view.with_request(step)
    # The first of the cards opens the trick or the run. If the pile takes it again by the end, nothing was lost.
    yield from (each for pile, each in wishes.items() if not pile.accepts(view.tops[pile], each.advised.cards[0]))


def overruled(number: int, turn: GradedTurn) -> Iterator[Overruled]:
    for decision, following in zip(turn.decisions, (*turn.decisions[1:], None), strict=True):
        laid = turn.played[len(decision.earlier) : len(following.earlier) if following else None]
        used = decision.advice.advised.facts.piles
        ignored = (each for each in TurnFacts(decision.advice.view, laid).overruled if each.pile not in used)
        if not decision.verdict.grade.is_right and (request := next(ignored, None)):
            yield Overruled(number, request.strength, request.pile, turn)
            return
