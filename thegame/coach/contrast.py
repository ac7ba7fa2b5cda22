"""Two turns set against each other: what the better one costs, what outweighs that, and the principle behind it."""

from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property, lru_cache
from math import inf
from typing import Final

from thegame.coach.advice import Advice, Option
from thegame.coach.ledger import Ledger, Line, difference
from thegame.coach.principles import Principle, principle
from thegame.coach.reasons import Kind, Point
from thegame.coach.reasons.case import CHEAP, NOTABLE, Argument, case
from thegame.coach.reasons.played import SMALL_JUMP, Played
from thegame.coach.reasons.points import HOPING, UNPLACING
from thegame.coach.sequels import Draws, Sequel, draws, sequels
from thegame.coach.themes import Theme

_WORTH_SAYING: Final = 0.25
"""A point is left out if it weighs less than this share of the weightiest on its side."""
_ENDING: Final = 10
_SURE: Final = 0.985
_SLIGHT: Final = (*HOPING, Kind.KEEPS_EASIER, Kind.KEEPS_CRAMPED, Kind.USES_UP)
"""Reasons that are too small to carry a turn that looks wrong."""
_ACCOUNTED: Final = 0.6
"""The facts must carry this share of the points on their side, or they are not the real reasons."""


class Standing(Enum):
    """How far apart two turns are."""

    TOSS_UP = auto()
    CLOSE = auto()
    CLEAR = auto()


@dataclass(frozen=True)
class Contrast:
    """`better` is the one that the advisor ranks higher. Both come from the same view."""

    better: Option
    other: Option
    tucked: tuple[int, ...] = field(default=(), kw_only=True)
    """Held cards that the better turn jumps over, though to play them on the way is as good."""

    @cached_property
    def lead(self) -> Ledger:
        """The better turn's lead on each line of the ledger."""
        return difference(self.better.ledger, self.other.ledger)

    @property
    def standing(self) -> Standing:
        better, other = self.better, self.other
        cards, chance = other.loss - better.loss, other.win_loss - better.win_loss
        if cards <= max(better.margin, other.margin) and chance <= max(better.win_margin, other.win_margin):
            return Standing.TOSS_UP
        return Standing.CLOSE if other.grade.is_right else Standing.CLEAR

    @property
    def _for(self) -> tuple[Argument, ...]:
        return _case(self.better, self.other)

    @property
    def _against(self) -> tuple[Argument, ...]:
        return _case(self.other, self.better)

    @property
    def arguments(self) -> tuple[Argument, ...]:
        """All that speaks for either turn; on each line the weightiest comes first."""
        return self._for + self._against

    @property
    def reasons(self) -> tuple[Point, ...]:
        """What speaks for the better turn, the weightiest first. Where the ledger has only hopes, any true merit."""
        found = _worth_saying(self._for)
        if all(point.kind in HOPING for point in found):
            found += tuple(point for point in self.merits if point not in found)[:1]
        return found

    @property
    def merits(self) -> tuple[Point, ...]:
        return _merits(self.better, self.other)

    @property
    def costs(self) -> tuple[Point, ...]:
        """What speaks for the other."""
        return _worth_saying(self._against)

    @property
    def _voiced_lines(self) -> set[Line]:
        lines = {argument.line for argument in self._for}
        return lines | {Line.HAND} if Line.TRICKS in lines and self.lead[Line.HAND] > 0 else lines

    @property
    def accounted(self) -> bool:
        """Whether the ledger agrees with the advisor, for reasons that can be put into words."""
        if self.better.played.ending or self.other.played.ending:
            return bool(self._for)
        voiced = sum(self.lead[line] for line in self._voiced_lines)
        in_favour = sum(points for points in self.lead.values() if points > 0)
        return sum(self.lead.values()) > 0 and voiced >= _ACCOUNTED * in_favour

    @property
    def settled(self) -> bool:
        """Whether the choice has stopped mattering, because both turns win."""
        return self.standing == Standing.TOSS_UP and min(self.better.win_chance, self.other.win_chance) >= _SURE

    @property
    def alike(self) -> bool:
        """Whether an exact count gives both turns the same result."""
        better, other = self.better, self.other
        return better.exact and (better.loss, better.win_loss) == (other.loss, other.win_loss)

    @property
    def hopeless(self) -> bool:
        """Whether neither turn has a real chance to win, so that only the cards left count."""
        return max(self.better.win_chance, self.other.win_chance) < 1 - _SURE

    @property
    def unexplained(self) -> bool:
        """Whether the gap is clear, and only rollouts can say more about it."""
        return self.standing == Standing.CLEAR and not (self.accounted or self.better.exact)

    @property
    def far_fetched(self) -> bool:
        """Whether the better turn asks a player to believe more than the little that it gains is worth."""
        better, other = self.better.played, self.other.played
        if not self.other.grade.is_right or (self.standing == Standing.CLOSE and self.better.exact):
            return False
        ruder = _overruled(better) - _overruled(other)
        if better.ending or other.ending or not (better.turn and other.turn) or ruder < 0:
            return False
        if any(point.kind in UNPLACING for point in self.reasons):
            return False
        dearer = 0 if better.guessing else better.spent - other.spent
        lost = any(point.kind in UNPLACING for point in self.costs)
        slips = dearer > 0 and better.slips > other.slips and len(better.stored) <= len(other.stored)
        if not self.reasons:
            return bool(self.costs) or dearer > 0
        return lost or slips or (ruder > 0 and dearer > -NOTABLE) or dearer > self._worth

    @property
    def _worth(self) -> float:
        """The most live cards that a player would pass for the better turn's reasons, on trust."""
        saved = sum((point.against or 0) - point.count for point in self.reasons if point.kind == Kind.EASES_NEXT)
        match first := next((point for point in self.reasons[:2] if point.kind == Kind.SAVES_TRICK), self.reasons[0]):
            case Point(kind=Kind.SAVES_TRICK | Kind.EASES_NEXT):
                return max(saved, first.count * (first.kind == Kind.SAVES_TRICK)) + NOTABLE
            case Point(kind=Kind.PLAYS_MORE) if len(self.better.played.tricks) <= len(self.other.played.tricks):
                return SMALL_JUMP * first.count + 1
            case Point(kind=kind) if kind in _SLIGHT:
                return CHEAP if all(point.kind in _SLIGHT for point in self.reasons) else SMALL_JUMP
        return inf

    @property
    def principle(self) -> Principle | None:
        """None for a toss-up, and for a gap that the coach cannot account for."""
        if self.standing == Standing.TOSS_UP or self.far_fetched:
            return None
        found = principle(self.reasons[0], self.better.played, self.other.played) if self.accounted else None
        if self.better.exact and found != Principle.MIND_FIRE:
            return Principle.COUNT_THE_END
        unplaces = any(point.kind in UNPLACING for point in self.costs)
        return Principle.WEIGH_PILES if unplaces and found == Principle.PASS_SAFE_CARDS else found

    @cached_property
    def sequels(self) -> tuple[Sequel, Sequel]:
        """What follows each turn in rollouts. This takes some tens of milliseconds."""
        return sequels(self.better.played.start, self.better.turn, self.other.turn)

    @cached_property
    def draws(self) -> tuple[Draws, Draws]:
        """In an exact ending, the draws with which each turn wins."""
        better, other = draws(self.better.played.start, (self.better, self.other))
        return better, other


