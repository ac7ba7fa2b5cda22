"""A game or a position, with all that a file says about it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial, reduce
from itertools import accumulate
from typing import Final, NamedTuple, TypeVar, overload

from thegame.engine.errors import GameError
from thegame.engine.game import Game
from thegame.engine.notation.text import Text, tidy
from thegame.engine.positions import GUESSES, STUCK, Draw, Position, SeenStep, check_stuck, follow
from thegame.engine.rules import END_TURN, Play, Request, Rules, Step, Turn
from thegame.engine.view import History, View

ASKING_BOTS: Final = ("planner", "card", "card2", "expert")
"""These make a request whenever they have a reason to, so their silence tells something about their hands."""

T = TypeVar("T")


class PlayedBy(NamedTuple):
    """A person by nickname, which is empty if unknown, or a bot by its kind, such as `expert`."""

    name: str = ""
    bot: bool = False


@dataclass(frozen=True, slots=True)
class RecordedTurn:
    """One line of a record. `before` is the mover's view at its start, or in a position always seat 1's.

    `start` counts the record's earlier steps, and `end` is the step that ended the turn, if one did.
    """

    number: int
    seat: int
    start: int
    before: View
    steps: tuple[Play | Request, ...]
    end: SeenStep | None

    @property
    def plays(self) -> Turn:
        return tuple(step for step in self.steps if isinstance(step, Play))


@dataclass(frozen=True)
class Record:
    """Either `game`, or `position` with the steps `seen` since; `following` lets those go on past a draw.

    `comments` are by turn number, `marks` (`!`, `?!`, `?`, `??`) by card, and `bots` are names by seat.
    `names` are people's nicknames by seat. `played_by` has, by number, only the turns that somebody other than the
    seat's usual player played; `who_played` answers for any turn.
    `warnings` are about the text that it was read from: whatever in it was not understood, or had to be guessed.
    """

    game: Game | None = None
    position: Position | None = None
    seen: tuple[SeenStep, ...] = ()
    following: bool = False
    title: Text = field(default_factory=Text)
    intro: Text = field(default_factory=Text)
    comments: Mapping[int, Text] = field(default_factory=dict)
    marks: Mapping[int, str] = field(default_factory=dict)
    bots: Mapping[int, str] = field(default_factory=dict)
    practice: bool = False
    extras: Mapping[str, str] = field(default_factory=dict)
    names: Mapping[int, str] = field(default_factory=dict)
    played_by: Mapping[int, PlayedBy] = field(default_factory=dict)
    warnings: tuple[GameError, ...] = field(default=(), compare=False, repr=False)

    def __post_init__(self) -> None:
        # Nicknames are held as a file keeps them, so that a record equals its saved copy.
        names = {seat: tidy(name) for seat, name in self.names.items() if tidy(name)}
        played_by = {number: PlayedBy(tidy(name), bot) for number, (name, bot) in self.played_by.items()}
        object.__setattr__(self, "names", names)
        object.__setattr__(self, "played_by", played_by)

    @classmethod
    def of(
        cls,
        subject: Game | Position | View,
        seen: Iterable[SeenStep] = (),
        *,
        following: bool = False,
        title: Text | str = "",
        intro: Text | str = "",
        comments: Mapping[int, Text | str] | None = None,
        marks: Mapping[int, str] | None = None,
        bots: Mapping[int, str] | None = None,
        practice: bool = False,
        extras: Mapping[str, str] | None = None,
        names: Mapping[int, str] | None = None,
        played_by: Mapping[int, PlayedBy] | None = None,
    ) -> "Record":
        """The record of a game, or of a position and the steps seen since."""
        start = Position.of(subject) if isinstance(subject, View) else subject
        seen = tuple(END_TURN if step == Draw(()) else step for step in seen)
        return cls(
            game=start if isinstance(start, Game) else None,
            position=start if isinstance(start, Position) else None,
            seen=seen,
            following=isinstance(start, Position) and (following or _needs_following(start, seen)),
            title=_text(title),
            intro=_text(intro),
            comments={number: _text(words) for number, words in (comments or {}).items() if _text(words)},
            marks=dict(marks or {}),
            bots=dict(bots or {}),
            practice=practice,
            extras=dict(extras or {}),
            names=names or {},
            played_by=played_by or {},
        )

    @property
    def rules(self) -> Rules:
        return self.view.rules

    @property
    def steps(self) -> tuple[SeenStep, ...]:
        return self.game.steps if self.game else self.seen

    @property
    def guessing(self) -> bool:
        """Whether the played cards are forgotten, so that every view's unseen cards are a guess."""
        return self.position is not None and self.position.guessing

    @cached_property
    def view(self) -> View:
        """The mover's view now; in a position, seat 1's."""
        return self.views(1)[0]

    def views(self, count: int = GUESSES) -> tuple[View, ...]:
        """The view alone; when `guessing`, `count` plausible views to average over, the same on every call."""
        if self.game:
            return (self.with_quiet_seats(self.game.view()),)
        return tuple(reduce(follow, self.seen, start) for start in self._starts(count))

    @cached_property
    def games(self) -> Sequence[Game]:
        """The game at the deal, and after each step. A position has none."""
        if self.game is None:
            return ()
        bare = [replace(game, steps=(), events=()) for game in self.game.history()]
        return _Moments(len(bare), partial(_game_after, bare, self.game))

    @cached_property
    def history(self) -> Sequence[View]:
        """The view at the start, and after each step."""
        if self.game:
            return _Moments(len(self.games), self._movers_view)
        views = accumulate(self.seen, follow, initial=self._starts(1)[0])
        bare = [(replace(view, history=()), len(view.history)) for view in views]
        return _Moments(len(bare), partial(_view_after, bare, self.view.history))

    @cached_property
    def turns(self) -> tuple[RecordedTurn, ...]:
        """Every turn in which something has happened."""
        return tuple(
            RecordedTurn(number, self.history[start].mover, start, self.history[start], steps, end)
            for number, (start, steps, end) in enumerate(split_turns(self.steps), 1)
        )

    def with_quiet_seats(self, view: View) -> View:
        """A view of this game that knows whose silence says nothing."""
        quiet = tuple(seat for seat in view.partners if self.bots.get(seat) not in ASKING_BOTS)
        return view if quiet == view.quiet else replace(view, quiet=quiet)

    def usual_player(self, seat: int) -> PlayedBy:
        """The seat's bot if it has one, and otherwise its person."""
        return PlayedBy(self.bots[seat], bot=True) if seat in self.bots else PlayedBy(self.names.get(seat, ""))

    def who_played(self, turn: RecordedTurn) -> PlayedBy:
        return self.played_by.get(turn.number, self.usual_player(turn.seat))

    def after(self, step: SeenStep) -> "Record":
        """The record of a followed game after one more step, which is checked. Guesses adapt to the cards shown."""
        if step is STUCK:
            check_stuck(self.view, self.guessing)
        longer = replace(self, seen=(*self.seen, END_TURN if step == Draw(()) else step), following=True)
        longer.views(1)
        return longer

    def played_on(self, step: Step) -> "Record":
        """The record of a dealt game after one more step. Its turns follow from these, so no card replays the game."""
        assert self.game is not None
        longer, turns = replace(self, game=self.game.play(step)), list(self.turns)
        if not turns or turns[-1].end is not None:
            turns.append(RecordedTurn(len(turns) + 1, self.game.mover, len(self.steps), self.view, (), None))
        last = turns.pop()
        last = replace(last, steps=(*last.steps, step)) if isinstance(step, Play | Request) else replace(last, end=step)
        vars(longer)["turns"] = (*turns, last)
        return longer

    def _movers_view(self, steps: int) -> View:
        return self.with_quiet_seats(self.games[steps].view())

    def _starts(self, count: int) -> tuple[View, ...]:
        if self.position is None:
            raise TypeError("A record needs a game or a position.")
        return tuple(map(self.with_quiet_seats, self.position.views(count, live=cards_shown(self.seen))))


