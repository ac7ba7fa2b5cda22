"""Why one turn is worse than another, in facts of the table. A fault's words follow the name of the worse turn.

The search decides which turn is worse, and by how much. This only finds the differences that point the same way, and
puts the largest first. Its weights are rough counts of skipped cards, and no grade rests on them.
"""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Final

from thegame.coach.facts import (
    NEAR,
    SMALL_STEP,
    Cards,
    PlayKind,
    Reason,
    TurnFacts,
    may_be_skipped,
    twin,
    with_piles,
    wording,
)
from thegame.coach.next_turn import cheapest_next_turn
from thegame.coach.themes import Tip
from thegame.engine.rules import PILES, Pile, Play, Strength
from thegame.odds.key_cards import stranded

TELLING: Final = 2.0
"""A fault that weighs less is true, but too slight to be the whole reason."""
LASTING: Final = ("skips", "careful", "keep_off", "loses", "pile_back")
"""The kinds of fault that no further card can undo."""
_DECISIVE: Final = 100.0
_FAR: Final = 9
_CLEARLY: Final = 1.3
"""Of two counts, one is clearly larger if it is more than this many times the other."""
_NEARLY_CLOSED: Final = 3


def faults(
    worse: TurnFacts, better: TurnFacts, guessing: bool = False, taught: Collection[Tip] = ()
) -> tuple[Reason, ...]:
    """The weightiest first, or those whose tips a lesson has `taught`. It is empty if no count favours `better`."""
    if any(each.end.outcome or each.end.due for each in (worse, better)):
        return tuple(_ends_the_game(worse, better))
    found = [fault for find in _FINDERS for fault in find(worse, better) if fault.weight >= 1]
    if guessing:
        found = [*(fault for fault in found if fault.certain), *_moves_far(worse, better)]
    found = [
        replace(each, weight=3 * each.weight + 3) if each.tip in taught and each.weight > 1 else each for each in found
    ]
    # Beside a much larger gain, a slight fault would teach a bad trade.
    least = 0 if guessing else _gain(worse, better) / 2
    return tuple(sorted((each for each in found if each.weight >= least), key=lambda each: -each.weight))


def settles(fault: Reason, worse: TurnFacts, better: TurnFacts, guessing: bool = False) -> bool:
    """Whether a fault outweighs what the worse turn does better."""
    return fault.weight >= max(TELLING, 0 if guessing else _gain(worse, better))


def _gain(worse: TurnFacts, better: TurnFacts) -> float:
    """What the worse turn visibly saves, on the scale of the weights."""
    return (better.room_used - worse.room_used) / 3 + 2 * (len(better.no_pile) - len(worse.no_pile))


def merit(worse: TurnFacts, better: TurnFacts) -> Reason | None:
    """What the worse turn visibly does better, which a fair comparison admits."""
    if worse.end.outcome or worse.end.due:
        return None
    if len(worse.no_pile) < len(better.no_pile) and len(with_piles(worse.end, 0)) < len(with_piles(better.end, 0)):
        return Reason("blocks_fewer", wording("leaves fewer cards with no pile for now"))
    more_cards = max(len(better.turn) - len(worse.turn), 0)
    if worse.skips < better.skips and better.room_used - worse.room_used > SMALL_STEP * more_cards:
        return Reason("skips_fewer", wording("skips fewer cards now"))
    return None


def _ends_the_game(worse: TurnFacts, better: TurnFacts) -> Iterator[Reason]:
    end, left = worse.end, better.end.cards_left
    goes_on = not (better.end.outcome or better.end.due)
    if not left and end.cards_left:
        yield Reason("misses_win", wording("misses a win in this very turn"), Tip.PLAN_THE_END, _DECISIVE)
    elif end.due and not end.outcome and goes_on:
        words = wording("leaves the fire on {pile} uncovered, which loses the game")
        yield Reason("lets_burn", words, Tip.FIRE, _DECISIVE, pile=end.due[0])
    elif (end.outcome or end.due) and end.cards_left and (goes_on or left < end.cards_left):
        words = wording("ends the game with {n} card left", "ends the game with {n} cards left")
        yield Reason("gets_stuck", words, Tip.PLAN_THE_END, _DECISIVE, n=end.cards_left)


def _moves_far(worse: TurnFacts, better: TurnFacts) -> Iterator[Reason]:
    """All that can be said of skipping when the played cards are not known."""
    n, against = (sum(map(each.moved, PILES)) for each in (worse, better))
    if n > against >= 0:
        words = wording("moves the piles by {n}, when another turn needs only {against}")
        yield Reason("moves", words, Tip.SMALL_STEPS, n - against, n=n, against=against)