def between(first: Option, second: Option) -> Contrast:
    """Any two turns from one view, whichever is better."""
    return Contrast(*sorted((first, second), key=lambda option: (option.grade.severity, option.win_loss, option.loss)))


def contrast(advice: Advice) -> Contrast | None:
    """The best turn against the tried one or, if that is no other, the tempting one. None if it is obvious."""
    best, tried = advice.best, advice.tried
    if tried and tried.played.table != best.played.table:
        return Contrast(best, tried)
    return Contrast(tried or best, advice.rival, tucked=advice.tucked) if advice.rival else None


def suggested(advice: Advice) -> Option:
    """The turn that a hint leads to: the best or, if that is far-fetched, the plain one that is about as good."""
    found = contrast(advice.untried)
    return found.other if found and found.far_fetched else advice.best


def theme(advice: Advice) -> Theme:
    """The lesson that the tried turn's fault belongs to; `JUDGEMENT` if the coach can name none."""
    if advice.tried is None or advice.tried.grade.is_right:
        return Theme.JUDGEMENT
    found = Contrast(advice.best, advice.tried).principle
    if found is None:
        return Theme.JUDGEMENT
    if found.theme == Theme.ENDGAME and advice.view.deck_size > _ENDING:
        return Theme.ORDER  # to get stuck this early is bad planning, and no miscount
    return Theme.ENDGAME if advice.view.deck_size == 0 and found != Principle.MIND_FIRE else found.theme


# A page asks about the same two turns several times at every redraw.
@lru_cache(maxsize=256)
def _case(mine: Option, theirs: Option) -> tuple[Argument, ...]:
    return case(mine.played, theirs.played, difference(mine.ledger, theirs.ledger))


@lru_cache(maxsize=256)
def _merits(mine: Option, theirs: Option) -> tuple[Point, ...]:
    """All that is true for a turn, whatever the ledger makes of it, with mere hopes last."""
    found = (each.point for each in case(mine.played, theirs.played, dict.fromkeys(Line, 1.0)))
    return tuple(sorted(found, key=lambda point: point.kind in HOPING))


def _overruled(played: Played) -> int:
    return sum(alarm.kind == Kind.OVERRULES for alarm in played.alarms)


def _worth_saying(arguments: tuple[Argument, ...]) -> tuple[Point, ...]:
    return tuple(each.point for each in arguments if each.weight >= _WORTH_SAYING * arguments[0].weight)
