"""What there is to say about two turns, the most needed first. The words take as much of it as they have room for."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from thegame.coach.contrast import Contrast
from thegame.coach.reasons import Kind, Point
from thegame.coach.reasons.case import CHEAP, extra_cards, extra_tricks, fires, put_off, spent_tricks
from thegame.coach.reasons.played import Played
from thegame.coach.reasons.points import CRAMPING, HOPING, REQUESTS, STORING, UNPLACING, Cards
from thegame.engine.rules import TRICK


class Favours(Enum):
    BETTER = auto()
    OTHER = auto()
    NEITHER = auto()
    """It is true of both turns."""

    @property
    def opposite(self) -> "Favours":
        return Favours.OTHER if self == Favours.BETTER else Favours.BETTER


class Remark(NamedTuple):
    point: Point
    favours: Favours


Item: TypeAlias = tuple[Remark, ...]
"""Remarks that are said together or not at all."""


class Agenda(NamedTuple):
    """What must not go unsaid, what the trade is, and what else is worth a word."""

    alarms: list[Item]
    trade: list[Item]
    extras: list[Item]


def agenda(found: Contrast, *, played: bool) -> Agenda:
    """If the other turn was `played`, or is to be, its alarms are as needed as the better turn's."""
    better, other = found.better.played, found.other.played
    if better.ending or other.ending:
        return Agenda([(Remark(point, Favours.BETTER),) for point in found.reasons], [], [])
    alarms = [*_alarms(better, other, Favours.OTHER)]
    others = [each for each in _alarms(other, better, Favours.BETTER) if not _is_shared(each, alarms)]
    grave = [each for each in others if played or each[0].point.kind == Kind.OVERRULES]
    if found.alike:
        return Agenda(alarms + grave, [], [])
    # A “careful” that both turns go against decides nothing, and must not crowd out what does.
    idle = [each for each in alarms if (each[0].point.kind, each[0].favours) == (Kind.IGNORES_CARE, Favours.NEITHER)]
    alarms = [each for each in alarms if each not in idle]
    reasons, costs = _items(found.reasons, Favours.BETTER), _items(found.costs, Favours.OTHER)
    cards = _items(extra_cards(better, other), Favours.BETTER) + _items(extra_cards(other, better), Favours.OTHER)
    tricks = _items(extra_tricks(better, other), Favours.BETTER) + _items(extra_tricks(other, better), Favours.OTHER)
    burning = _items(fires(better, other), Favours.BETTER)[: len(other.end.burning) > len(better.end.burning)]
    lost = [each for each in costs[:2] if any(point.kind in UNPLACING for point, _ in each)]
    tally, sheltered = _tallies(better, other)
    plans = _items(put_off(better, other), Favours.BETTER) if better.spent >= other.spent else []
    plans += _items(spent_tricks(better, other), Favours.OTHER) + _items(spent_tricks(other, better), Favours.BETTER)
    # A hope is too little to crowd out what a player can see.
    leading = [each for each in reasons[:1] if not any(point.kind in HOPING for point, _ in each)]
    trade = [*tally[:1], *cards, *plans, *leading, *burning, *lost, *reasons[:1], *tricks[:1], *tally[1:]]
    # Once the tally has charged the better turn with the room that it spends, the same need not be said again.
    if better.spent > other.spent:
        costs = [each for each in costs[:1] if not any(point.kind in CRAMPING for point, _ in each)]
    return Agenda(
        alarms + grave, trade, [*idle, *tricks[1:], *sheltered, *reasons[1:2], *costs[:1], *reasons[2:3], *others]
    )


def _items(points: Iterable[Point], favours: Favours) -> list[Item]:
    """The cards passed are left to the tallies."""
    return [(Remark(point, favours),) * (point.kind != Kind.PASSES) for point in points]


def _tallies(better: Played, other: Played) -> tuple[list[Item], list[Item]]:
    """What each turn passes and wins back, in one unit; and the same with the piles that still take what is passed."""
    if better.guessing:
        return [], []
    own, others = better.tally, other.tally
    regained = ((better, Favours.BETTER), (other, Favours.OTHER)) if abs(better.regained - other.regained) > 1 else ()
    back = tuple(
        Remark(each.point(Kind.REGAINS, count=each.regained), side) for each, side in regained if each.regained
    )
    if (own.count, len(own.cards)) == (others.count, len(others.cards)):
        both = replace(own, runs=own.runs if others.runs else ())
        return [back], [(Remark(both, Favours.NEITHER),) * bool(own.count or len(better.turn) == len(other.turn))]
    favours = Favours.BETTER if own.count + len(own.cards) < others.count + len(others.cards) else Favours.OTHER
    if not (own.cards or others.cards):
        own, others = replace(own, against=others.count), replace(others, against=own.count)
    tally = (Remark(own, favours), Remark(others, favours))
    if own.count < others.count + CHEAP or not (piles := better.taking(better.passed)):
        return [tally, back], []
    return [tally, back], [(Remark(replace(own, piles=piles), favours),)]


