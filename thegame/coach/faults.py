"""Why one turn is worse than another, in facts of the table.

The search decides which turn is worse, and by how much. This only finds the differences that point the same way, and
puts the largest first. Its weights are rough counts of skipped cards, and no grade rests on them.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Final

from thegame.coach.danger import notable_risk, risk_of_stuck
from thegame.coach.facts import SMALL_STEP, Cards, PlayKind, TurnFacts, twin, with_piles
from thegame.coach.next_turn import cheapest_next_turn
from thegame.coach.notes import NEAR, kept_trick, may_be_skipped
from thegame.coach.themes import Tip
from thegame.engine.rules import PILES, Pile, Play, Strength, Turn
from thegame.odds.key_cards import stranded

TELLING: Final = 2.0
"""A fault that weighs less is true, but too slight to be mentioned."""
_DECISIVE: Final = 100.0
_FAR: Final = 7
_CLEARLY: Final = 1.3
"""Of two counts, one is clearly larger if it is more than this many times the other."""
_NEARLY_CLOSED: Final = 3
_NOTABLE_RISK: Final = 0.04


class FaultKind(Enum):
    """What the worse turn does. The comments say what a fault's fields hold; `against` is the better turn's count."""

    MISSES_WIN = auto()
    BURNS = auto()  # on `pile`
    STUCK = auto()  # with `count` cards left
    LOSES = auto()  # no trick can reach `cards` any more
    LOSES_HOPE = auto()  # the same, where after the better turn only a trick could reach them
    COVERS_TRICK = auto()  # the card in `cards` fitted only as a backward trick on `count`, which it covers on `pile`
    NO_PILE = auto()  # for `count` cards in all; for `cards` newly, if the better turn does that to none
    NO_RESCUE = auto()  # `cards` have no pile, and the better turn gives them one or plays them
    RISKS = auto()  # `count` is the chance that the next turn is stuck
    LEAVES_FIRE = auto()  # on `pile`
    KEEP_OFF = auto()  # overruled on `pile`
    CAREFUL = auto()  # the same
    STRONGER_REQUEST = auto()  # “keep off” on `pile`, where the better turn overrules only “careful”
    MISSES_TRICK = auto()  # `plays`; the better turn plays `count` more cards in no more room
    SKIPS = auto()  # `count` cards
    MOVES = auto()  # the piles by `count`: all that can be said when the played cards are not known
    PLAYS_ON = auto()  # it does not owe `plays`, which skip `count`
    SPENDS_EASY = auto()  # `cards`, which are small steps after the better turn; it keeps `count` easy ones
    SPENDS_TRICK = auto()  # `plays`, which the better turn keeps
    SPOILS_TRICK = auto()  # `plays`, which are near their pile before both turns, and after the better one
    SPLITS_TRICK = auto()  # it plays `cards`, which the better turn keeps for `plays`
    PREPARES_NO_TRICK = auto()  # only the better turn takes `pile` to `count`, which is near `plays`
    SKIPS_OWN = auto()  # `cards`, which the better turn plays on the way
    LEAVES_OUT = auto()  # `plays`, which the better turn adds, and which skip `count`
    STAYS_IN = auto()  # the better turn empties the hand, with nothing left to draw
    FEWER_CARDS = auto()  # `count`
    PILE_BACK = auto()  # `count` more cards fit neither `pile` nor its twin
    OPENS_NO_TRICK = auto()  # only the better turn leaves `pile` at `count`, from where `cards` would reopen it
    USES_UP = auto()  # `pile` takes only `count` cards
    SHUTS_TRICK = auto()  # on `pile`; the better turn leaves the trick card in `cards` to come
    ONE_PILE = auto()  # counted as for `NO_PILE`
    LAST_CHANCE = auto()  # it keeps the card of `plays`, which fits no other pile
    PUTS_OFF = auto()  # the jump in `plays` is still part of its cheapest next turn, and any `cards` are gone
    NEXT_TURN = auto()  # the kept cards' cheapest next turn, `plays`, skips `count`
    NEXT_BLOCKS = auto()  # the same turn would leave `cards` with no pile
    FAR = auto()  # the held `cards` are near a pile only after the better turn


@dataclass(frozen=True)
class Fault:
    kind: FaultKind
    tip: Tip
    weight: float
    cards: Cards = ()
    plays: Turn = ()
    pile: Pile | None = None
    count: float = 0
    against: float = 0
    settles: bool = True
    """Whether it outweighs what the worse turn does better."""


class Merit(Enum):
    """What the worse turn visibly does better, the most important first."""

    KEEPS_PILES = auto()
    HEEDS = auto()
    TRICK = auto()
    SKIPS_FEWER = auto()
    PLAYS_MORE = auto()


_CERTAIN: Final = {FaultKind.MISSES_WIN, FaultKind.BURNS, FaultKind.STUCK, FaultKind.LEAVES_FIRE, FaultKind.KEEP_OFF}
_CERTAIN_TOO: Final = {FaultKind.MISSES_TRICK, FaultKind.SKIPS_OWN, FaultKind.FEWER_CARDS}


def faults(
    worse: TurnFacts, better: TurnFacts, guessing: bool = False, taught: Collection[Tip] = ()
) -> tuple[Fault, ...]:
    """The weightiest first, or those whose tips a lesson has `taught`. It is empty if no count favours `better`."""
    if any(each.end.outcome or each.end.due for each in (worse, better)):
        return tuple(_of_ending(worse, better))
    finders = (_of_lost_cards, _of_requests_and_fire, _of_room, _of_cards_played, _of_piles, _of_kept_cards)
    found = [fault for finder in finders for fault in finder(worse, better)]
    if guessing:
        found = [fault for fault in found if fault.kind in _CERTAIN | _CERTAIN_TOO]
        moved, least = (sum(map(each.moved, PILES)) for each in (worse, better))
        if moved > least >= 0:
            found.append(Fault(FaultKind.MOVES, Tip.SMALL_STEPS, moved - least, count=moved, against=least))
    price = 0 if guessing else (better.room_used - worse.room_used) / 3 + 2 * (len(better.no_pile) - len(worse.no_pile))
    found = [
        replace(each, weight=3 * each.weight + 3) if each.tip in taught and each.weight > 1 else each for each in found
    ]
    ranked = sorted((each for each in found if each.weight >= TELLING), key=lambda each: -each.weight)
    return tuple(replace(each, settles=each.weight >= price) for each in ranked)


def telling_tip(found: Sequence[Fault]) -> Tip | None:
    """The tip of the weightiest fault, unless that is too slight to be the whole reason."""
    return found[0].tip if found and found[0].settles else None


def merit(worse: TurnFacts, better: TurnFacts, guessing: bool = False) -> Merit | None:
    """What a fair comparison admits."""
    if worse.end.outcome or worse.end.due:
        return None
    asked_jumps = {step.play.pile for step in worse.jumps} & {request.pile for request in worse.start.requests}
    saved, more = better.room_used - worse.room_used, max(len(better.turn) - len(worse.turn), 0)
    found = {
        Merit.KEEPS_PILES: len(with_piles(worse.end, 0)) < len(with_piles(better.end, 0)) and not guessing,
        Merit.HEEDS: bool(better.overruled) and not (worse.overruled or asked_jumps or guessing),
        Merit.TRICK: bool(worse.tricks) and not better.tricks and not kept_trick(better),
        Merit.SKIPS_FEWER: worse.skips < better.skips and saved > SMALL_STEP * more and not guessing,
        Merit.PLAYS_MORE: len(worse.turn) > len(better.turn)
        and saved >= 0
        and len(with_piles(worse.end, 0)) <= len(with_piles(better.end, 0)),
    }
    return next((each for each, holds in found.items() if holds), None)


def _of_ending(worse: TurnFacts, better: TurnFacts) -> Iterator[Fault]:
    end, left = worse.end, better.end.cards_left
    goes_on = not (better.end.outcome or better.end.due)
    if not left and end.cards_left:
        yield Fault(FaultKind.MISSES_WIN, Tip.PLAN_THE_END, _DECISIVE)
    elif end.due and not end.outcome and goes_on:
        yield Fault(FaultKind.BURNS, Tip.FIRE, _DECISIVE, pile=end.due[0])
    elif (end.outcome or end.due) and end.cards_left and (goes_on or left < end.cards_left):
        yield Fault(FaultKind.STUCK, Tip.PLAN_THE_END, _DECISIVE, count=end.cards_left)


def _of_lost_cards(worse: TurnFacts, better: TurnFacts) -> Iterator[Fault]:
    tip = Tip.LAST_PILES if worse.start.deck_size else Tip.PLAN_THE_END
    lost, also_lost = stranded(worse.end), stranded(better.end)
    skipped = {card for step in worse.steps for card in step.skipped}
    for step in worse.steps if len(lost) > len(also_lost) else ():
        card, pile = step.play.pile.backward_card(step.top) or 0, step.play.pile
        if card in lost and card not in also_lost and skipped.isdisjoint(set(lost) - set(also_lost)):
            weight = 7 * (len(lost) - len(also_lost)) + 50 * (not also_lost) + 1
            yield Fault(FaultKind.COVERS_TRICK, Tip.LAST_HOPE, weight, (card,), pile=pile, count=step.top)
    if len(lost) > len(also_lost) and set(also_lost) <= set(lost):
        cards = tuple(card for card in lost if card not in also_lost)
        hoped = not any(card not in better.end.live or better.end.fits(card) for card in cards)
        kind, its_tip = (FaultKind.LOSES_HOPE, Tip.LAST_HOPE) if hoped else (FaultKind.LOSES, tip)
        yield Fault(kind, its_tip, 7 * len(cards) + 50 * (not also_lost), cards)
    blocked, also_blocked = with_piles(worse.end, 0), with_piles(better.end, 0)
    if (more := len(blocked) - len(also_blocked)) > 0:
        if len(worse.no_pile) > _CLEARLY * len(better.no_pile):
            cards = () if better.no_pile else worse.no_pile
            yield Fault(FaultKind.NO_PILE, tip, 6 * more, cards, count=len(blocked), against=len(also_blocked))
        elif cards := tuple(card for card in blocked if card not in also_blocked and card not in worse.no_pile):
            yield Fault(FaultKind.NO_RESCUE, Tip.LAST_HOPE, 6 * more, cards)
    risk = float(notable_risk(worse.end) or 0)
    if risk and risk - (other := float(risk_of_stuck(better.end))) >= _NOTABLE_RISK:
        yield Fault(FaultKind.RISKS, Tip.NEXT_MUST_MOVE, 40 * (risk - other), count=risk, against=other)


def _of_requests_and_fire(worse: TurnFacts, better: TurnFacts) -> Iterator[Fault]:
    if len(worse.end.burning) > len(better.end.burning):
        pile = next(pile for pile in worse.end.burning if pile not in better.end.burning)
        yield Fault(FaultKind.LEAVES_FIRE, Tip.FIRE, 7, pile=pile)
    # If the better turn goes against as strong a request, requests are not what tells them apart.
    for strength, kind, weight in (
        (Strength.KEEP_OFF, FaultKind.KEEP_OFF, 9),
        (Strength.CAREFUL, FaultKind.CAREFUL, 5),
    ):
        mine = [each.pile for each in worse.overruled if each.strength == strength]
        theirs = [each.pile for each in better.overruled if each.strength in (strength, Strength.KEEP_OFF)]
        if len(mine) > len(theirs):
            pile = next(pile for pile in mine if pile not in theirs)
            if not better.overruled:
                yield Fault(kind, Tip.LISTEN, weight, pile=pile)
            elif not theirs:
                yield Fault(FaultKind.STRONGER_REQUEST, Tip.LISTEN, weight / 2, pile=pile)
            return


def _of_room(worse: TurnFacts, better: TurnFacts) -> Iterator[Fault]:
    more, team = worse.room_used - better.room_used, bool(worse.start.partners)
    if len(better.tricks) > len(worse.tricks):
        made = {step.play.card for step in worse.tricks}
        run = better.trick_run(next(step for step in better.tricks if step.play.card not in made))
        free = max(len(better.turn) - len(worse.turn), 0) if more >= 0 else 0
        waits = team and kept_trick(worse) == run
        tip = Tip.TRICK_NOW if waits else Tip.PAIR if len(run) > 1 else Tip.TRICK
        yield Fault(
            FaultKind.MISSES_TRICK, tip, max(5 + more, 4.5 if more >= -SMALL_STEP else 1.5), plays=run, count=free
        )
    if more <= 0:
        return
    unowed = [step for step in worse.steps if step.play.card in better.end.hand]
    if (
        len(worse.turn) > len(better.turn)
        and set(better.turn) < set(worse.turn)
        and len(worse.tricks) <= len(better.tricks)
    ):
        if count := sum(len(step.skipped) for step in unowed):
            yield Fault(FaultKind.PLAYS_ON, Tip.STOP, more, plays=tuple(step.play for step in unowed), count=count)
    elif worse.skips > better.skips:
        yield Fault(
            FaultKind.SKIPS,
            _tip_on_skipping(worse, better),
            min(more, worse.skips - better.skips),
            count=worse.skips,
            against=better.skips,
        )


def _tip_on_skipping(worse: TurnFacts, better: TurnFacts) -> Tip:
    if len(worse.turn) > len(better.turn):
        return Tip.STOP
    if sum(map(worse.moved, PILES)) <= sum(map(better.moved, PILES)):
        return Tip.COUNT
    if not better.jumps:
        return Tip.SMALL_STEPS
    return Tip.ONE_JUMP if len({step.play.pile for step in worse.jumps}) > len(better.jumps) else Tip.LEAST_JUMP


def _of_cards_played(worse: TurnFacts, better: TurnFacts) -> Iterator[Fault]:
    team, more = bool(worse.start.partners), len(better.turn) - len(worse.turn)
    dearer = max(better.room_used - worse.room_used, 0)
    if more > 0:
        if not (better.end.hand or better.start.deck_size):
            yield Fault(FaultKind.STAYS_IN, Tip.GO_OUT, 3 * more + 1)
        skipped = {(card, step.play.pile) for step in worse.steps for card in step.skipped if card in worse.end.hand}
        on_the_way = [play for play in better.turn if play in skipped]
        if on_the_way and not dearer:
            yield Fault(FaultKind.SKIPS_OWN, Tip.ON_THE_WAY, 5, tuple(sorted(play.card for play in on_the_way)))
        added = [step for step in better.steps if step.play not in worse.turn]
        tip = Tip.PLAY_EASY if any(may_be_skipped(worse.end, step.play) for step in added) else Tip.MORE_CARDS
        harmless = len(better.no_pile) <= len(worse.no_pile)
        if harmless and len(added) == more and all(step.kind != PlayKind.JUMP for step in added):
            yield Fault(
                FaultKind.LEAVES_OUT,
                tip,
                3 * more,
                plays=tuple(step.play for step in added),
                count=sum(len(step.skipped) for step in added),
            )
        elif harmless and dearer <= more and (len(worse.easy) < more or better.tricks):
            weight = (2.5 if team else 1.5) * more
            yield Fault(
                FaultKind.FEWER_CARDS,
                Tip.MORE_CARDS if better.jumps else tip,
                weight,
                count=len(worse.turn),
                against=len(better.turn),
            )
    exposed = _exposed(worse)
    if team and len(exposed) > len(_exposed(better)) and len(better.no_pile) <= len(worse.no_pile):
        for card in [card for card in exposed if card not in better.end.hand][:1]:
            weight = 2.5 if worse.start.deck_size else 4.5
            yield Fault(FaultKind.LAST_CHANCE, Tip.LAST_CHANCE, weight, plays=(worse.easiest[card].play,))


def _exposed(facts: TurnFacts) -> list[int]:
    """The kept cards that are near the only pile that takes them."""
    near = (card for card, step in facts.easiest.items() if step.kind != PlayKind.TRICK and len(step.cards) <= NEAR)
    return [card for card in near if len(facts.end.fits(card)) == 1]


def _of_piles(worse: TurnFacts, better: TurnFacts) -> Iterator[Fault]:
    count, against = (len(with_piles(each.end, 1)) for each in (worse, better))
    more = len(worse.one_pile) - len(better.one_pile)
    if (
        count > against
        and len(worse.one_pile) > _CLEARLY * len(better.one_pile)
        and len(worse.no_pile) >= len(better.no_pile)
    ):
        cards = () if better.one_pile else worse.one_pile
        yield Fault(FaultKind.ONE_PILE, Tip.LAST_PILES, 1.4 * more, cards, count=count, against=against)

    def closed(facts: TurnFacts) -> list[Pile]:
        return [pile for pile in PILES if _room(facts, pile) <= _NEARLY_CLOSED]

    for pile in closed(worse) if len(closed(worse)) > len(closed(better)) else ():
        room, against = _room(worse, pile), _room(better, pile)
        if (
            worse.left_behind(pile)
            and worse.moved(pile) > 0
            and against - room > SMALL_STEP
            and pile not in closed(better)
        ):
            yield Fault(
                FaultKind.USES_UP, Tip.KEEP_OPEN, 2 + (against - room) / 2, pile=pile, count=room, against=against
            )
            break

    def awaited(facts: TurnFacts) -> dict[Pile, int]:
        backs = {pile: pile.backward_card(facts.end.tops[pile]) for pile in PILES}
        return {pile: card for pile, card in backs.items() if card and card in facts.end.unseen}

    hopes = awaited(better)
    if set(awaited(worse)) < set(hopes) and better.room_used - worse.room_used <= NEAR:
        covered = (step for step in worse.steps if step.top == better.end.tops[step.play.pile])
        for pile in [pile for step in covered if (pile := step.play.pile) in hopes and pile not in awaited(worse)][:1]:
            yield Fault(FaultKind.SHUTS_TRICK, Tip.TRICK_MAY_COME, TELLING, (hopes[pile],), pile=pile)

    for pile, card in hopes.items():
        reopened = {card, *better.end.passed(Play(card, pile))}.intersection(with_piles(worse.end, 0))
        if reopened and pile in better.piles and pile not in awaited(worse):
            top = better.end.tops[pile]
            yield Fault(FaultKind.OPENS_NO_TRICK, Tip.LAST_HOPE, 3 + 3 * len(reopened), (card,), pile=pile, count=top)

    def shut_out(facts: TurnFacts, pile: Pile) -> set[int]:
        return {card for card in facts.end.live if {pile, twin(pile)}.isdisjoint(facts.end.fits(card))}

    total = sum(len(shut_out(worse, pile)) - len(shut_out(better, pile)) for pile in (Pile.A, Pile.C))
    for pile in worse.piles:
        behind = pile.jump(worse.start.tops[pile], worse.start.tops[twin(pile)]) > NEAR
        newly = shut_out(worse, pile).intersection(worse.left_behind(pile)) - shut_out(better, pile)
        if (
            behind
            and pile not in better.piles
            and min(total, len(newly)) > (NEAR if worse.room_used > better.room_used else 1)
        ):
            # Where this is why it skips more, it is the better way to say so.
            weight = max(TELLING, min(total, len(newly)) * (1.1 if worse.room_used > better.room_used else 0.6))
            lost = tuple(sorted(shut_out(worse, pile).intersection(worse.left_behind(pile))))
            yield Fault(FaultKind.PILE_BACK, Tip.PILE_BACK, weight, lost, pile=pile, count=len(lost))


def _room(facts: TurnFacts, pile: Pile) -> int:
    return sum(pile in facts.end.fits(card) for card in facts.end.live)


def _of_kept_cards(worse: TurnFacts, better: TurnFacts) -> Iterator[Fault]:
    # Partners move the piles before the kept cards are played.
    share = 0.5 if worse.start.partners else 1.0
    harder, easier = (TurnFacts(each.end, cheapest_next_turn(each.end) or ()) for each in (worse, better))
    comparable = bool(harder.turn and easier.turn)
    gap = max(harder.skips - easier.skips, 0) * 0.7 * share * comparable
    if harder.no_pile and easier.turn and not easier.no_pile and not worse.start.deck_size:
        yield Fault(FaultKind.NEXT_BLOCKS, Tip.TWO_TURNS, 9, harder.no_pile, plays=harder.turn)
    trick = kept_trick(better)
    spent = bool(trick) and trick[-1].card in {step.play.card for step in worse.tricks}
    if trick and not kept_trick(worse) and not (spent and len(worse.easy) > 1 and worse.start.partners):
        weight, pile = 4.5 * share + gap, trick[0].pile
        if spent:
            yield Fault(FaultKind.SPENDS_TRICK, Tip.SAVE_TRICK, weight, plays=trick)
        elif gone := tuple(play.card for play in trick if play.card not in worse.end.hand):
            yield Fault(FaultKind.SPLITS_TRICK, Tip.TWO_TURNS, weight, gone, plays=trick)
        elif pile in better.piles and better.end.tops[pile] != worse.end.tops[pile]:
            top = better.end.tops[pile]
            yield Fault(FaultKind.PREPARES_NO_TRICK, Tip.PREPARE_TRICK, weight, plays=trick, pile=pile, count=top)
        elif pile not in better.piles:
            yield Fault(FaultKind.SPOILS_TRICK, Tip.TWO_TURNS, weight, plays=trick)
    near = (card for card, step in better.easiest.items() if step.kind != PlayKind.JUMP)
    easy = tuple(sorted(card for card in near if card not in worse.end.hand))
    still_ahead = [step.play for step in harder.jumps if step.play in [each.play for each in better.jumps]]
    still_ahead = [play for play in still_ahead if worse.easiest.get(play.card, harder.jumps[0]).kind == PlayKind.JUMP]
    if still_ahead and not (better.tricks or worse.tricks) and (easy or gap >= TELLING):
        yield Fault(FaultKind.PUTS_OFF, Tip.TWO_TURNS, 2.5 + gap / 2, easy, plays=(still_ahead[0],))
    elif easy and len(worse.turn) > len(better.turn):
        yield Fault(FaultKind.SPENDS_EASY, Tip.KEEP_EASY, 3 * share + gap, easy, count=len(worse.easy))
    elif (
        comparable
        and not (harder.tricks or easier.tricks)
        and harder.skips - easier.skips > max(SMALL_STEP, better.skips - worse.skips - 1)
    ):
        yield Fault(
            FaultKind.NEXT_TURN,
            Tip.TWO_TURNS,
            gap,
            plays=harder.turn,
            count=harder.skips,
            against=easier.skips,
        )
    elif easy and len(better.easy) > len(worse.easy):
        yield Fault(FaultKind.SPENDS_EASY, Tip.TWO_TURNS, 2.2 * share, easy, count=len(worse.easy))

    def only_near(one: TurnFacts, other: TurnFacts) -> Cards:
        far = (card for card, step in other.easiest.items() if len(step.skipped) >= _FAR)
        return tuple(sorted(card for card in far if card in one.easiest and len(one.easiest[card].skipped) <= NEAR))

    if (more := len(far := only_near(better, worse)) - len(only_near(worse, better))) > 0:
        yield Fault(
            FaultKind.FAR,
            Tip.LAND_NEAR if better.jumps and not worse.jumps else Tip.TWO_TURNS,
            2.5 * more * share,
            far,
        )
