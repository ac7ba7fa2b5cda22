"""A whole game, turn by turn: what each decision cost, and what was luck."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import Final, NamedTuple

from thegame.bots import load_bot, play_out
from thegame.coach.advice import advise
from thegame.coach.grades import size
from thegame.coach.grading import GradedTurn, grade_turn, part_of
from thegame.coach.habits import Chance, Count, Diagnosis, diagnose
from thegame.coach.themes import Theme
from thegame.engine.errors import GameError, phrase
from thegame.engine.game import Game
from thegame.engine.notation import Record, RecordedTurn
from thegame.engine.pictured import Pictured
from thegame.engine.rules import Outcome
from thegame.engine.view import View
from thegame.search.estimates import Progress

MOST_MOMENTS: Final = 3
_STRONG_BOTS: Final = ("card", "card2", "expert")


class Prospects(NamedTuple):
    """Where a game stands."""

    cards_left: float
    win_chance: float
    exact: bool


@dataclass(frozen=True)
class ReviewedTurn(GradedTurn):
    """`after` is where the game stood when the next graded turn began, or at the end."""

    number: int
    seat: int
    before: Prospects
    after: Prospects
    deep: bool = False

    @property
    def luck(self) -> float:
        """The change in expected cards left that the decision does not explain. Above zero is bad luck."""
        return self.after.cards_left - self.before.cards_left - self.loss

    @property
    def size(self) -> float:
        return size(self.loss, self.win_loss)

    @property
    def theme(self) -> Theme:
        return self.verdict.theme


class Moment(NamedTuple):
    """A turn to try again: for the `chance` that it missed or, with none, for its grade."""

    number: int
    chance: Chance | None


@dataclass(frozen=True)
class Review(Pictured):
    """In expected cards left, `start` plus every turn's `loss` and `luck` is `result`."""

    record: Record
    turns: tuple[ReviewedTurn, ...]
    opening: Prospects
    diagnosis: Diagnosis = field(repr=False, compare=False)
    """The chances of every seat."""
    expert: Outcome | None = field(compare=False)
    """How the expert does in every seat of the same deal. A position has no deal."""
    seat: int | None = None
    """The one player whom the summary is about, if not the team."""
    numbers: tuple[int, ...] | None = None
    """The turns that the summary is about, where a seat has changed hands."""

    @property
    def start(self) -> float:
        return self.opening.cards_left

    @property
    def result(self) -> float:
        """The cards left, or the current estimate if the game is not over."""
        return self.turns[-1].after.cards_left if self.turns else self.start

    @property
    def loss(self) -> float:
        return sum(turn.loss for turn in self.turns)

    @property
    def luck(self) -> float:
        return sum(turn.luck for turn in self.turns)

    @cached_property
    def own_turns(self) -> tuple[ReviewedTurn, ...]:
        """The turns that people played; all turns if only bots did."""
        if self.numbers is not None:
            return tuple(turn for turn in self.turns if turn.number in self.numbers)
        record = self.record
        played = ((turn, record.who_played(record.turns[turn.number - 1])) for turn in self.turns)
        if self.seat:
            usual = record.usual_player(self.seat)
            return tuple(turn for turn, player in played if turn.seat == self.seat and player == usual)
        only_bots = len(record.bots) == record.rules.players
        return tuple(turn for turn, player in played if only_bots or not player.bot)

    @property
    def loss_per_turn(self) -> float:
        """Cards lost in the average one of `own_turns`."""
        return sum(turn.loss for turn in self.own_turns) / max(len(self.own_turns), 1)

    @cached_property
    def mistakes(self) -> tuple[ReviewedTurn, ...]:
        """Own turns that were clearly not the best, inaccuracies included, the costliest first."""
        wrong = (turn for turn in self.own_turns if not turn.grade.is_right)
        return tuple(sorted(wrong, key=lambda turn: (-turn.grade.severity, -turn.size)))

    @cached_property
    def moments(self) -> tuple[int, ...]:
        """The numbers of the turns to retry: the costliest, then by size, each time a new theme if there is one."""
        left, chosen = list(self.mistakes), list[ReviewedTurn]()
        while left and len(chosen) < MOST_MOMENTS:
            # Variety is no reason to put an inaccuracy before a mistake.
            peers = [turn for turn in left if turn.grade.is_costly == left[0].grade.is_costly]
            seen = {turn.theme for turn in chosen}
            chosen.append(next((turn for turn in peers if turn.theme not in seen), peers[0]))
            left.remove(chosen[-1])
        return tuple(turn.number for turn in sorted(chosen, key=self.mistakes.index))

    @cached_property
    def habits(self) -> Diagnosis:
        """The chances in `own_turns`."""
        return self.diagnosis.of_turns({turn.number for turn in self.own_turns})

    @cached_property
    def guided(self) -> tuple[Moment, ...]:
        """The moments that the page leads through: the habit to practise, the costliest turn, then more of both."""
        sizes = {turn.number: turn.size for turn in self.turns}

        def of_habit(count: Count) -> list[Moment]:
            shown = sorted((each for each in count.missed if each.is_clear), key=lambda each: -sizes[each.number])
            return [Moment(chance.number, chance) for chance in shown]

        first, *others = [of_habit(count) for count in self.habits.weak] or [[]]
        graded = [Moment(number, None) for number in self.moments]
        slips = (moment for count in self.habits.counts for moment in of_habit(count))
        further = (moments[0] for moments in others if moments)
        chosen: dict[int, Moment] = {}
        for moment in (
            *first[:1],
            *graded[:1],
            *first[1:2],
            *further,
            *graded,
            *slips,
        ):
            chosen.setdefault(moment.number, moment)
        return tuple(chosen.values())[:MOST_MOMENTS]

    def hidden_miss(self, number: int) -> Chance | None:
        """The chance that a turn missed although its grade is right, as it often is while the game looks safe."""
        turn = self.turn(number)
        missed = (each for each in self.diagnosis.chances if each.number == number and each.missed and not each.ask)
        return next(missed, None) if turn and turn.grade.is_right else None

    @property
    def was_carried(self) -> bool:
        """Whether the game ended well beside a strong bot, although its player laid cards by a weak habit."""
        record, own, outcome = self.record, {turn.number for turn in self.own_turns}, self.record.view.outcome
        partners = {record.who_played(turn) for turn in record.turns if turn.number not in own}
        strong = any(partner.bot and partner.name in _STRONG_BOTS for partner in partners)
        weak = any(part.is_weak and not part.chances[0].ask for count in self.habits.counts for part in count.parts)
        return bool(strong and weak and outcome and (outcome.won or outcome.almost_won))

    def of_seat(self, seat: int | None) -> "Review":
        """The same grades, summed up for one seat's turns; with None, for all that people played."""
        return replace(self, seat=seat, numbers=None)

    def of_turns(self, numbers: tuple[int, ...]) -> "Review":
        """The same grades, summed up for the turns with these numbers."""
        return replace(self, numbers=numbers)

    def turn(self, number: int) -> ReviewedTurn | None:
        """A turn by its number, unless it was played from a hand that the record does not show."""
        return next((turn for turn in self.turns if turn.number == number), None)

    def deepened(self, number: int, progress: Progress | None = None) -> "Review":
        """The review with one turn graded again by a deep look."""
        graded = _grade(self.record, self.record.turns[number - 1], True, progress)
        turns = [
            replace(turn, decisions=graded.decisions, deep=True) if turn.number == number else turn
            for turn in self.turns
        ]
        return replace(self, turns=tuple(turns))


