"""What is worth saying about one turn: why each card, what else matters, and why it stops there."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Final

from thegame.coach.facts import (
    SMALL_STEP,
    Cards,
    PlayKind,
    Reason,
    TurnFacts,
    endings,
    fits_only_as_trick,
    may_be_skipped,
    play_facts,
    twin,
    with_piles,
    wording,
)
from thegame.coach.next_turn import cheapest_turn
from thegame.coach.themes import Tip
from thegame.engine.rules import PILES, Pile, Play, Strength, Turn
from thegame.engine.view import View
from thegame.odds.key_cards import stranded

_MANY_PLAYED: Final = 5
_FEW_ENDINGS: Final = 150
_MAY_STOP: Final = Reason("may_stop", wording("End your turn."), certain=True)
_IDEAS: Final = (
    Tip.PLAN_THE_END,
    Tip.FIRE,
    Tip.PAIR,
    Tip.TRICK,
    Tip.LISTEN,
    Tip.SAVE_TRICK,
    Tip.LAND_NEAR,
    Tip.PILE_BACK,
    Tip.COUNT,
    Tip.LEAST_JUMP,
    Tip.PLAY_EASY,
)
"""The tips that a turn can be an example of, the most telling first."""


def notes(facts: TurnFacts, guessing: bool = False) -> tuple[Reason, ...]:
    """The last one says why the turn stops. When `guessing`, nothing is said of the cards still to come."""
    found = [replace(note, step=index) for index in range(len(facts.turn)) for note in _on_a_step(facts, index)]
    if not (facts.end.outcome or facts.end.due):
        found += [*_on_the_turn(facts), *_on_lost_cards(facts), *on_requests(facts)]
    stop = _stop(facts)
    if guessing:
        return *(note for note in found if note.certain), stop if stop.certain else _MAY_STOP
    return *found, stop


def idea(facts: TurnFacts, found: tuple[Reason, ...], guessing: bool = False) -> Tip:
    """The rule of thumb of which a turn with these notes is the best example."""
    shown = {note.tip for note in found} | ({Tip.TRICK} if facts.tricks else set())
    if Tip.LEAST_JUMP in shown:
        shown.discard(Tip.PILE_BACK)  # The jump was chosen for being short, and not to save the other pile.
    plain = Tip.TWO_TURNS if facts.jumps and not guessing else Tip.SMALL_STEPS
    return next((tip for tip in _IDEAS if tip in shown), plain)


def _on_a_step(facts: TurnFacts, index: int) -> Iterator[Reason]:
    step, view = facts.steps[index], facts.views[index]
    card, pile = step.play
    run = [each for each in facts.steps if each.play.pile == pile]
    later = run[run.index(step) + 1 :]
    if pile in view.burning:
        yield Reason("covers_fire", wording("It covers the fire card {top}."), top=step.top, tip=Tip.FIRE, certain=True)
    if not later and len(run) > 1 and any(each in facts.tricks for each in run):
        top = facts.start.tops[pile]
        words = wording("In all, {pile} moves from {top} to {card}.")
        yield Reason("in_all", words, pile=pile, top=top, card=card, certain=True)
        # Why this card was not played before the trick.
        if step.kind == PlayKind.SMALL_STEP and (back := facts.tricks_to_come.get(pile)):
            words = wording("There it waits for a backward trick with {card}, which is still to come.")
            yield Reason("invites_trick", words, card=back)
    elif step.kind == PlayKind.TRICK:
        return
    elif trick := next((each for each in later if each.kind == PlayKind.TRICK), None):
        own = tuple(held for held in step.cards if held in facts.end.hand and pile in facts.end.fits(held))
        if own:
            words = wording("It leads to a backward trick with your {card}, after which your {cards} will fit again.")
        elif trick is later[0]:
            words = wording("It sets up a backward trick with your {card}.")
        elif step is run[0] or step.kind == PlayKind.JUMP:
            words = wording("It lies on the way to {top}, where your {card} makes a backward trick.")
        else:
            return
        yield Reason("sets_up", words, top=trick.top, card=trick.play.card, cards=own, tip=Tip.PAIR, certain=True)
    else:
        if abs(card - step.top) - 1 - len(step.cards) >= max(_MANY_PLAYED, 2 * len(step.cards)):
            if step.cards:
                words = wording("The others in between are already played.")
            else:
                words = wording("The cards in between are already played.")
            yield Reason("mostly_played", words, tip=Tip.COUNT)
        if step.kind == PlayKind.JUMP:
            yield from islice(_why_this_jump(facts, index), 2 if step is facts.jumps[0] else 1)
        elif _is_urgent_extra(facts, index):
            words = wording("Play this extra card before a partner moves {pile} past it.")
            yield Reason("extra", words, pile=pile, tip=Tip.PLAY_EASY)


def _is_urgent_extra(facts: TurnFacts, index: int) -> bool:
    view, play = facts.views[index], facts.turn[index]
    if view.owed or play != facts.turn[-1] or play.pile in view.due:
        return False
    if TurnFacts(view, (play,)).no_pile or any(request.pile == play.pile for request in facts.overruled):
        return False
    # Beside an easy card that is kept, this reason would seem to contradict itself.
    return bool(facts.end.hand) and not facts.easy and may_be_skipped(facts.end, play)


def _why_this_jump(facts: TurnFacts, index: int) -> Iterator[Reason]:
    step = facts.steps[index]
    card, pile = step.play
    if facts.end.tops[pile] == card and facts.kept_trick and facts.kept_trick[0].pile == pile:
        yield Reason("prepares", wording("It prepares a backward trick for your next turn."))
    if near := _brought_near(facts, index):
        words = wording("It brings {pile} close to your {cards}.")
        yield Reason("lands_near", words, pile=pile, cards=near, tip=Tip.LAND_NEAR)
    other = twin(pile)
    if all(other.jump(facts.end.tops[other], skipped) > 0 for skipped in step.cards):
        yield Reason("twin_takes", wording("The skipped cards can still go on {pile}."), pile=other, tip=Tip.PILE_BACK)


def _brought_near(facts: TurnFacts, index: int) -> Cards:
    """Up to three held cards that can follow a step on its pile in small steps, and are not wanted elsewhere."""
    (card, pile), view = facts.turn[index], facts.views[index + 1]
    elsewhere = {play.card for play in facts.turn if play.pile != pile}.union(facts.own_skipped)
    if facts.kept_trick:
        elsewhere.update(facts.end.hand)
    near: list[int] = []
    for held in view.hand if pile.rises else view.hand[::-1]:
        if pile.jump(card, held) < 0 or held in elsewhere:
            continue
        play = Play(held, pile)
        harmful = held in facts.end.hand and set(TurnFacts(view, (play,)).no_pile).difference(near)
        if harmful or len(view.passed(play)) - len(near) > SMALL_STEP:
            break
        near.append(held)
    return tuple(near[:3])


def _on_the_turn(facts: TurnFacts) -> Iterator[Reason]:
    end = facts.end
    if facts.jumps and skips_least(facts):
        words = wording("You cannot avoid a jump: no other turn skips fewer cards in all.")
        yield Reason("least", words, tip=Tip.LEAST_JUMP)
    kept = {play.card for play in facts.kept_trick}
    if own := tuple(card for card in facts.own_skipped if end.fits(card) and card not in kept):
        yield Reason("skips_own", wording("You skip your own {cards}, which is usually best avoided."), cards=own)
    for pile in end.burning:
        words = wording("The fire on {pile} must be covered in the next turn, or the game is lost.")
        yield Reason("on_fire", words, pile=pile, certain=True)


def _on_lost_cards(facts: TurnFacts) -> Iterator[Reason]:
    start, before, lost = facts.start, stranded(facts.start), stranded(facts.end)
    if lost and not before:
        words = wording("After this turn, not even a backward trick can save {cards}, so the game cannot be won.")
        yield Reason("gives_up", words, cards=lost)
        if _every_turn(start, stranded):
            yield Reason("must_give_up", wording("Every other turn loses a card too."))
        return
    yield from on_no_pile(facts)
    if facts.no_pile and _every_turn(start, lambda end: any(map(start.fits, with_piles(end, 0)))):
        yield Reason("unavoidable", wording("Every other turn also leaves some card with no pile."))
    if before:
        words = wording(
            "The game was lost before this turn: {card}, for one, can never be played. Aim to leave few cards."
        )
        yield Reason("already_lost", words, card=before[0])


def on_no_pile(facts: TurnFacts) -> Iterator[Reason]:
    if not (cards := facts.no_pile):
        return
    if set(cards).isdisjoint(stranded(facts.end)):
        words = wording("After this turn there is no longer a pile for {cards}, unless a backward trick makes room.")
    else:
        words = wording("After this turn there is no longer a pile for {cards}.")
    yield Reason("blocks", words, cards=cards)
    # Nothing has skipped such a card, so its loss would be a riddle.
    if card := next((card for card in cards if fits_only_as_trick(facts.start, card)), None):
        pile = facts.start.fits(card)[0]
        yield Reason("was_trick", wording("({card} fitted only as a backward trick on {pile}.)"), card=card, pile=pile)


def _every_turn(start: View, harms: Callable[[View], object]) -> bool:
    """Whether every turn loses the game or does this harm. False also if there are too many turns to try."""
    for tried, end in enumerate(endings(start)):
        goes_on = not end.cards_left or not (end.outcome or end.due)
        if tried == _FEW_ENDINGS or (goes_on and not harms(end)):
            return False
    return True


def on_requests(facts: TurnFacts) -> Iterator[Reason]:
    start = facts.start
    if asked := tuple(sorted(request.pile for request in facts.overruled)):
        yield Reason("overrules", wording("This turn moves {piles} further than a partner asked."), piles=asked)
        if least := _cost_of_heeding(facts):
            words = wording(
                "But a turn that heeds every request would skip at least {n} card, and this one skips {against}.",
                "But a turn that heeds every request would skip at least {n} cards, and this one skips {against}.",
            )
            yield Reason("detour", words, n=least, against=facts.skips)
    elif start.requests and (cheapest := cheapest_turn(start)):
        easy = TurnFacts(start, cheapest)
        spared = [request.pile for request in easy.overruled if request.pile not in facts.piles]
        if spared and easy.room_used <= facts.room_used:
            words = wording("This turn heeds a partner's request on {pile}.")
            yield Reason("heeds", words, pile=spared[0], tip=Tip.LISTEN)
    if pile_back := [pile for pile in _kept_off(start) if facts.moved(pile) < 0]:
        words = wording("A partner asked you to keep off {pile}, but this turn moves it back.")
        yield Reason("gives_back", words, pile=pile_back[0])


def _cost_of_heeding(facts: TurnFacts) -> int:
    """The cards that every turn skips if it overrules nobody. It is 0 unless that explains why this turn does."""
    start = facts.start
    avoided, detour = _detour(start, {request.pile for request in facts.overruled})
    # “Careful” allows a small step, which the detour does not try.
    allowed = (play for play in start.legal if play.pile in avoided and play.pile not in _kept_off(start))
    if detour is None or any(play_facts(start, play).kind != PlayKind.JUMP for play in allowed):
        return 0
    is_cheap = facts.skips - facts.wins_back <= _least_skips(start, cheapest_turn(start) or ()) + SMALL_STEP
    least = _least_skips(start, detour)
    return least if is_cheap and least > facts.skips else 0


def _kept_off(view: View) -> list[Pile]:
    return [request.pile for request in view.requests if request.strength == Strength.KEEP_OFF]


def heeding_turn(facts: TurnFacts) -> Turn | None:
    """If a turn overrules a request, the cheapest one that overrules none, if there is such a turn."""
    return _detour(facts.start, {request.pile for request in facts.overruled})[1] if facts.overruled else None


def _detour(start: View, avoided: set[Pile]) -> tuple[tuple[Pile, ...], Turn | None]:
    """The piles to avoid so as to overrule nobody, and the cheapest turn without them."""
    turn = None if start.due else cheapest_turn(start, [pile for pile in PILES if pile not in avoided])
    if overruled := TurnFacts(start, turn or ()).overruled:
        return _detour(start, avoided | {request.pile for request in overruled})
    return tuple(sorted(avoided)), turn


def skips_least(facts: TurnFacts) -> bool:
    """Whether it plays only the owed cards, and no other turn skips fewer."""
    start = facts.start
    if facts.tricks or start.due or len(facts.turn) != start.owed or (cheapest := cheapest_turn(start)) is None:
        return False
    return facts.skips <= _least_skips(start, cheapest)


def _least_skips(start: View, cheapest: Turn) -> int:
    """What every turn skips at least, given the cheapest one."""
    facts = TurnFacts(start, cheapest)
    return facts.skips - facts.wins_back


def _stop(facts: TurnFacts) -> Reason:
    start, end = facts.start, facts.end
    if not end.cards_left:
        return Reason("wins", wording("That is the last card: you win."), tip=Tip.PLAN_THE_END, certain=True)
    if end.outcome:
        words = wording(
            "Then you must play again, and nothing fits. The game ends with {n} card left.",
            "Then you must play again, and nothing fits. The game ends with {n} cards left.",
        )
        return Reason("stuck", words, n=end.cards_left, tip=Tip.PLAN_THE_END, certain=True)
    if end.due:
        words = wording("The fire on {pile} stays uncovered, so the game is lost.")
        return Reason("burns", words, pile=end.due[0], certain=True)
    if not end.legal:
        if end.hand:
            words = wording("End your turn: nothing else fits.")
        else:
            words = wording("End your turn: your hand is empty.")
        return Reason("nothing_fits", words, certain=True)
    if not start.deck_size and start.next_mover == start.seat and not start.rules.fire:
        words = wording("There is nothing left to draw, so you can end your turn or simply play on.")
        return Reason("no_draw", words, certain=True)
    return _keeps(facts) or _too_dear(facts)


def _keeps(facts: TurnFacts) -> Reason | None:
    """Why a good card stays in the hand."""
    if trick := facts.kept_trick:
        if facts.start.partners:
            words = wording(
                "Stop, and save a backward trick ({plays}): unless a partner spoils it, your next turn is easy."
            )
            return Reason("keeps_trick", words, plays=trick)
        words = wording("Stop, and save a backward trick ({plays}): it will make your next turn easy.")
        return Reason("keeps_trick", words, plays=trick, tip=Tip.SAVE_TRICK)
    if not facts.easy:
        return None
    card, pile = facts.easy[0]
    if pile in _kept_off(facts.end):
        words = wording("Stop, and keep {card}: it is easy on {pile}, but a partner asked you to keep off.")
        return Reason("keeps_off", words, card=card, pile=pile)
    cards = tuple(play.card for play in facts.easy[:2])
    words = wording(
        "Stop, and keep {cards}: you will need an easy card next turn.",
        "Stop, and keep {cards}: you will need easy cards next turn.",
    )
    return Reason("keeps_easy", words, cards=cards, n=len(cards))


def _too_dear(facts: TurnFacts) -> Reason:
    """Why no further card is worth playing, where none is easy."""
    end = facts.end
    first = min(facts.easiest.values(), key=lambda step: len(step.cards))
    least = len(first.cards)
    cheap = (TurnFacts(end, (play,)) for play in end.legal if len(end.passed(play)) <= max(least, SMALL_STEP))
    # A price that the turn has just paid for an extra card is no reason to stop.
    extra = TurnFacts(facts.start.after(facts.turn[: facts.start.owed]), facts.turn[facts.start.owed :])
    if all(each.no_pile for each in cheap):
        blocked = TurnFacts(end, (first.play,)).no_pile
        if len(blocked) <= len(extra.no_pile):
            return _MAY_STOP
        skipped = tuple(card for card in blocked if not fits_only_as_trick(end, card))
        if skipped:
            words = wording("Stop there: {plays} would leave {cards} with no pile.")
        else:
            words = wording("Stop there: {plays} would spoil a backward trick, which is the only way to play {cards}.")
        return Reason(
            "guards",
            words,
            plays=(first.play,),
            cards=skipped or blocked,
            tip=None if end.deck_size else Tip.PLAN_THE_END,
        )
    if least <= SMALL_STEP or (not extra.tricks and extra.jumps and least <= len(extra.jumps[-1].cards)):
        return _MAY_STOP
    words = wording(
        "Stop there. You have played enough, and any other play would skip at least {n} card.",
        "Stop there. You have played enough, and any other play would skip at least {n} cards.",
    )
    return Reason("stops", words, n=least)
