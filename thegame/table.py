"""A game in progress with its bots: all that is the same from every seat."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Final

from thegame.bots import BOT_NAMES, load_bot
from thegame.engine.errors import GameError, phrase
from thegame.engine.game import Game
from thegame.engine.notation import Record, RecordedTurn
from thegame.engine.rules import END_TURN, Play, Request, Step, Turn
from thegame.engine.view import View

PARTNER: Final = "expert"
PEOPLE_ONLY: Final = {"hot-seat": "on"}
"""Tells a table of people from a file that does not say who played."""


@dataclass(frozen=True)
class Table:
    """It holds the hidden cards, so a screen shows only `view(seat)` of it."""

    record: Record
    choosing: bool = False
    """The cards are dealt, and the people have yet to say who starts."""
    plan: Turn | None = None
    """What the moving bot has still to play; None until it has thought."""

    @classmethod
    def of(cls, record: Record, *, choosing: bool = False) -> "Table":
        """If the record names no bots, a person takes seat 1 and the expert the others."""
        game = record.game
        if game is None:
            cause = phrase("This is a position without a deal, so it cannot be played on. Open it under Review.")
            raise GameError(cause)
        if record.bots or PEOPLE_ONLY.items() <= record.extras.items():
            bots = {seat: name if name in BOT_NAMES else PARTNER for seat, name in record.bots.items()}
        else:
            bots = dict.fromkeys(game.rules.seats[1:], PARTNER)
        choosing = choosing and len(bots) < game.rules.players > 1 and not game.steps
        return cls(record if bots == record.bots else replace(record, bots=bots), choosing)._settled()

    @property
    def game(self) -> Game:
        assert self.record.game is not None
        return self.record.game

    @property
    def turns(self) -> tuple[RecordedTurn, ...]:
        return self.record.turns

    def view(self, seat: int) -> View:
        return self.record.with_quiet_seats(self.game.view(seat))

    @property
    def over(self) -> bool:
        return self.record.view.outcome is not None

    @cached_property
    def people(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.game.rules.seats if seat not in self.record.bots)

    @property
    def revision(self) -> int:
        """The number of the turn. It is the same after a restart, so a move that was on its way still counts."""
        return 1 + sum(turn.end is not None for turn in self.turns)

    @property
    def turn(self) -> RecordedTurn | None:
        """The turn in progress, once something has happened in it."""
        return self.turns[-1] if self.turns and self.turns[-1].end is None else None

    @property
    def laid(self) -> Turn:
        return self.turn.plays if self.turn else ()

    @property
    def untouched(self) -> bool:
        return not any(isinstance(step, Play) for step in self.game.steps)

    @property
    def moving_bot(self) -> str | None:
        return None if self.choosing or self.over else self.record.bots.get(self.game.mover)

    def last_turn_of(self, seat: int) -> RecordedTurn | None:
        """A seat's latest turn with a card in it, finished or not."""
        return next((turn for turn in reversed(self.turns) if turn.seat == seat and turn.plays), None)

    def after(self, step: Step) -> "Table":
        """After a person's card, request or end of turn, and whatever the waiting bots then ask."""
        if isinstance(step, Request):
            return self if step in self.game.requests else replace(self._stepped(step), plan=None)
        return self._stepped(step)._settled()

    def after_bot(self) -> "Table":
        """After the next step of the moving bot's plan."""
        assert self.plan is not None
        step = self.plan[0] if self.plan else END_TURN
        return replace(self, plan=self.plan[1:] if self.plan else None)._stepped(step)._settled()

    def undone(self, seat: int) -> "Table":
        """Without a seat's last card; or, as practice, without its last draw and all that followed."""
        if (turn := self.last_turn_of(seat)) is None:
            return self
        kept = len(turn.steps) if turn.end else max(i for i, step in enumerate(turn.steps) if isinstance(step, Play))
        # The end of a game shows the deal, so going back from there is practice too.
        saw_hidden_cards = bool(turn.before.unseen) and (turn.end is not None or self.over)
        return self._rewound(turn.start + kept, practice=saw_hidden_cards)

    def restarted(self) -> "Table":
        """Without the cards of the turn in progress."""
        turn = self.turn
        if turn is None or not turn.plays:
            return self
        return self._rewound(turn.start + turn.steps.index(turn.plays[0]), practice=False)

    def redealt(self, *, first: int, practice: bool) -> Record:
        """The same deal and the same company, from the first card."""
        game = Game.deal(self.game.rules, self.game.seed, deck=self.game.order, first=first)
        return with_bots(Record.of(game, practice=practice), self.record.bots)

    def _settled(self) -> "Table":
        """Once the waiting bots have had their say. A moving bot thinks again after any request."""
        table, game = self, self.game
        if game.rules.requests and not self.choosing and not self.over:
            for seat, name in self.record.bots.items():
                if seat != game.mover and game.hands[seat - 1]:
                    for request in load_bot(name).ask(game.view(seat)):
                        table = replace(table._stepped(request), plan=None)
        return table

    def _stepped(self, step: Step) -> "Table":
        return replace(self, record=self.record.played_on(step))

    def _rewound(self, steps: int, *, practice: bool) -> "Table":
        return Table(replace(taken_back(self.record, steps), practice=self.record.practice or practice))


def with_bots(record: Record, bots: Mapping[int, str]) -> Record:
    """With these bots by seat, and people at all other seats."""
    return replace(record, bots=bots, extras={} if bots or record.rules.players == 1 else PEOPLE_ONLY)


def taken_back(record: Record, steps: int) -> Record:
    """With only its first steps, and nothing that was said about the others. The library keeps a copy that has it."""
    kept = record.steps[:steps]
    played = {step.card for step in kept if isinstance(step, Play)}
    ended = sum(not isinstance(step, Play | Request) for step in kept)
    return replace(
        record,
        game=record.game and record.game.rewound(steps),
        seen=record.seen[:steps],
        comments={turn: text for turn, text in record.comments.items() if turn <= ended},
        played_by={turn: player for turn, player in record.played_by.items() if turn <= ended},
        marks={card: mark for card, mark in record.marks.items() if card in played},
    )