def _loses_cards(worse: TurnFacts, better: TurnFacts) -> Iterator[Reason]:
    lost, also_lost = set(stranded(worse.end)), set(stranded(better.end))
    if not lost > also_lost:
        return
    cards = tuple(sorted(lost - also_lost))
    weight = 7 * len(cards) + 50 * (not also_lost)
    skipped = {card for step in worse.steps for card in step.skipped}
    for step in worse.steps if skipped.isdisjoint(cards) else ():
        if (card := step.play.pile.backward_card(step.top) or 0) in cards:
            words = wording("covers the {top}, where {card} was a backward trick, and so loses {cards} for good")
            yield Reason("loses", words, Tip.LAST_HOPE, weight, cards=cards, card=card, top=step.top)
            return
    words = wording("loses {cards} for good: no pile fits, and no backward trick can help")
    yield Reason("loses", words, _tip_on_piles(worse), weight, cards=cards)


def _tip_on_piles(facts: TurnFacts) -> Tip:
    return Tip.LAST_PILES if facts.start.deck_size else Tip.PLAN_THE_END


def _leaves_no_pile(worse: TurnFacts, better: TurnFacts) -> Iterator[Reason]:
    blocked, also_blocked = with_piles(worse.end, 0), with_piles(better.end, 0)
    n, against = len(blocked), len(also_blocked)
    if len(worse.no_pile) > _CLEARLY * len(better.no_pile):
        if better.no_pile:
            words = wording(
                "leaves {n} card in all with no pile, while the better turn leaves {against}",
                "leaves {n} cards in all with no pile, while the better turn leaves {against}",
            )
        else:
            words = wording("leaves {cards} with no pile")
        yield Reason(
            "no_pile", words, _tip_on_piles(worse), 6 * (n - against), cards=worse.no_pile, n=n, against=against
        )
    elif cards := tuple(card for card in blocked if card not in also_blocked and card not in worse.no_pile):
        words = wording("does not rescue {cards}, which the better turn reaches by a backward trick")
        yield Reason("no_rescue", words, Tip.LAST_HOPE, 6 * (n - against), cards=cards)


def _leaves_one_pile(worse: TurnFacts, better: TurnFacts) -> Iterator[Reason]:
    n, against = (len(with_piles(each.end, 1)) for each in (worse, better))
    if (
        n > against
        and len(worse.one_pile) > _CLEARLY * len(better.one_pile)
        and len(worse.no_pile) >= len(better.no_pile)
    ):
        if better.one_pile:
            words = wording(
                "leaves {n} card that fits only one pile, while the better turn leaves {against}",
                "leaves {n} cards that fit only one pile, while the better turn leaves {against}",
            )
        else:
            words = wording("leaves {cards} with only one pile that fits")
        weight = (1.05 if better.one_pile else 1.4) * (len(worse.one_pile) - len(better.one_pile))
        yield Reason("one_pile", words, Tip.LAST_PILES, weight, cards=worse.one_pile, n=n, against=against)


def _leaves_fire(worse: TurnFacts, better: TurnFacts) -> Iterator[Reason]:
    if len(worse.end.burning) > len(better.end.burning):
        pile = next(pile for pile in worse.end.burning if pile not in better.end.burning)
        words = wording("leaves a fire card on {pile}, which the next turn must cover")
        yield Reason("leaves_fire", words, Tip.FIRE, 7, pile=pile, certain=True)


def _ignores_request(worse: TurnFacts, better: TurnFacts) -> Iterator[Reason]:
    # If the better turn goes against as strong a request, requests are not what tells them apart.
    theirs = {request.strength for request in better.overruled}
    for request in worse.overruled:
        if request.strength == Strength.CAREFUL and not theirs:
            words = wording("moves {pile} too far: a partner asked for a small step at most")
            yield Reason("careful", words, Tip.LISTEN, 5, pile=request.pile)
        elif request.strength == Strength.KEEP_OFF and Strength.KEEP_OFF not in theirs:
            if theirs:
                words = wording("goes against “keep off” on {pile}, which is a stronger request than “careful”")
            else:
                words = wording("plays on {pile}, where a partner asked “keep off”")
            yield Reason("keep_off", words, Tip.LISTEN, 4.5 if theirs else 9, pile=request.pile, certain=True)


