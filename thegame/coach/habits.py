"""A player's habits, counted: the chances that they had to use each one, and those that they missed.

Grades suppose that the expert plays on, so they hide a weak habit while the game looks safe. A count does not.
A turn is a chance if the coach's own turn uses the habit, and either the player's turn or the smallest steps do not.
Every count rests on the player's own view.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Final, NamedTuple

from thegame.bots import load_bot
from thegame.coach.advice import Advice, advise
from thegame.coach.facts import PlayFacts, PlayKind, TurnFacts
from thegame.coach.figures import figures
from thegame.coach.requests import RequestAdvice, advise_requests
from thegame.coach.themes import Theme
from thegame.engine.notation import Record, RecordedTurn
from thegame.engine.rules import TRICK, Play, Request, Strength, Turn
from thegame.engine.view import View
from thegame.search import best_turn

_NEEDLESS: Final = 5
"""A turn that skips this many more cards than the smallest steps, for nothing, has jumped needlessly."""
_LEAST_WORTH: Final = 1.0
"""A person can overdo a fault far more than the bot on which its cost was measured."""


class Habit(StrEnum):
    STEPS = "steps"
    PAIRS = "pairs"
    REQUESTS = "requests"
    COUNTING = "counting"
    STOPPING = "stopping"
    ENDING = "ending"

    @property
    def theme(self) -> Theme:
        """The lesson that teaches it."""
        return _KINDS[self].theme

    def worth(self, players: int) -> float:
        """The cards that it saves in a game at a table of this size."""
        found = figures().worth(self.theme, players)
        return found.cards if found else 0.0


@dataclass(frozen=True)
class Chance:
    """From `view` on, which may be in mid-turn, the player laid `played`. A miss has the coach's `advice` there.

    With `ask`, it is a chance to make that request just after the turn, and there are no cards to compare.
    """

    habit: Habit
    missed: bool
    view: View
    played: Turn = ()
    advice: Advice | None = None
    ask: RequestAdvice | None = None
    number: int = 0
    """The turn's number in its record."""

    @property
    def is_clear(self) -> bool:
        """Whether it is a miss that the coach's turn visibly mends. That turn may avoid a pair, and not play it."""
        return self.advice is not None and (self.habit != Habit.PAIRS or bool(self.advice.advised.facts.pairs))

    def tried_with(self, turn: Turn) -> "Chance":
        """A missed chance, had these cards been laid instead."""
        assert self.advice is not None
        missed = _KINDS[self.habit].fails(TurnFacts(self.view, turn), self.advice.advised.facts)
        return replace(self, missed=missed, played=turn)


@dataclass(frozen=True)
class Count:
    """One habit's chances, in playing order."""

    habit: Habit
    chances: tuple[Chance, ...]

    @property
    def missed(self) -> tuple[Chance, ...]:
        return tuple(chance for chance in self.chances if chance.missed)

    @property
    def taken(self) -> tuple[Chance, ...]:
        return tuple(chance for chance in self.chances if not chance.missed)

    @property
    def parts(self) -> tuple["Count", ...]:
        """Heeding requests and making them are counted apart. Every other habit has one part, if it had a chance."""
        groups = (tuple(each for each in self.chances if bool(each.ask) == asking) for asking in (False, True))
        return tuple(Count(self.habit, group) for group in groups if group)

    @property
    def is_weak(self) -> bool:
        """Whether the misses are too many to be a good player's slips."""
        kind = _KINDS[self.habit]
        return any(len(part.missed) >= max(kind.fewest, kind.share * len(part.chances)) for part in self.parts)

    def cost(self, players: int) -> float:
        """Roughly the cards that the misses cost in a game. It ranks habits, and is never shown."""
        # One more chance in each part keeps 1 of 1 from outranking 5 of 6.
        share = sum(len(part.missed) / (len(part.chances) + 1) for part in self.parts)
        return max(self.habit.worth(players), _LEAST_WORTH) * share / (2 if self.habit == Habit.REQUESTS else 1)


@dataclass(frozen=True)
class Diagnosis:
    """The chances in some turns, at a table of this many players."""

    players: int
    chances: tuple[Chance, ...]

    def count(self, habit: Habit) -> Count:
        return Count(habit, tuple(chance for chance in self.chances if chance.habit == habit))

    @property
    def counts(self) -> tuple[Count, ...]:
        """Every habit, the most valuable at this table first."""
        return tuple(map(self.count, by_worth(self.players)))

    @property
    def weak(self) -> tuple[Count, ...]:
        """The habits to work on, the costliest first. A single miss comes last, unless it is in the short ending."""

        def rank(count: Count) -> tuple[bool, float]:
            return len(count.missed) == 1 and count.habit != Habit.ENDING, -count.cost(self.players)

        return tuple(sorted((count for count in self.counts if count.is_weak), key=rank))

    @property
    def practise(self) -> Count | None:
        return next(iter(self.weak), None)

    @property
    def strength(self) -> Count | None:
        """The most valuable habit that was used at least twice, and in at least three chances of four."""
        good = (each for each in self.counts if len(each.taken) >= max(2, 3 * len(each.missed)) and not each.is_weak)
        # Small steps come to nearly everybody, so they are praised last.
        return min(good, key=lambda each: each.habit == Habit.STEPS, default=None)

    def of_turns(self, numbers: Collection[int]) -> "Diagnosis":
        return replace(self, chances=tuple(chance for chance in self.chances if chance.number in numbers))