def review(record: Record | Game, *, deep: bool = False, progress: Progress | None = None) -> Review:
    """Grade every turn whose hand the record shows, on what its mover knew then."""
    record = record if isinstance(record, Record) else Record.of(record)
    known = [turn for turn in record.turns if turn.before.seat == turn.seat and (turn.plays or turn.end)]
    graded = {
        turn.number: _grade(record, turn, deep, progress and part_of(progress, index, len(known) + 1))
        for index, turn in enumerate(known)
    }
    last = progress and part_of(progress, len(known), len(known) + 1)
    path = [*(_before(record, turn, graded, deep) for turn in known), _now(record, graded, deep, last)]
    turns = (
        ReviewedTurn(
            graded[turn.number].played, graded[turn.number].decisions, turn.number, turn.seat, before, after, deep
        )
        for turn, (before, after) in zip(known, pairwise(path), strict=True)
    )
    expert = play_out(record.game.rewound(), load_bot("expert")).outcome if record.game else None
    return Review(record, tuple(turns), path[0], diagnose(record), expert)


def _grade(record: Record, turn: RecordedTurn, deep: bool, progress: Progress | None) -> GradedTurn:
    ended = turn.end is not None
    return grade_turn(turn.before, turn.steps, ended=ended, deep=deep, progress=progress, guessing=record.guessing)


def _before(record: Record, turn: RecordedTurn, graded: Mapping[int, GradedTurn], deep: bool) -> Prospects:
    advice = graded[turn.number].decisions[0].advice
    if turn.number == 1 and advice.view != turn.before:
        # What the first requests reveal is already luck.
        return _prospects(turn.before, record.guessing, deep, None)
    return Prospects(advice.best.cards_left, advice.best.win_chance, advice.best.exact)


def _now(record: Record, graded: Mapping[int, GradedTurn], deep: bool, progress: Progress | None) -> Prospects:
    view = record.view
    if view.outcome or view.seat == view.mover:
        return _prospects(view, record.guessing, deep, progress)
    if not graded:
        raise GameError(phrase("There is nothing to review yet: the record shows no turn of yours."))
    verdict = graded[max(graded)].decisions[-1].verdict
    return Prospects(verdict.cards_left, verdict.win_chance, verdict.exact)


def _prospects(view: View, guessing: bool, deep: bool, progress: Progress | None) -> Prospects:
    if (outcome := view.outcome) is not None:
        return Prospects(outcome.cards_left, float(outcome.won), exact=True)
    best = advise(view, deep=deep, progress=progress, guessing=guessing).best
    return Prospects(best.cards_left, best.win_chance, best.exact)