def _alarms(mine: Played, theirs: Played, favours: Favours) -> Iterator[Item]:
    """What a player would object to in a turn. Where it keeps a card for a trick, the trick is the thing to say."""
    clashes, own = [*theirs.clashes(slight=True)], [run for run in mine.stored if run not in theirs.stored]
    for alarm in mine.alarms:
        plans = tuple(run for run in own if any(play.card in alarm.held for play in run))[:2]
        if replace(alarm, turn=theirs.turn) in (*theirs.alarms, *clashes):
            yield (Remark(alarm, Favours.NEITHER),)
        elif alarm.kind == Kind.IGNORES_CARE and any(clash.kind == alarm.kind for clash in clashes):
            yield (Remark(replace(alarm, pile=None), Favours.NEITHER),)
        elif plans and alarm.kind == Kind.JUMPS_OWN:
            planned = tuple(card for card in alarm.cards if any(play.card == card for run in plans for play in run))
            yield (
                Remark(
                    replace(mine.saving(plans[0]), kind=Kind.SKIPS_FOR_TRICK, runs=plans, cards=planned),
                    favours.opposite,
                ),
            )
            if rest := tuple(card for card in alarm.cards if card not in planned):
                yield (Remark(replace(alarm, cards=rest), favours),)
        elif plans and len(mine.stored) > 1 and plans[0] in mine.stored[:2]:
            yield (Remark(mine.point(Kind.KEEPS_TRICK, runs=mine.stored[:2]), favours.opposite),)
        elif plans:
            yield (Remark(mine.saving(plans[0]), favours.opposite),)
        elif alarm.kind == Kind.JUMPS_OWN and (halves := _halves(mine, alarm.cards)):
            yield (Remark(mine.point(Kind.SKIPS_IN_HOPE, cards=(*alarm.cards, *halves)), favours),)
        elif alarm.kind == Kind.SPENDS_FRESH_PILE and alarm.pile is not None and theirs.moved(alarm.pile) > 0:
            yield (Remark(replace(alarm, against=theirs.moved(alarm.pile)), favours),)
        else:
            yield (Remark(alarm, favours),)


def _halves(played: Played, skipped: Cards) -> Cards:
    """The unseen cards that one skipped card could yet make a trick with."""
    card, *more = skipped
    if more or played.guessing or not played.fits[card] or not played.start.deck_size:
        return ()
    return tuple(half for half in (card - TRICK, card + TRICK) if half in played.start.unseen)


def _is_shared(item: Item, alarms: list[Item]) -> bool:
    """Whether the better turn's alarms say this of both turns already."""
    point, favours = item[0]
    kinds = {each.point.kind for (each,) in alarms if each.favours == Favours.NEITHER}
    return favours == Favours.NEITHER and point.kind in kinds


def with_item(said: Item, item: Item) -> Item:
    """The remarks and one more item, without saying anything twice. A fuller tally takes the place of a bare one."""
    for remark in item:
        twin = next((each for each in said if _says(each, remark.point)), None)
        if twin is None:
            said += (remark,) * (remark.point.kind != Kind.TALLY or not remark.point.piles)
        elif remark.point.kind == Kind.TALLY:
            said = tuple(remark if each is twin else each for each in said)
    return said


def _says(remark: Remark, point: Point) -> bool:
    said = remark.point
    if said.kind in REQUESTS and point.kind == said.kind and remark.favours == Favours.NEITHER:
        return said.pile in (None, point.pile)
    if said.turn != point.turn:
        return False
    if said.kind in STORING and point.kind in (*STORING, Kind.KEEPS_CHEAP, Kind.KEEPS_EASIER, Kind.LINES_UP):
        return point.held <= said.held or (point.kind in STORING and not point.held.isdisjoint(said.held))
    if point.kind == Kind.AWAITS_PAIR and point.cards[0] in said.held and said.kind != Kind.JUMPS_OWN:
        return True
    if {said.kind, point.kind} in ({Kind.KEEPS_CRAMPED, Kind.AWAITS_PAIR}, {Kind.KEEPS_CRAMPED, Kind.KEEPS_CHEAP}):
        return True
    return said.kind == point.kind and (said.kind not in REQUESTS or said.pile == point.pile)
