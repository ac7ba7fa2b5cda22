"""Trying one turn on a view: play, undo and stop, with nothing drawn."""

from dataclasses import dataclass, replace
from typing import Any

from thegame.engine.errors import GameError
from thegame.engine.rules import Play, Turn
from thegame.engine.view import View
from thegame.language import Translator
from thegame.ui.board.scene import Scene
from thegame.ui.browser import Event


@dataclass(frozen=True)
class Attempt:
    """The cards laid since `start`. `error` is why the last event was refused."""

    start: View
    turn: Turn = ()
    selected: int | None = None
    ended: bool = False
    error: GameError | None = None

    @property
    def view(self) -> View:
        return self.start.after(self.turn)

    @property
    def finished(self) -> bool:
        return self.ended or self.view.outcome is not None

    def update(self, event: Event) -> "Attempt":
        """The attempt after an event; the same attempt if the event is none of its business."""
        if self.finished:
            return self
        try:
            match event:
                case Event("select", card=card):
                    return replace(self, selected=card if card in self.view.hand else None, error=None)
                case Event("play", card=int(card), pile=pile) if pile is not None and card in self.view.hand:
                    self.view.play(Play(card, pile))
                    return Attempt(self.start, (*self.turn, Play(card, pile)))
                case Event("undo"):
                    return Attempt(self.start, self.turn[:-1])
                case Event("end-turn"):
                    self.view.check_turn_may_end()
                    return Attempt(self.start, self.turn, ended=True)
        except GameError as error:
            return replace(self, error=error)
        return self

    def scene(self, say: Translator, **fields: Any) -> Scene:
        """The table for this attempt, with any other fields of a `Scene`. A refusal replaces the message."""
        scene = replace(Scene(self.view, playable=not self.finished, laid=self.turn), **fields)
        return replace(scene, message=say.error(self.error), tone="bad") if self.error else scene
