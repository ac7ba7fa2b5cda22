"""What is worth saying about one turn: why each card, why it stops there, and what it gives up."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Final

from thegame.coach.facts import SMALL_STEP, Cards, PlayKind, TurnFacts, endings, play_facts, twin, with_piles
from thegame.coach.next_turn import cheapest_turn
from thegame.coach.themes import Tip
from thegame.engine.rules import PILES, Pile, Play, Strength, Turn
from thegame.engine.view import View
from thegame.odds.key_cards import stranded

NEAR: Final = 4
"""A card is near a pile if it would skip at most this many cards there."""
_MANY_PLAYED: Final = 5
_FEW_ENDINGS: Final = 150


class NoteKind(Enum):
    """The comments say what a note's fields hold."""

    # About one step.
    COVERS_FIRE = auto()  # that is due
    COVERS_NEW_FIRE = auto()  # that this turn has lit
    SETS_UP = auto()  # the next card on its pile is a backward trick; the skipped, held `cards` fit again after it
    PREPARES = auto()  # the kept card in `cards` is then a backward trick
    ON_THE_WAY = auto()  # to a later card on its pile, which sets up a trick
    ENDS_NEAR = auto()  # with its tricks, `pile` ends `count` past where it began, or behind it
    MOSTLY_PLAYED = auto()  # most numbers between the top and the card
    LANDS_NEAR = auto()  # the held `cards`
    TWIN_TAKES = auto()  # `pile` still takes every skipped card
    EXTRA = auto()  # a last small step that is not owed, and which a partner could skip
    # Why it stops. Each turn has one of these.
    WINS = auto()
    STUCK = auto()  # with `count` cards left
    BURNS = auto()  # on `pile`
    NOTHING_FITS = auto()
    NO_DRAW = auto()  # alone with an empty deck, it does not matter where a turn ends
    KEEPS_TRICK = auto()  # `plays`
    GUARDS = auto()  # the easiest further card, in `plays`, would leave `cards` with no pile
    GUARDS_TRICK = auto()  # the same, where the card in `cards` fits only as a backward trick
    KEEPS_OFF = auto()  # `plays` would be a small step, but a partner has asked to keep off that pile
    KEEPS_EASY = auto()  # `plays` are small steps
    STOPS = auto()  # the easiest further card would skip `count`
    MAY_STOP = auto()
    # What else matters.
    LEAST = auto()  # it jumps, but no other turn skips fewer
    ALREADY_LOST = auto()  # nothing could reach `cards` even before this turn
    LOSES = auto()  # nothing can reach `cards` any more
    NO_PILE = auto()  # for `cards`
    SPOILS_TRICK = auto()  # one of them, in `cards`, fitted only as a backward trick on `pile`
    RESCUE = auto()  # a trick may still reach them: the kept one in `plays`, if that reaches them all
    UNAVOIDABLE = auto()  # every turn leaves some card with no pile
    NOT_YET = auto()  # with an empty deck, the kept card of `plays` would leave `cards` with no pile
    SKIPS_OWN = auto()  # the held `cards`, which still fit another pile, and this one again after any `plays`
    LEAVES_FIRE = auto()  # on `pile`; the held card in `plays` could cover it
    HEEDS = auto()  # it leaves `pile` alone, where the cheapest turn goes against a request
    GIVES_BACK = auto()  # it plays on `pile` despite “keep off”, but leaves it further back
    OVERRULES = auto()  # the requests on `piles`
    DETOUR = auto()  # a turn without `piles` would skip at least `count`


@dataclass(frozen=True)
class Note:
    """`step` is the index of the card that it is about, if it is about one."""

    kind: NoteKind
    step: int | None = None
    cards: Cards = ()
    plays: Turn = ()
    pile: Pile | None = None
    piles: tuple[Pile, ...] = ()
    count: int = 0


_CERTAIN: Final = {
    NoteKind.COVERS_FIRE,
    NoteKind.COVERS_NEW_FIRE,
    NoteKind.SETS_UP,
    NoteKind.ON_THE_WAY,
    NoteKind.ENDS_NEAR,
    NoteKind.WINS,
    NoteKind.STUCK,
    NoteKind.BURNS,
    NoteKind.NOTHING_FITS,
    NoteKind.NO_DRAW,
    NoteKind.MAY_STOP,
    NoteKind.LEAVES_FIRE,
}
"""What holds whichever cards have been played."""