def _misses_trick(worse: TurnFacts, better: TurnFacts) -> Iterator[Reason]:
    if len(better.tricks) <= len(worse.tricks):
        return
    made, saved = {step.play.card for step in worse.tricks}, worse.room_used - better.room_used
    run = better.trick_run(next(step for step in better.tricks if step.play.card not in made))
    waits = worse.start.partners and worse.kept_trick == run
    words = wording("does not make the backward trick {plays}")
    secret = wording("misses a backward trick")
    tip = Tip.TRICK_NOW if waits else Tip.PAIR if len(run) > 1 else Tip.TRICK
    weight = max(5 + saved, 4.5 if saved >= -SMALL_STEP else 1.5)
    yield Reason("misses_trick", words, tip, weight, plays=run, certain=True, secret=secret)


def _skips_more(worse: TurnFacts, better: TurnFacts) -> Iterator[Reason]:
    more = worse.room_used - better.room_used
    if set(better.turn) < set(worse.turn) and len(worse.tricks) <= len(better.tricks):
        added = [step for step in worse.steps if step.play not in better.turn]
        if n := sum(len(step.skipped) for step in added):
            words = wording(
                "adds {plays} without need, skipping {n} card", "adds {plays} without need, skipping {n} cards"
            )
            yield Reason("plays_on", words, Tip.STOP, more, plays=tuple(step.play for step in added), n=n)
    else:
        words = wording(
            "skips {n} card, while the better turn skips {against}",
            "skips {n} cards, while the better turn skips {against}",
        )
        tip = _tip_on_skipping(worse, better)
        yield Reason("skips", words, tip, min(more, worse.skips - better.skips), n=worse.skips, against=better.skips)


def _tip_on_skipping(worse: TurnFacts, better: TurnFacts) -> Tip:
    if len(worse.turn) > len(better.turn):
        return Tip.STOP
    if sum(map(worse.moved, PILES)) <= sum(map(better.moved, PILES)):
        return Tip.COUNT
    if not better.jumps:
        return Tip.SMALL_STEPS
    return Tip.ONE_JUMP if len({step.play.pile for step in worse.jumps}) > len(better.jumps) else Tip.LEAST_JUMP


def _stops_early(worse: TurnFacts, better: TurnFacts) -> Iterator[Reason]:
    more, dearer = len(better.turn) - len(worse.turn), better.room_used - worse.room_used
    if more <= 0:
        return
    harmless = len(better.no_pile) <= len(worse.no_pile)
    skipped = {(card, step.play.pile) for step in worse.steps for card in step.skipped if card in worse.end.hand}
    if dearer <= 0 and (own := tuple(play.card for play in better.turn if play in skipped)):
        words = wording("skips {cards} from the same hand, which could be played on the way")
        yield Reason("jumps_own", words, Tip.ON_THE_WAY, 5, cards=own, certain=True)
    added = [step for step in better.steps if step.play not in worse.turn]
    tip = Tip.PLAY_EASY if any(may_be_skipped(worse.end, step.play) for step in added) else Tip.MORE_CARDS
    if any(dict(better.turn).get(card, pile) != pile for card, pile in worse.turn):
        return  # The difference may be that a card goes on another pile, and not the number of cards.
    goes_on = all(better.run(pile)[: len(worse.run(pile))] == worse.run(pile) for pile in worse.piles)
    if harmless and goes_on and all(step.kind != PlayKind.JUMP for step in added):
        if n := sum(len(step.skipped) for step in added):
            words = wording(
                "stops too early, when it could go on ({plays}) and skip only {n} card",
                "stops too early, when it could go on ({plays}) and skip only {n} cards",
            )
        else:
            words = wording("stops too early, when it could go on ({plays}) and skip nothing")
        secret = wording("keeps a card that is worth playing now")
        yield Reason("leaves_out", words, tip, 3 * more, plays=tuple(step.play for step in added), n=n, secret=secret)
    elif harmless and dearer <= 0:
        weight = (2.5 if worse.start.partners else 1.5) * more
        words = wording(
            "plays only {n} card, while the better turn gets rid of {against} and uses no more room",
            "plays only {n} cards, while the better turn gets rid of {against} and uses no more room",
        )
        tip = Tip.MORE_CARDS if better.jumps else tip
        yield Reason("fewer_cards", words, tip, weight, n=len(worse.turn), against=len(better.turn), certain=True)


