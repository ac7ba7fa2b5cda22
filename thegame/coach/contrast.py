"""Two turns set against each other: what the better one costs, what outweighs that, and the principle behind it."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from typing import Final

from thegame.coach.advice import Advice, Option
from thegame.coach.ledger import Ledger, Line, difference
from thegame.coach.principles import BIG_JUMP, Principle, principle
from thegame.coach.reasons import Kind, Point
from thegame.coach.reasons.case import CHEAP, NOTABLE, Argument, case, fires, shortened
from thegame.coach.reasons.points import STORING
from thegame.coach.sequels import Draws, Sequel, draws, sequels
from thegame.coach.themes import Theme

_WORTH_SAYING: Final = 0.25
"""A point is left out if it weighs less than this share of the weightiest on its side."""
_SURE: Final = 0.985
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

    @cached_property
    def _for(self) -> tuple[Argument, ...]:
        return case(self.better.played, self.other.played, self.lead)

    @cached_property
    def _against(self) -> tuple[Argument, ...]:
        return case(self.other.played, self.better.played, difference(self.other.ledger, self.better.ledger))

    @property
    def arguments(self) -> tuple[Argument, ...]:
        """All that speaks for either turn; on each line the weightiest comes first."""
        return self._for + self._against

    @property
    def reasons(self) -> tuple[Point, ...]:
        """What speaks for the better turn, the weightiest first."""
        better, other, found = self.better.played, self.other.played, _worth_saying(self._for)
        if better.ending or other.ending:
            return found
        # Whatever they weigh, a player needs to hear of fire, the plan behind a skipped card, and fewer cards passed.
        kinds, needed = {point.kind for point in found}, []
        if Kind.LEAVES_FIRE not in kinds and len(other.end.burning) > len(better.end.burning):
            needed += [*fires(better, other)][:1]
        plans = tuple(run for run in better.stored if any(play.card in better.passed for play in run))
        if plans and not (found and found[0].kind in STORING):
            found = tuple(point for point in found if point.kind not in STORING)
            plan = better.point(Kind.KEEPS_TRICK, runs=plans[:1])
            if found and found[0].kind == Kind.EASES_NEXT:
                found = (plan, *found)  # the trick is why the next turn is cheap
            else:
                needed.append(plan)
        more = other.passes_more(better)
        if not better.guessing and Kind.PASSES not in kinds and more >= (NOTABLE if found else 1):
            needed.append(
                other.point(Kind.PASSES, cards=other.passed, count=len(other.passed), against=len(better.passed))
            )
        return (*found[:1], *needed, *found[1:])

    @property
    def costs(self) -> tuple[Point, ...]:
        """What speaks for the other. A longer jump leads, since it is what a player sees first."""
        better, other = self.better.played, self.other.played
        found = _worth_saying(self._against)
        if better.guessing or better.ending or other.ending:
            return found
        if other.regained - better.regained > max(better.passes_more(other), 0) and (
            spent := tuple(shortened(better, other))
        ):
            # To count the cards passed would hide that it spends the room which a trick has won.
            return (*spent, *(point for point in found if point.kind not in (Kind.PASSES, Kind.USES_UP)))
        if len(better.passed) <= len(other.passed):
            return found
        passes = better.point(Kind.PASSES, cards=better.passed, count=len(better.passed), against=len(other.passed))
        if len(better.passed) >= len(other.passed) + CHEAP:
            passes = replace(passes, piles=better.taking(better.passed))
        found = tuple(point for point in found if point.kind != Kind.PASSES)
        lost = [point for point in found[:1] if point.kind in (Kind.STRANDS, Kind.LEAVES_NO_PILE)]
        fewer = [point for point in found if point.kind == Kind.PLAYS_MORE and point.count > 1]
        return tuple(dict.fromkeys([*lost, passes, *fewer, *found]))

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
        return self.standing == Standing.TOSS_UP and self.other.win_chance >= _SURE

    @property
    def far_fetched(self) -> bool:
        """Whether the better turn asks a player to believe more than the little that it gains is worth."""
        better, other = self.better.played, self.other.played
        if self.standing == Standing.CLEAR or not self.reasons:
            return self.standing != Standing.CLEAR
        alarms = {alarm.kind for alarm in better.alarms} - {alarm.kind for alarm in other.alarms}
        lost = any(point.kind in (Kind.STRANDS, Kind.LEAVES_NO_PILE) for point in self.costs)
        leap = not better.guessing and len(better.passed) - len(other.passed) >= BIG_JUMP
        return bool(alarms - {Kind.PUTS_OFF_TRICK}) or lost or leap or not self.accounted

    @property
    def principle(self) -> Principle | None:
        """None for a toss-up, and for a gap that the coach cannot account for."""
        if self.standing == Standing.TOSS_UP:
            return None
        if self.better.exact and not (self.accounted and self.reasons[0].kind == Kind.BURNS):
            return Principle.COUNT_THE_END
        if not self.accounted:
            return None
        found = principle(self.reasons[0], self.better.played, self.other.played)
        unplaces = any(point.kind in (Kind.STRANDS, Kind.LEAVES_NO_PILE) for point in self.costs)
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
    return Contrast(tried or best, advice.rival) if advice.rival else None


def theme(advice: Advice) -> Theme:
    """The lesson that the tried turn's fault belongs to; `JUDGEMENT` if the coach can name none."""
    if advice.tried is None or advice.tried.grade.is_right:
        return Theme.JUDGEMENT
    found = Contrast(advice.best, advice.tried).principle
    if found is None:
        return Theme.JUDGEMENT
    return Theme.ENDGAME if advice.view.deck_size == 0 and found != Principle.MIND_FIRE else found.theme


def _worth_saying(arguments: tuple[Argument, ...]) -> tuple[Point, ...]:
    return tuple(each.point for each in arguments if each.weight >= _WORTH_SAYING * arguments[0].weight)