def notes(facts: TurnFacts, guessing: bool = False) -> tuple[Note, ...]:
    """Never empty. When `guessing`, the view's cards still to come are a guess, and nothing is said of them."""
    stop = _stop(facts)
    found = [*_on_steps(facts), stop, *(() if facts.end.outcome or facts.end.due else _warnings(facts))]
    if not guessing:
        return tuple(found)
    certain = [note for note in found if note.kind in _CERTAIN]
    return (*certain, *[Note(NoteKind.MAY_STOP)] * (stop.kind not in _CERTAIN))


def idea(facts: TurnFacts, found: tuple[Note, ...], guessing: bool = False) -> Tip:
    """The rule of thumb of which a turn with these notes is the best example."""
    kinds = {note.kind for note in found}
    jumps_to_twin = NoteKind.TWIN_TAKES in kinds and NoteKind.LEAST not in kinds
    candidates = {
        Tip.PLAN_THE_END: facts.end.outcome is not None or (NoteKind.GUARDS in kinds and not facts.start.deck_size),
        Tip.FIRE: NoteKind.COVERS_FIRE in kinds,
        Tip.PAIR: NoteKind.SETS_UP in kinds,
        Tip.TRICK: bool(facts.tricks),
        Tip.LISTEN: NoteKind.HEEDS in kinds,
        Tip.SAVE_TRICK: NoteKind.KEEPS_TRICK in kinds and not facts.start.partners,
        Tip.STOP: not facts.turn,
        Tip.LAND_NEAR: NoteKind.LANDS_NEAR in kinds,
        Tip.PILE_BACK: jumps_to_twin,
        Tip.COUNT: NoteKind.MOSTLY_PLAYED in kinds,
        Tip.LEAST_JUMP: NoteKind.LEAST in kinds and bool(facts.jumps),
        Tip.PLAY_EASY: NoteKind.EXTRA in kinds and bool(facts.start.partners),
        Tip.SMALL_STEPS: not facts.jumps or guessing,
    }
    return next((tip for tip, applies in candidates.items() if applies), Tip.TWO_TURNS)


def kept_trick(facts: TurnFacts) -> Turn:
    """A backward trick that the kept cards could make at once, or after one card that is near its pile."""
    end = facts.end
    plays = sorted((play_facts(end, play) for play in end.legal), key=lambda each: (len(each.skipped), each.kind.value))
    for each in plays:
        if each.kind == PlayKind.TRICK:
            return (each.play,)
        back = each.play.pile.backward_card(each.play.card)
        if back in end.hand and back is not None and len(each.skipped) <= 2 * NEAR:
            return each.play, Play(back, each.play.pile)
    return ()


def spare_pile(facts: TurnFacts) -> Pile | None:
    """The twin of the pile on which the turn jumps, if it takes every card that the turn has left behind."""
    piles = {step.play.pile for step in facts.jumps}
    if len(piles) != 1 or not (behind := facts.left_behind(pile := piles.pop())):
        return None
    elsewhere = [card for other in facts.piles for card in facts.left_behind(other)]
    return twin(pile) if all(twin(pile) in facts.end.fits(card) for card in {*behind, *elsewhere}) else None


def _on_steps(facts: TurnFacts) -> Iterator[Note]:
    for index, step in enumerate(facts.steps):
        pile = step.play.pile
        later = [each for each in facts.steps[index + 1 :] if each.play.pile == pile]
        if pile in facts.views[index].burning:
            yield Note(NoteKind.COVERS_FIRE if pile in facts.views[index].due else NoteKind.COVERS_NEW_FIRE, index)
        run = [each for each in facts.steps if each.play.pile == pile]
        if not later and len(run) > 1 and any(each in facts.tricks for each in run):
            yield Note(NoteKind.ENDS_NEAR, index, pile=pile, count=facts.moved(pile))
            continue
        if step.kind == PlayKind.TRICK:
            continue
        if trick := next((each for each in later if each.kind == PlayKind.TRICK), None):
            sets_up = trick is later[0]
            own = tuple(card for card in step.cards if card in facts.end.hand and pile in facts.end.fits(card))
            yield (Note(NoteKind.SETS_UP, index, cards=own) if sets_up else Note(NoteKind.ON_THE_WAY, index))
            continue
        if not later and (kept := kept_trick(facts))[:1] == (Play(pile.backward_card(step.play.card) or 0, pile),):
            yield Note(NoteKind.PREPARES, index, cards=(kept[0].card,))
            continue
        if abs(step.play.card - step.top) - 1 - len(step.cards) >= max(_MANY_PLAYED, 2 * len(step.cards)):
            yield Note(NoteKind.MOSTLY_PLAYED, index)
        if step.kind == PlayKind.JUMP:
            yield from list(_why_this_jump(facts, index))[: 2 if step is facts.jumps[0] else 1]
        elif index == len(facts.turn) - 1 >= facts.start.owed and pile not in facts.views[index].due:
            # Beside an easy card that is kept, this reason would seem to contradict itself.
            urgent = facts.end.hand and not facts.easy and may_be_skipped(facts.end, step.play)
            yield from [Note(NoteKind.EXTRA, index)] if urgent else ()


