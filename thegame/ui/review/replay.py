"""A place in a record, and the ways to move from it."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field, replace

from thegame.engine.game import Game
from thegame.engine.notation import Record, RecordedTurn
from thegame.engine.rules import Play, Request, Turn
from thegame.engine.view import View
from thegame.table import PARTNER


@dataclass(frozen=True)
class Replay:
    """A record after `step` steps. It never halts just before a request: the mover had heard it when choosing."""

    record: Record
    step: int
    card_stops: tuple[int, ...] = field(repr=False)
    turn_stops: tuple[int, ...] = field(repr=False)

    @classmethod
    def of(cls, record: Record) -> "Replay":
        """At the first turn."""
        steps = record.steps
        cards = (*(index for index, step in enumerate(steps) if not isinstance(step, Request)), len(steps))
        turns = sorted({cards[bisect_left(cards, turn.start)] for turn in record.turns} | {len(steps)})
        return cls(record, cards[0], cards, tuple(turns))

    @property
    def view(self) -> View:
        return self.record.history[self.step]

    @property
    def game(self) -> Game | None:
        """The game at this step, hidden cards and all; a position has none."""
        return self.record.games[self.step] if self.record.game else None

    @property
    def at_start(self) -> bool:
        return self.step == self.card_stops[0]

    @property
    def at_end(self) -> bool:
        return self.step == self.card_stops[-1]

    @property
    def turn(self) -> RecordedTurn | None:
        """The turn in progress; None once the record's last turn has ended."""
        begun = [turn for turn in self.record.turns if turn.start <= self.step]
        return begun[-1] if begun and self.step <= begun[-1].start + len(begun[-1].steps) else None

    @property
    def laid(self) -> Turn:
        """The cards of this turn so far."""
        start = self.turn.start if self.turn else self.step
        return tuple(step for step in self.record.steps[start : self.step] if isinstance(step, Play))

    @property
    def previous(self) -> Turn:
        """The cards of the turn before."""
        number = self.turn.number if self.turn else len(self.record.turns) + 1
        return self.record.turns[number - 2].plays if number > 1 else ()

    def moved(self, way: str) -> "Replay":
        """`way` is `start`, `end`, or `next-` or `previous-` with `card` or `turn`."""
        stops = self.turn_stops if way.endswith("turn") else self.card_stops
        if way.startswith("next"):
            index = min(bisect_right(stops, self.step), len(stops) - 1)
        elif way.startswith("previous"):
            index = max(bisect_left(stops, self.step) - 1, 0)
        else:
            index = 0 if way == "start" else -1
        return replace(self, step=stops[index])

    def at_turn(self, number: int) -> "Replay":
        """At the start of a turn, or as near as the record goes."""
        return replace(self, step=self.turn_stops[min(max(number, 1), len(self.turn_stops)) - 1])

    def branch(self) -> Record | None:
        """A practice game from here, with a person in the mover's seat and bots in the others."""
        game = self.game
        if game is None or game.outcome:
            return None
        bots = {seat: self.record.bots.get(seat, PARTNER) for seat in game.rules.seats if seat != game.mover}
        return Record.of(game, bots=bots, practice=True)