def _holds_back(worse: TurnFacts, better: TurnFacts) -> Iterator[Reason]:
    def exposed(facts: TurnFacts) -> list[Play]:
        near = (step.play for step in facts.easiest.values() if step.kind != PlayKind.TRICK and len(step.cards) <= NEAR)
        return [play for play in near if len(facts.end.fits(play.card)) == 1]

    if (
        worse.start.partners
        and len(exposed(worse)) > len(exposed(better))
        and len(better.no_pile) <= len(worse.no_pile)
    ):
        for card, pile in exposed(worse):
            if card not in better.end.hand:
                words = wording("holds back {card}, which only {pile} takes, so a partner may skip it")
                weight = 2.5 if worse.start.deck_size else 4.5
                yield Reason("last_chance", words, Tip.LAST_CHANCE, weight, card=card, pile=pile)


def _closes_pile(worse: TurnFacts, better: TurnFacts) -> Iterator[Reason]:
    def room(facts: TurnFacts, pile: Pile) -> int:
        return sum(pile in facts.end.fits(card) for card in facts.end.live)

    closed, also_closed = ({pile for pile in PILES if room(each, pile) <= _NEARLY_CLOSED} for each in (worse, better))
    for pile in sorted(closed - also_closed) if len(closed) > len(also_closed) else ():
        n, against = room(worse, pile), room(better, pile)
        if worse.left_behind(pile) and worse.moved(pile) > 0 and against - n > SMALL_STEP:
            if n:
                words = wording(
                    "nearly closes {pile}: only {n} card still fits there, instead of {against}",
                    "nearly closes {pile}: only {n} cards still fit there, instead of {against}",
                )
            else:
                words = wording("closes {pile}: no card fits there any more")
            yield Reason("closes", words, Tip.KEEP_OPEN, 2 + (against - n) / 2, pile=pile, n=n, against=against)


def _spends_spare_pile(worse: TurnFacts, better: TurnFacts) -> Iterator[Reason]:
    def shut_out(facts: TurnFacts, pile: Pile) -> set[int]:
        return {card for card in facts.end.live if {pile, twin(pile)}.isdisjoint(facts.end.fits(card))}

    total = sum(len(shut_out(worse, pile)) - len(shut_out(better, pile)) for pile in (Pile.A, Pile.C))
    dearer = worse.room_used > better.room_used
    for pile in worse.piles:
        is_spare = pile.jump(worse.start.tops[pile], worse.start.tops[twin(pile)]) > NEAR and pile not in better.piles
        cards = shut_out(worse, pile).intersection(worse.left_behind(pile))
        more = min(total, len(cards - shut_out(better, pile)))
        if is_spare and more > (NEAR if dearer else 1):
            if pile.rises:
                words = wording("uses up room on {pile}, so that no rising pile takes {cards} any more")
            else:
                words = wording("uses up room on {pile}, so that no falling pile takes {cards} any more")
            # Where this is why it skips more, it is the better way to say so.
            weight = max(TELLING, more * (1.1 if dearer else 0.6))
            yield Reason("pile_back", words, Tip.PILE_BACK, weight, pile=pile, cards=tuple(sorted(cards)))


def _shuts_out_trick(worse: TurnFacts, better: TurnFacts) -> Iterator[Reason]:
    hopes, own_hopes = better.tricks_to_come, worse.tricks_to_come
    for pile, card in hopes.items():
        if pile in own_hopes or card in own_hopes.values():
            continue
        top = better.end.tops[pile]
        covered = any((step.top, step.play.pile) == (top, pile) for step in worse.steps)
        saved = tuple(each for each in with_piles(worse.end, 0) if each in (card, *better.end.passed(Play(card, pile))))
        if saved and pile in better.piles:
            words = wording("does not leave {top} on {pile}, where a backward trick with {card} would save {cards}")
            tip, weight = Tip.LAST_HOPE, 3.0 + 3 * len(saved)
        elif covered and set(own_hopes) < set(hopes) and better.room_used - worse.room_used <= NEAR:
            words = wording(
                "gives up a possible backward trick: {card} is still to come, and would fit the {top} on {pile}"
            )
            tip, weight, saved = Tip.TRICK_MAY_COME, TELLING, ()
        else:
            continue
        secret = wording("gives up the chance of a backward trick") if pile in better.piles else ()
        yield Reason("trick_to_come", words, tip, weight, cards=saved, card=card, top=top, pile=pile, secret=secret)