def may_be_skipped(view: View, play: Play) -> bool:
    """Whether a partner could move a pile past a card before the mover's next turn."""
    return view.next_mover != view.seat and any(play.pile.jump(play.card, card) > 0 for card in view.unseen)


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


def _why_this_jump(facts: TurnFacts, index: int) -> Iterator[Note]:
    step, view = facts.steps[index], facts.views[index + 1]
    pile, near = step.play.pile, list[int]()
    elsewhere = {play.card for play in facts.turn if play.pile != pile}.union(facts.own_skipped)
    for card in view.hand if pile.rises else view.hand[::-1]:
        ahead = pile.jump(step.play.card, card) > 0 and card not in elsewhere
        if ahead and len(view.passed(Play(card, pile))) - len(near) <= SMALL_STEP:
            near.append(card)
    if near and _stop(facts).kind != NoteKind.GUARDS:
        yield Note(NoteKind.LANDS_NEAR, index, cards=tuple(near[:3]))
    other = twin(pile)
    if all(other.jump(facts.end.tops[other], card) > 0 for card in step.cards):
        yield Note(NoteKind.TWIN_TAKES, index, pile=other)


def _fits_only_as_trick(view: View, card: int) -> bool:
    return all(pile.jump(view.tops[pile], card) < 0 for pile in view.fits(card))


def _is_alone_without_deck(facts: TurnFacts) -> bool:
    return not facts.start.deck_size and facts.start.next_mover == facts.start.seat and not facts.start.rules.fire


def _stop(facts: TurnFacts) -> Note:
    end = facts.end
    if not end.cards_left:
        return Note(NoteKind.WINS)
    if end.outcome:
        return Note(NoteKind.STUCK, count=end.cards_left)
    if end.due:
        return Note(NoteKind.BURNS, pile=end.due[0])
    if not end.legal:
        return Note(NoteKind.NOTHING_FITS)
    if _is_alone_without_deck(facts):
        return Note(NoteKind.NO_DRAW)
    if trick := kept_trick(facts):
        return Note(NoteKind.KEEPS_TRICK, plays=trick)
    further = sorted(facts.easiest.values(), key=lambda each: len(each.cards))
    first = further[0].play
    if facts.easy:
        asked = [request.pile for request in end.requests if request.strength == Strength.KEEP_OFF]
        if facts.easy[0].pile in asked:
            return Note(NoteKind.KEEPS_OFF, plays=facts.easy[:1])
        return Note(NoteKind.KEEPS_EASY, plays=facts.easy[:2])
    least = len(further[0].cards)
    if not all(
        TurnFacts(end, (play,)).no_pile for play in end.legal if len(end.passed(play)) <= max(least, SMALL_STEP)
    ):
        return Note(NoteKind.STOPS, count=least) if least > SMALL_STEP else Note(NoteKind.MAY_STOP)
    blocked = TurnFacts(end, (first,)).no_pile
    if skipped := tuple(card for card in blocked if not _fits_only_as_trick(end, card)):
        return Note(NoteKind.GUARDS, plays=(first,), cards=skipped)
    return Note(NoteKind.GUARDS_TRICK, plays=(first,), cards=blocked)