def by_worth(players: int) -> tuple[Habit, ...]:
    """The habits that can be counted at a table of this size, the most valuable first."""
    counted = (habit for habit in Habit if players > 1 or habit not in (Habit.REQUESTS, Habit.ENDING))
    return tuple(sorted(counted, key=lambda habit: -habit.worth(players)))


def diagnose(record: Record, numbers: Collection[int] | None = None) -> Diagnosis:
    """Count the turns with these numbers, or all. It leaves out unfinished turns, and those of a hidden hand."""
    found: list[Chance] = []
    for turn in () if record.guessing else record.turns:
        if (numbers is None or turn.number in numbers) and turn.before.seat == turn.seat and turn.end:
            chances = (*turn_chances(turn.before, turn.steps), *_chance_to_ask(record, turn))
            found += (replace(chance, number=turn.number) for chance in chances)
    return Diagnosis(record.rules.players, tuple(found))


def turn_chances(view: View, steps: Sequence[Play | Request], only: Habit | None = None) -> tuple[Chance, ...]:
    """At most one chance of each habit, in a whole turn that began at `view`. `steps` are its cards and requests."""
    plays = tuple(step for step in steps if isinstance(step, Play))
    made_pair = bool(TurnFacts(view, plays).pairs)
    found: dict[Habit, Chance] = {}
    for start, rest, begun in _choices(view, steps):
        best, plain = best_turn(start), load_bot("greedy").plan(start)
        played, coach, smallest = (TurnFacts(start, turn) for turn in (rest, best, plain))
        # A request may have changed a turn that began as the coach's does. The next choice tells.
        interrupted = begun is not None and set(begun) <= set(best)
        for habit in (only,) if only else Habit:
            fails = _KINDS[habit].fails
            if (habit in found and found[habit].missed) or fails(coach, coach):
                continue
            if fails(played, coach) and (habit != Habit.PAIRS or not made_pair or split_pairs(played)):
                if interrupted:
                    continue
                # The hint may prefer a simpler turn to the best one, and whoever follows it has missed nothing.
                advised = (advice := advise(start)).advised.facts
                if fails(played, advised) and not fails(advised, advised):
                    found[habit] = Chance(habit, True, start, rest, advice)
            elif _tempts(habit, smallest, coach) and _shows(habit, played, smallest, coach):
                found.setdefault(habit, Chance(habit, False, start, rest))
    return tuple(found.values())


def split_pairs(turn: TurnFacts) -> tuple[Turn, ...]:
    """The tricks that a turn gives up by laying the near card of a pair, and keeping the far one."""
    forward = (step.play for step in turn.steps if step.kind != PlayKind.TRICK)
    pairs = ((Play(near.card + (TRICK if near.pile.rises else -TRICK), near.pile), near) for near in forward)
    return tuple(pair for pair in pairs if pair[0].card in turn.end.hand)


def free_cards_left(turn: TurnFacts, coach: TurnFacts) -> tuple[PlayFacts, ...]:
    """The kept cards that would skip nothing because the cards between are played, and that the coach plays."""
    return tuple(
        step
        for card, step in turn.easiest.items()
        if step.kind != PlayKind.TRICK and not step.cards and abs(step.top - card) > 1 and card not in coach.end.hand
    )


def _choices(view: View, steps: Sequence[Play | Request]) -> Iterator[tuple[View, Turn, Turn | None]]:
    """Where the mover chose: at the start, after the minimum, and after a request.

    Each comes with the cards laid from there on and, if another request came among them, with those before it.
    """
    minimum, news = view.played + view.owed, True
    for index, step in enumerate((*steps, None)):
        if not isinstance(step, Request) and (news or view.played == minimum) and view.legal and not view.outcome:
            rest = tuple(each for each in steps[index:] if isinstance(each, Play))
            asked = next((at for at, each in enumerate(steps[index:]) if isinstance(each, Request)), None)
            yield view, rest, None if asked is None else rest[:asked]
        if step is not None:
            view, news = view.play(step), isinstance(step, Request)


