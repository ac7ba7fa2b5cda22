"""The guided first game: a prepared deal in stages, each of which brings one rule."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Final, NamedTuple

from thegame.course.guide import MIRRORS, script
from thegame.engine.errors import GameError
from thegame.engine.game import Game
from thegame.engine.notation import RecordedTurn, read_turn
from thegame.engine.rules import Pile, Play, Request, Turn, write_turn
from thegame.engine.view import View
from thegame.ui.browser import Event
from thegame.ui.turn import Attempt

LEARNER: Final = 1


class Stage(Enum):
    """In order. The value is what the address calls it."""

    DIRECTIONS = auto()
    DRAWING = auto()
    TRICK = auto()
    AFTER_TRICK = auto()
    LISTENING = auto()
    ASKING = auto()
    HEEDED = auto()
    LEAP = auto()
    EMPTY_DECK = auto()
    ROOM = auto()
    LAST_CARDS = auto()
    SCORE = auto()


class Scripted(NamedTuple):
    """The index of a stage's turn in the script, and who plays its cards, if anybody does."""

    turn: int
    by_learner: bool = False
    by_partner: bool = False


_SCRIPTED: Final = {
    Stage.DIRECTIONS: Scripted(0, by_learner=True),
    Stage.DRAWING: Scripted(1, by_partner=True),
    Stage.TRICK: Scripted(2, by_learner=True),
    Stage.AFTER_TRICK: Scripted(3, by_partner=True),
    Stage.LISTENING: Scripted(4, by_learner=True),
    Stage.ASKING: Scripted(5),
    Stage.HEEDED: Scripted(5, by_partner=True),
    Stage.LEAP: Scripted(6),
    Stage.EMPTY_DECK: Scripted(-3, by_learner=True),
    Stage.ROOM: Scripted(-2, by_partner=True),
    Stage.LAST_CARDS: Scripted(-1, by_learner=True),
    Stage.SCORE: Scripted(-1),
}


@dataclass(frozen=True)
class Guided:
    """The learner may lay any legal card, but a turn ends only as the script has it, on either of two twin piles.

    `shown` counts the partner's cards so far in the turn, and `misasked` is a pile at which a request was no use.
    """

    stage: Stage
    mirror: int
    attempt: Attempt
    shown: int = 0
    misasked: Pile | None = None

    @classmethod
    def begin(cls, stage: Stage = Stage.DIRECTIONS, mirror: int = 0) -> "Guided":
        game, turn = script(mirror).game, script(mirror).turns[_SCRIPTED[stage].turn]
        assert game is not None
        if stage is not Stage.SCORE:
            requests = [step for step in turn.steps if isinstance(step, Request) and stage is not Stage.ASKING]
            game = game.rewound(turn.start).after(requests)
        return cls(stage, mirror, Attempt(game.view(LEARNER)))

    @classmethod
    def at(cls, params: Mapping[str, str]) -> "Guided":
        """The game that an address describes; the beginning if it makes no sense."""
        stage = next((stage for stage in Stage if str(stage.value) == params.get("guide")), Stage.DIRECTIONS)
        mirror = next((mirror for mirror in MIRRORS if str(mirror) == params.get("mirror")), 0)
        guided = cls.begin(stage, mirror)
        try:
            for card, pile in read_turn(params.get("laid", "")[:80]):
                guided = guided.update(Event("play", card=card, pile=pile))
        except GameError:
            pass
        return guided

    @property
    def params(self) -> dict[str, str]:
        found = {"guide": self.stage.value, "mirror": self.mirror, "laid": write_turn(self.attempt.turn)}
        return {name: str(value) for name, value in found.items() if value}

    @property
    def moment(self) -> int:
        """When this changes, the chosen card is put down, and an earlier tick is stale."""
        return -100 * self.stage.value - self.shown

    @property
    def scripted(self) -> Scripted:
        return _SCRIPTED[self.stage]

    @property
    def turn(self) -> RecordedTurn:
        return script(self.mirror).turns[self.scripted.turn]

    @property
    def laid(self) -> Turn:
        return self.turn.plays[: self.shown] if self.scripted.by_partner else self.attempt.turn

    @property
    def view(self) -> View:
        if not self.shown:
            return self.attempt.view
        game: Game | None = script(self.mirror).game
        assert game is not None
        requests = len(self.turn.steps) - len(self.turn.plays)
        return game.rewound(self.turn.start + requests + self.shown).view(LEARNER)

    @property
    def request(self) -> Request:
        """The one request of the stage's turn."""
        return next(step for step in self.turn.steps if isinstance(step, Request))

    @property
    def stray(self) -> Play | None:
        """The first card laid that the script does not have."""
        return next((play for play in self.attempt.turn if play not in self.turn.plays), None)

    @property
    def missing(self) -> Turn:
        return tuple(play for play in self.turn.plays if play not in self.attempt.turn)

    @property
    def is_complete(self) -> bool:
        """Whether just the script's cards are laid, so that the turn may end."""
        return not (self.stray or self.missing)

    @property
    def is_astray(self) -> bool:
        """Whether the turn cannot be finished as the script has it, unless a card is taken back."""
        tops = self.attempt.view.tops
        return self.stray is not None or any(not pile.accepts(tops[pile], card) for card, pile in self.missing)

    def update(self, event: Event) -> "Guided":
        if self.scripted.by_learner:
            return self._played(event)
        match event:
            case Event("tick") if self.scripted.by_partner:
                return replace(self, shown=self.shown + 1) if self.shown < len(self.turn.plays) else self._next()
            case Event("ask", pile=pile) if self.stage is Stage.ASKING and pile is not None:
                right = (pile, event.value) == (self.request.pile, self.request.strength)
                return self._next() if right else replace(self, misasked=pile)
            case Event("leap") if self.stage is Stage.LEAP:
                return self._next()
        return self

    def _played(self, event: Event) -> "Guided":
        if event.action == "undo":
            return replace(self, attempt=Attempt(self.attempt.start, self.attempt.turn[:-1]))
        guided = replace(self, attempt=self.attempt.update(event))
        if self.stage is Stage.DIRECTIONS:
            twins = (replace(guided, mirror=mirror) for mirror in MIRRORS)
            guided = next((twin for twin in twins if twin.stray is None), guided)
        if guided.attempt.finished and guided.is_complete:
            return guided._next()
        return replace(guided, attempt=replace(guided.attempt, ended=False))

    def _next(self) -> "Guided":
        return Guided.begin(Stage(self.stage.value + 1), self.mirror)
