"""A whole game, turn by turn: what each decision cost, and what was luck."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import Final, NamedTuple

from thegame.bots import load_bot, play_out
from thegame.coach.advice import advise
from thegame.coach.grades import Grade, size
from thegame.coach.grading import GradedTurn, grade_turn, part_of
from thegame.coach.teamwork import Overruled, Unasked, overruled, unasked
from thegame.coach.themes import Theme
from thegame.engine.errors import GameError, phrase
from thegame.engine.game import Game
from thegame.engine.notation import Record, RecordedTurn
from thegame.engine.pictured import Pictured
from thegame.engine.rules import Outcome, Turn
from thegame.engine.view import View
from thegame.search.estimates import Method, Progress

MOST_MOMENTS: Final = 3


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


class Habit(NamedTuple):
    """The turns that went wrong in the same way."""

    theme: Theme
    turns: tuple[ReviewedTurn, ...]


class Feat(NamedTuple):
    """A right turn, where playing the smallest jumps, `obvious`, would have cost `saved` cards."""

    turn: ReviewedTurn
    obvious: Turn
    saved: float
    win_saved: float


class Highlights(NamedTuple):
    """The right turn that gained most, and how the expert does in every seat of the same deal."""

    feat: Feat | None
    expert: Outcome | None


@dataclass(frozen=True)
class Review(Pictured):
    """In expected cards left, `start` plus every turn's `loss` and `luck` is `result`."""

    record: Record
    turns: tuple[ReviewedTurn, ...]
    opening: Prospects
    _highlights: Highlights | None = field(default=None, repr=False, compare=False)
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
    def habit(self) -> Habit | None:
        """The kind of mistake that cost most."""
        by_theme = defaultdict(list)
        for turn in self.own_turns:
            if not turn.grade.is_right and turn.theme != Theme.JUDGEMENT:
                by_theme[turn.theme].append(turn)
        habits = (Habit(kind, tuple(turns)) for kind, turns in by_theme.items())
        return max(habits, key=lambda habit: sum(turn.size for turn in habit.turns), default=None)

    @cached_property
    def unasked(self) -> tuple[Unasked, ...]:
        """The requests that own seats did not make before a partner spoilt their cards: lost tricks first."""
        own = {turn.number for turn in self.own_turns}

        def held_the_seat(missed: Unasked) -> bool:
            """A seat that waits is taken to belong to whoever played its nearest turn."""
            numbers = [turn.number for turn in self.turns if turn.seat == missed.advised.request.seat]
            return min(numbers, key=lambda number: abs(number - missed.number)) in own

        found = filter(held_the_seat, unasked(self.record, {turn.seat for turn in self.own_turns}))
        return tuple(sorted(found, key=lambda each: (not each.advised.trick, -len(each.advised.cards))))

    @cached_property
    def overruled(self) -> tuple[Overruled, ...]:
        """The mistakes that went against a request which the better turn heeds, the costliest first."""
        return tuple(each for turn in self.mistakes for each in overruled(turn.number, turn))

    @cached_property
    def highlights(self) -> Highlights:
        """The parts of a summary that need more searching, and so wait until they are asked for."""
        if self._highlights is not None:
            return self._highlights
        feats = filter(None, map(_feat, self.own_turns))
        game = self.record.game
        return Highlights(
            max(feats, key=lambda feat: size(feat.saved, feat.win_saved), default=None),
            play_out(game.rewound(), load_bot("expert")).outcome if game else None,
        )

    def summed_up(self) -> "Review":
        """The same review with its highlights worked out, so that no copy of it has to search again."""
        return replace(self, _highlights=self.highlights)

    def of_seat(self, seat: int | None) -> "Review":
        """The same grades, summed up for one seat's turns; with None, for all that people played."""
        same = seat == self.seat and self.numbers is None
        return self if same else replace(self, seat=seat, numbers=None, _highlights=None)

    def of_turns(self, numbers: tuple[int, ...]) -> "Review":
        """The same grades, summed up for the turns with these numbers."""
        return replace(self, numbers=numbers, _highlights=None)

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
    return Review(record, tuple(turns), path[0])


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


def _feat(turn: ReviewedTurn) -> Feat | None:
    first = turn.decisions[0].advice
    # Solving an ending again would take longer than the rest of the summary.
    if turn.grade not in (Grade.BEST, Grade.FINE) or first.method == Method.EXACT or first.guessing:
        return None
    obvious = load_bot("greedy").plan(first.view)
    verdict = advise(first.view, obvious).tried
    if verdict is None or verdict.grade.is_right or obvious == turn.played:
        return None
    return Feat(turn, obvious, max(verdict.loss - turn.loss, 0), max(verdict.win_loss - turn.win_loss, 0))
