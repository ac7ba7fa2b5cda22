"""What a waiting player should ask for, and which of their cards are the reason."""

from dataclasses import dataclass

from thegame.engine.asking import CLOSE, requests_to_make
from thegame.engine.rules import TRICK, Request, Strength
from thegame.engine.view import View


@dataclass(frozen=True)
class RequestAdvice:
    """`cards` are in playing order, and must be shown to the asking seat alone. With `trick`, they rewind the pile."""

    request: Request
    cards: tuple[int, ...] = ()
    trick: bool = False


def advise_requests(view: View) -> tuple[RequestAdvice, ...]:
    """The requests and withdrawals that the expert would make now in this seat. Empty for the mover."""
    return tuple(_explained(view, request) for request in requests_to_make(view))


def _explained(view: View, request: Request) -> RequestAdvice:
    if request.strength == Strength.CLEAR:
        return RequestAdvice(request)
    pile, top = request.pile, view.tops[request.pile]
    held = {pile.jump(top, card): card for card in view.hand}
    if -TRICK in held:
        return RequestAdvice(request, (held[-TRICK],), trick=True)
    for jump in range(1, TRICK):
        if jump in held and jump - TRICK in held:
            return RequestAdvice(request, (held[jump], held[jump - TRICK]), trick=True)
    next_in_line = sorted(jump for card in view.live if (jump := pile.jump(top, card)) > 0)[:CLOSE]
    return RequestAdvice(request, tuple(held[jump] for jump in next_in_line if jump in held))