class _Moments(Sequence[T]):
    """A game's states after 0, 1, 2… steps, each put together when it is asked for.

    A state holds all the steps before it, so to keep them all would take the square of the game's length.
    """

    def __init__(self, count: int, state_after: Callable[[int], T]) -> None:
        self._steps = range(count)
        self._state_after = state_after

    def __len__(self) -> int:
        return len(self._steps)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[T, ...]: ...
    def __getitem__(self, index: int | slice) -> T | tuple[T, ...]:
        if isinstance(index, slice):
            return tuple(map(self._state_after, self._steps[index]))
        return self._state_after(self._steps[index])


def split_turns(steps: Iterable[SeenStep]) -> list[tuple[int, tuple[Play | Request, ...], SeenStep | None]]:
    """For each turn: the number of steps before it, its cards and requests, and the step that ended it."""
    turns: list[tuple[int, tuple[Play | Request, ...], SeenStep | None]] = []
    start, current = 0, list[Play | Request]()
    for count, step in enumerate(steps, 1):
        if isinstance(step, Play | Request):
            current.append(step)
        else:
            turns.append((start, tuple(current), step))
            start, current = count, []
    return [*turns, (start, tuple(current), None)] if current else turns


def cards_shown(steps: Iterable[object]) -> set[int]:
    """The cards that steps play or draw, and so prove to have been live before them."""
    shown: set[int] = set()
    for step in steps:
        if isinstance(step, Play):
            shown.add(step.card)
        elif isinstance(step, Draw):
            shown.update(step.cards)
    return shown


def _game_after(bare: list[Game], whole: Game, steps: int) -> Game:
    return replace(bare[steps], steps=whole.steps[:steps], events=whole.events[:steps])


def _view_after(bare: list[tuple[View, int]], whole: History, steps: int) -> View:
    view, events = bare[steps]
    return replace(view, history=whole[:events])


def _needs_following(start: Position, seen: tuple[SeenStep, ...]) -> bool:
    ends_a_turn = any(not isinstance(step, Play | Request) for step in seen)
    return start.mover != 1 or (ends_a_turn and bool(start.view.unseen))


def _text(words: Text | str) -> Text:
    return words if isinstance(words, Text) else Text(words)