def _chance_to_ask(record: Record, turn: RecordedTurn) -> Iterator[Chance]:
    following = record.turns[turn.number] if turn.number < len(record.turns) else None
    if following is None or following.seat == turn.seat or not following.end:
        return
    if not record.game and not any(isinstance(step, Request) for step in record.steps):
        return  # Whoever followed this real game did not write the talk down.
    view = record.games[following.start].view(turn.seat) if record.game else following.before
    wishes = [each for each in advise_requests(view) if each.request.strength == Strength.KEEP_OFF]
    asked = {step.pile for step in following.steps if isinstance(step, Request) and step.seat == turn.seat}
    if wish := max(wishes, key=lambda each: (each.request.pile in asked, each.trick), default=None):
        yield Chance(Habit.REQUESTS, wish.request.pile not in asked, view, ask=wish)


def _tempts(habit: Habit, smallest: TurnFacts, coach: TurnFacts) -> bool:
    """Whether a player without the habit could well go wrong here."""
    start = coach.start
    if habit == Habit.STEPS:
        return not start.played and _plain_steps_do(smallest, coach)
    if habit in (Habit.STOPPING, Habit.ENDING):
        extras = (TurnFacts(start, (step.play,)) for step in smallest.easiest.values())
        return any(_KINDS[habit].fails(extra, coach) and extra.skips <= _dear(start) + 4 for extra in extras)
    return _KINDS[habit].fails(smallest, coach)


def _shows(habit: Habit, played: TurnFacts, smallest: TurnFacts, coach: TurnFacts) -> bool:
    """Whether a turn that did not miss the chance really took it, and did not just go another way."""
    if habit == Habit.COUNTING:
        return any(step.play.card not in played.end.hand for step in free_cards_left(smallest, coach))
    return habit != Habit.PAIRS or bool(played.pairs)


def _plain_steps_do(smallest: TurnFacts, coach: TurnFacts) -> bool:
    return not smallest.overruled and coach.room_used <= smallest.room_used + 2


def _jumps_needlessly(turn: TurnFacts, coach: TurnFacts) -> bool:
    start = turn.start
    if start.played or turn.tricks:
        return False
    smallest, owed = TurnFacts(start, load_bot("greedy").plan(start)), TurnFacts(start, turn.turn[: start.owed])
    return _plain_steps_do(smallest, coach) and owed.room_used >= max(smallest.room_used, coach.skips) + _NEEDLESS


def _misses_pair(turn: TurnFacts, coach: TurnFacts) -> bool:
    return bool(split_pairs(turn) or (coach.pairs and not turn.pairs))


def _overrules(turn: TurnFacts, coach: TurnFacts) -> bool:
    """With the cards that it must play. Extra cards are a matter of stopping."""
    owed = TurnFacts(turn.start, turn.turn[: turn.start.owed])
    return not coach.overruled and bool(set(turn.overruled) & set(owed.overruled))


def _leaves_free_card(turn: TurnFacts, coach: TurnFacts) -> bool:
    return bool(free_cards_left(turn, coach))


def _dear(view: View) -> int:
    """The cards that extra cards must skip to do harm. In a large team, a partner would skip some of them anyway."""
    return 4 if view.rules.players > 2 and view.deck_size else 2


def _pays_for_extras(turn: TurnFacts) -> bool:
    start = turn.start
    return not (start.owed or start.burning) and turn.room_used >= _dear(start) * (1 + len(turn.tricks))


def _plays_on(turn: TurnFacts, coach: TurnFacts) -> bool:
    return bool(turn.start.deck_size) and _pays_for_extras(turn)


def _rushes_the_end(turn: TurnFacts, coach: TurnFacts) -> bool:
    return not turn.start.deck_size and bool(turn.start.unseen) and _pays_for_extras(turn)


class _Kind(NamedTuple):
    """`fails` says whether a turn lacks the habit, beside the coach's. It is weak from `fewest` misses and `share`."""

    theme: Theme
    fails: Callable[[TurnFacts, TurnFacts], bool]
    fewest: int
    share: float


_KINDS: Final = {
    Habit.STEPS: _Kind(Theme.SMALL_STEPS, _jumps_needlessly, 2, 0.2),
    Habit.PAIRS: _Kind(Theme.BACKWARD_TRICK, _misses_pair, 1, 0.4),
    Habit.REQUESTS: _Kind(Theme.REQUESTS, _overrules, 2, 0.4),
    Habit.COUNTING: _Kind(Theme.LIVE_CARDS, _leaves_free_card, 2, 0.4),
    Habit.STOPPING: _Kind(Theme.STOPPING, _plays_on, 2, 0.15),
    Habit.ENDING: _Kind(Theme.ENDGAME, _rushes_the_end, 1, 0.5),
}
