"""A whole game, turn by turn: what each decision cost, and what was luck."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import Final, NamedTuple

import numpy as np

from thegame.bots import load_bot, play_out
from thegame.coach.advice import Advisor, Option, advise
from thegame.coach.grades import size
from thegame.coach.grading import GradedTurn, grade_turn, part_of
from thegame.coach.habits import Chance, Count, Diagnosis, diagnose
from thegame.coach.themes import Theme
from thegame.engine.errors import GameError, phrase
from thegame.engine.game import Game
from thegame.engine.notation import Record, RecordedTurn
from thegame.engine.positions import Draw
from thegame.engine.rules import CARDS, Outcome
from thegame.engine.view import Pictured, View
from thegame.odds.clues import DECK
from thegame.search import Holdings
from thegame.search.estimates import Progress
from thegame.search.network import LEFT

MOST_MOMENTS: Final = 3
_DRAWS: Final = 24
"""The other draws with which a real one is compared."""
_STRONG_BOTS: Final = ("card", "card2", "expert")


class Prospects(NamedTuple):
    """Where a game stands."""

    cards_left: float
    win_chance: float

    @classmethod
    def of(cls, option: Option) -> "Prospects":
        return cls(option.cards_left, option.win_chance)


@dataclass(frozen=True)
class ReviewedTurn(GradedTurn):
    """`after` is where the game stood when the next graded turn began, or at the end.

    `draws` is the cards that the turn's draw cost against an average draw, so above zero is bad luck.
    """

    number: int
    seat: int
    before: Prospects
    after: Prospects
    draws: float
    deep: bool = False

    @property
    def luck(self) -> float:
        """All of the forecast's change but the loss: `draws`, the estimates' error and the partners' cards.

        The error makes weak play look lucky, so people are shown `draws` instead.
        """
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

    @property
    def draws(self) -> float:
        return sum(turn.draws for turn in self.turns)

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


def review(
    record: Record | Game, *, deep: bool = False, progress: Progress | None = None, advisor: Advisor | None = None
) -> Review:
    """Grade every turn whose hand the record shows, on what its mover knew then. See `grade_turn` for `advisor`."""
    record = record if isinstance(record, Record) else Record.of(record)
    known = [turn for turn in record.turns if turn.before.seat == turn.seat and (turn.plays or turn.end)]
    shares = [part_of(progress, index, len(known) + 1) for index in range(len(known) + 1)]
    graded = [_grade(record, turn, deep, share, advisor) for turn, share in zip(known, shares, strict=False)]
    path = [Prospects.of(each.decisions[0].advice.best) for each in graded]
    if known and known[0].number == 1 and graded[0].decisions[0].advice.view != known[0].before:
        # The start is the deal, before any request.
        path[0] = _prospects(known[0].before, record.guessing, deep, None)
    if record.view.outcome or record.view.seat == record.view.mover:
        path.append(_prospects(record.view, record.guessing, deep, shares[-1]))
    elif graded:
        path.append(Prospects.of(graded[-1].decisions[-1].verdict))
    else:
        raise GameError(phrase("There is nothing to review yet: the record shows no turn of yours."))
    turns = (
        ReviewedTurn(each.played, each.decisions, turn.number, turn.seat, before, after, draw_luck(record, turn), deep)
        for turn, each, (before, after) in zip(known, graded, pairwise(path), strict=True)
    )
    expert = play_out(record.game.rewound(), load_bot("expert")).outcome if record.game else None
    return Review(record, tuple(turns), path[0], diagnose(record), expert)


def draw_luck(record: Record, turn: RecordedTurn) -> float:
    """The forecast with the cards that a turn drew, less the mean forecast over other draws from the same deck.

    Each forecast is the network's, after the expert has played one round on. The real draw is as random as the others,
    and all are judged alike, so this averages to zero however the players play and however the network errs.
    A followed game does not show the partners' hands, so there the deck is only an estimate.
    """
    from thegame.search.rollouts import played_on, seed_of

    step = turn.start + len(turn.steps)
    end = record.history[step]
    if turn.end is None or not 0 < end.to_draw < end.deck_size:
        return 0.0
    drawn = turn.end.cards if isinstance(turn.end, Draw) else record.games[step].deck[: end.to_draw]
    after = end.end_turn(drawn)
    seed = seed_of(after, "luck")
    if record.game:
        deals = np.full((_DRAWS, CARDS.stop), DECK, np.int8)
        for seat, hand in enumerate(record.games[step].hands, 1):
            deals[:, list(hand)] = seat
    else:
        deals = Holdings(after).deals(_DRAWS, seed)
        deals[:, list(drawn)] = DECK
    # A mover whose hand is full again draws nothing more when the rollout ends the turn.
    refilled = replace(end, hand=after.hand, unseen=after.unseen, hand_sizes=after.hand_sizes)
    real, usual = (played_on(view, [()], deals, 1, seed)[0][..., LEFT].mean() for view in (refilled, end))
    return float(real - usual)


def _grade(
    record: Record, turn: RecordedTurn, deep: bool, progress: Progress | None, advisor: Advisor | None = None
) -> GradedTurn:
    ended, guessing = turn.end is not None, record.guessing
    return grade_turn(
        turn.before, turn.steps, ended=ended, deep=deep, progress=progress, guessing=guessing, advisor=advisor
    )


def _prospects(view: View, guessing: bool, deep: bool, progress: Progress | None) -> Prospects:
    if (outcome := view.outcome) is not None:
        return Prospects(outcome.cards_left, float(outcome.won))
    return Prospects.of(advise(view, deep=deep, progress=progress, guessing=guessing).best)