def _hardens_next_turn(worse: TurnFacts, better: TurnFacts) -> Iterator[Reason]:
    # Partners move the piles before the kept cards are played.
    share = 0.5 if worse.start.partners else 1.0
    harder, easier = (TurnFacts(each.end, cheapest_next_turn(each.end) or ()) for each in (worse, better))
    n, against = harder.skips, easier.skips
    more = n - against if harder.turn and easier.turn else 0
    gap = max(more, 0) * 0.7 * share
    yield from _keeps_no_trick(worse, better, 4.5 * share + gap)
    easy = tuple(card for card, step in better.easiest.items() if step.kind != PlayKind.JUMP)
    spent = tuple(card for card in easy if card not in worse.end.hand and not _lay_on_the_way(card, worse, better))
    jumps = {step.play for step in better.jumps}
    put_off = [step.play for step in harder.jumps if step.play in jumps and _is_hard(worse, step.play.card)]
    if put_off and not (better.tricks or worse.tricks) and (spent or gap >= TELLING):
        if spent:
            words = wording("only puts off the jump to {plays}, and uses up {cards}, which could wait")
        else:
            words = wording("only puts off the jump to {plays}: the next turn will probably have to make it anyway")
        secret = wording("only puts off a jump: the next turn will probably have to make it anyway")
        yield Reason("puts_off", words, Tip.TWO_TURNS, 2.5 + gap / 2, plays=(put_off[0],), cards=spent, secret=secret)
    elif spent and len(worse.turn) > len(better.turn):
        words = wording(
            "uses up {cards}, an easy card that could wait for the next turn",
            "uses up {cards}, easy cards that could wait for the next turn",
        )
        yield Reason("spends_easy", words, Tip.KEEP_EASY, 3 * share + gap, cards=spent, n=len(spent))
    elif not (harder.tricks or easier.tricks) and more > max(SMALL_STEP, better.skips - worse.skips - 1):
        words = wording(
            "leaves a harder next turn ({plays}, unless you draw well), which skips {n} card instead of {against}",
            "leaves a harder next turn ({plays}, unless you draw well), which skips {n} cards instead of {against}",
        )
        secret = wording("leaves a harder next turn")
        yield Reason("next_turn", words, Tip.TWO_TURNS, gap, plays=harder.turn, n=n, against=against, secret=secret)


def _lay_on_the_way(card: int, worse: TurnFacts, better: TurnFacts) -> bool:
    """Whether the worse turn plays it before a card that the better turn puts on another pile."""
    pile = dict(worse.turn)[card]
    later = (each for each, _ in worse.run(pile) if pile.jump(card, each) > 0)
    return any(dict(better.turn).get(each, pile) != pile for each in later)


def _is_hard(facts: TurnFacts, card: int) -> bool:
    return card not in facts.easiest or facts.easiest[card].kind == PlayKind.JUMP


def _keeps_no_trick(worse: TurnFacts, better: TurnFacts, weight: float) -> Iterator[Reason]:
    if worse.kept_trick or not (trick := better.kept_trick):
        return
    pile, spent = trick[0].pile, trick[-1].card in {step.play.card for step in worse.tricks}
    secret = wording("misses the chance to have a backward trick ready for the next turn")
    if spent and worse.start.partners and len(worse.easy) > 1:
        return  # With easy cards left, a team does as well to make its trick at once.
    if gone := tuple(play.card for play in trick if play.card not in worse.end.hand):
        words = wording("uses up {cards}, which the better turn saves for an easy backward trick next turn ({plays})")
        tip = Tip.SAVE_TRICK if spent else Tip.TWO_TURNS
        yield Reason("spends_trick", words, tip, weight, cards=gone, plays=trick, secret=secret)
    elif pile in better.piles:
        words = wording("does not prepare an easy backward trick for the next turn, as the better turn does ({plays})")
        yield Reason("no_trick_prepared", words, Tip.PREPARE_TRICK, weight, plays=trick, secret=secret)


def _leaves_cards_far(worse: TurnFacts, better: TurnFacts) -> Iterator[Reason]:
    def only_near(one: TurnFacts, other: TurnFacts) -> Cards:
        far = (card for card, step in other.easiest.items() if len(step.skipped) >= _FAR)
        return tuple(card for card in far if card in one.easiest and len(one.easiest[card].skipped) <= NEAR)

    cards = only_near(better, worse)
    words = wording("leaves {cards} in the hand far from every pile")
    weight = (len(cards) - len(only_near(worse, better))) * (1.25 if worse.start.partners else 2.5)
    yield Reason("far", words, Tip.TWO_TURNS, weight, cards=cards)


_FINDERS: Final = (
    _loses_cards,
    _leaves_no_pile,
    _leaves_fire,
    _ignores_request,
    _misses_trick,
    _skips_more,
    _stops_early,
    _holds_back,
    _leaves_one_pile,
    _closes_pile,
    _shuts_out_trick,
    _spends_spare_pile,
    _hardens_next_turn,
    _leaves_cards_far,
)
"""Each yields what it finds wrong with the worse turn. A fault that weighs less than 1 is dropped."""
