"""A finished game, card by card: for watching a bot of one's own."""

from dataclasses import dataclass, replace
from typing import Final

from thegame.engine.game import Game
from thegame.engine.rules import END_TURN, Play
from thegame.language.reviewing import outcome_words
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Button
from thegame.ui.browser import Event
from thegame.ui.loop import Page, State

_STEP_MS: Final = 700


@dataclass(frozen=True, kw_only=True)
class Watching(State):
    steps: int = 0
    running: bool = False


@dataclass(frozen=True)
class Replaying(Page[Watching]):
    game: Game

    def arrive(self, blank: State) -> Watching:
        return Watching()

    def update(self, state: Watching, event: Event) -> Watching:
        last = len(self.game.steps)
        match event.action:
            case "run":
                return replace(state, running=not state.running, steps=state.steps % max(last, 1))
            case "tick" if state.running:
                return replace(state, steps=min(state.steps + 1, last), running=state.steps + 1 < last)
            case "back" | "next" | "last" as action:
                steps = {"back": state.steps - 1, "next": state.steps + 1, "last": last}[action]
                return replace(state, steps=min(max(steps, 0), last), running=False)
        return state

    def scene(self, state: Watching) -> Scene:
        say, game = self.visit.say, self.game.rewound(state.steps)
        begun = max((count for count, step in enumerate(game.steps, 1) if step is END_TURN), default=0)
        return Scene(
            game.view(),
            laid=tuple(step for step in game.steps[begun:] if isinstance(step, Play)),
            names=[say("Bot {seat}", seat=seat) for seat in game.rules.seats],
            message=outcome_words(say, game.outcome) if game.outcome else "",
            actions=[
                Button(say("Back"), "back", enabled=state.steps > 0),
                Button(say("Next"), "next", enabled=not game.outcome),
                Button(say("To the end"), "last", enabled=not game.outcome),
                Button(say("Pause") if state.running else say("Watch"), "run", primary=True),
            ],
            tick=_STEP_MS if state.running else None,
            revision=state.steps,
        )
