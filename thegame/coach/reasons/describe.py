"""The facts about one turn, the most telling first."""

from collections.abc import Iterator
from typing import Final

from thegame.coach.reasons import facts
from thegame.coach.reasons.facts import Fact
from thegame.coach.reasons.line import Laid, Line, cheapest, twin
from thegame.engine.rules import PILES, Play, Strength, Turn
from thegame.engine.view import View

BIG_JUMP: Final = 4
"""From this many live cards passed, it matters that the other pile of the pair still takes them."""


def describe(view: View, turn: Turn, *, guessing: bool = False) -> tuple[Fact, ...]:
    """Never empty. When `guessing`, nothing is said that depends on which cards are live."""
    line = Line(view, turn)
    outcome = line.end.outcome
    if outcome is not None and outcome.won:
        return (facts.Wins(turn),)
    plays = tuple(_plays(line, guessing))
    if outcome is not None:
        return (facts.GetsStuck(outcome.cards_left), *plays)
    counted = () if guessing else (*_fresh(line), *_invited(line))
    return (*plays, *_heeded(line), *_kept(line), *counted, *_ending(line, guessing))


def _plays(line: Line, guessing: bool) -> Iterator[Fact]:
    """One fact for each card: tricks first, and with them the cards that prepare them."""
    for trick in line.tricks:
        regained = () if guessing else tuple(card for card in trick.between if card in line.end.live)
        yield facts.BackwardTrick(trick.play, trick.top, line.prepares(trick), regained)
    preparing = {Play(trick.top, trick.play.pile) for trick in line.tricks}
    forward = [laid for laid in line.cards if not laid.is_trick and laid.play not in preparing]
    for pile in PILES:
        run = [laid for laid in forward if laid.play.pile == pile]
        rest = sum(laid.cost for laid in run[1:])
        if not guessing and len(run) > 1 and run[0].cost >= max(BIG_JUMP, 2 * rest):
            yield facts.SharesJump(tuple(laid.play for laid in run), rest)
    for laid in forward:
        if guessing:
            yield facts.Jump(laid.play, laid.jump)
        elif laid.between:
            yield facts.PassesLiveCards(laid.play, laid.between, _is_cheapest(laid))
        else:
            yield facts.FreePlay(laid.play, laid.top)


def _is_cheapest(laid: Laid) -> bool:
    rival = cheapest(laid.before)
    return rival is not None and rival.cost == laid.cost


def _heeded(line: Line) -> Iterator[Fact]:
    open_piles = {play.pile for play in line.start.legal}
    heeded = [request for request in line.end.requests if request.pile in open_piles]
    # Sparing one pile is no credit to a turn that overrules a request on another.
    if line.turn and heeded and not line.overruled:
        yield facts.HeedsRequest(max(heeded, key=lambda request: request.strength == Strength.KEEP_OFF))


def _fresh(line: Line) -> Iterator[Fact]:
    jumps = [laid for laid in line.cards if not laid.is_trick and len(line.left_behind(laid)) >= BIG_JUMP]
    for pile in PILES:
        top = line.end.tops[pile]
        passed = [card for laid in jumps if laid.play.pile == twin(pile) for card in laid.between]
        if passed and not line.on(pile) and all(pile.accepts(top, card) for card in passed):
            yield facts.KeepsPileFresh(pile, top)
            return


def _invited(line: Line) -> Iterator[Fact]:
    end = line.end
    for pile in PILES:
        card = pile.backward_card(end.tops[pile])
        if card is not None and card in end.unseen and line.on(pile):
            yield facts.InvitesTrick(Play(card, pile), end.tops[pile])
            return


def _kept(line: Line) -> Iterator[Fact]:
    end = line.end
    yield from (facts.KeepsTrick(play) for play in end.legal if Laid(play, end).is_trick)
    yield from (facts.KeepsPair(*pair) for pair in line.pairs[:1] if any(map(end.fits, pair)))


def _ending(line: Line, guessing: bool) -> Iterator[Fact]:
    following = cheapest(line.end)
    if following is not None and following.cost > 0 and not guessing:
        yield facts.Stops(following.play, following.between)
    elif not line.turn:
        yield facts.NothingOwed(can_go_on=following is not None)