def _warnings(facts: TurnFacts) -> Iterator[Note]:
    start, end = facts.start, facts.end
    before, lost, after_trick = stranded(start), stranded(end), end.after(trick := kept_trick(facts))
    if facts.jumps and skips_least(facts):
        yield Note(NoteKind.LEAST)
    if before:
        yield Note(NoteKind.ALREADY_LOST, cards=before)
    if lost and not before:
        yield Note(NoteKind.LOSES, cards=lost)
    elif facts.no_pile:
        yield Note(NoteKind.NO_PILE, cards=facts.no_pile)
        for card in [card for card in facts.no_pile if _fits_only_as_trick(start, card)][:1]:
            yield Note(NoteKind.SPOILS_TRICK, cards=(card,), pile=start.fits(card)[0])
        if not lost:
            yield Note(
                NoteKind.RESCUE, plays=trick if set(facts.no_pile).isdisjoint(with_piles(after_trick, 0)) else ()
            )
    if facts.no_pile and not before and _every_turn_blocks_a_card(start):
        yield Note(NoteKind.UNAVOIDABLE)
    if own := tuple(card for card in facts.own_skipped if end.fits(card) and card in after_trick.hand):
        reopened = trick and all(
            trick[0].pile in after_trick.fits(card) and trick[0].pile not in end.fits(card) for card in own
        )
        yield Note(NoteKind.SKIPS_OWN, cards=own, plays=trick if reopened else ())
    if not start.deck_size and _stop(facts).kind == NoteKind.KEEPS_EASY:
        waiting = (step.play for step in facts.easiest.values() if len(end.fits(step.play.card)) == 1)
        for play in sorted(
            (play for play in waiting if TurnFacts(end, (play,)).no_pile), key=lambda play: len(end.passed(play))
        )[:1]:
            yield Note(NoteKind.NOT_YET, plays=(play,), cards=TurnFacts(end, (play,)).no_pile)
    for pile in end.burning:
        covers = [play for play in end.legal if play.pile == pile and end.next_mover == end.seat]
        yield Note(NoteKind.LEAVES_FIRE, pile=pile, plays=tuple(sorted(covers, key=lambda p: len(end.passed(p)))[:1]))
    yield from _on_requests(facts)


def _every_turn_blocks_a_card(start: View) -> bool:
    """False also if there are too many turns to try."""
    placed = {card for card in start.live if start.fits(card)}
    for tried, end in enumerate(endings(start)):
        goes_on = not end.cards_left or not (end.outcome or end.due)
        if tried == _FEW_ENDINGS or (goes_on and placed.isdisjoint(with_piles(end, 0))):
            return False
    return True


def heeding_turn(facts: TurnFacts) -> Turn | None:
    """If a turn overrules a request, the cheapest one that overrules none, if there is such a turn."""
    return _detour(facts.start, {request.pile for request in facts.overruled})[1] if facts.overruled else None


def _detour(start: View, avoided: set[Pile]) -> tuple[tuple[Pile, ...], Turn | None]:
    """The piles to avoid so as to overrule nobody, and the cheapest turn without them."""
    turn = None if start.due else cheapest_turn(start, [pile for pile in PILES if pile not in avoided])
    if overruled := TurnFacts(start, turn or ()).overruled:
        return _detour(start, avoided | {request.pile for request in overruled})
    return tuple(sorted(avoided)), turn


def _on_requests(facts: TurnFacts) -> Iterator[Note]:
    start = facts.start
    if asked := tuple(sorted(request.pile for request in facts.overruled)):
        avoided, detour = _detour(start, set(asked))
        cost = _least_skips(start, detour or ())
        yield Note(NoteKind.OVERRULES, piles=asked)
        if cost > facts.skips:
            yield Note(NoteKind.DETOUR, piles=avoided, count=cost)
    kept_off = {request.pile for request in start.requests if request.strength == Strength.KEEP_OFF}
    if rewound := [pile for pile in facts.piles if pile in kept_off and facts.moved(pile) < 0]:
        yield Note(NoteKind.GIVES_BACK, pile=rewound[0])
    if start.requests and not facts.overruled and (cheapest := cheapest_turn(start)):
        easy = TurnFacts(start, cheapest)
        spared = [request.pile for request in easy.overruled if request.pile not in facts.piles]
        if spared and easy.room_used <= facts.room_used:
            yield Note(NoteKind.HEEDS, pile=spared[0])
