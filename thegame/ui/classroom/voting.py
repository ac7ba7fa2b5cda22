"""The class plays one solo game together, voting on each turn."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Final

from thegame.engine.errors import GameError
from thegame.engine.notation import from_link
from thegame.engine.rules import Turn
from thegame.engine.view import View
from thegame.search.estimates import Progress
from thegame.store.rooms import Kind, Phase, Task
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Box, Button
from thegame.ui.browser import Event
from thegame.ui.classroom.blocks import StyledText, coach_words, options, verdict, votes_for
from thegame.ui.classroom.content.table import (
    TurnsOnOffer,
    prepared_game,
    read_turns,
    turns_on_offer,
    vote_task,
    write_turns,
)
from thegame.ui.classroom.page import TeacherPage, TeacherState, remote
from thegame.ui.jobs import JobQuestion
from thegame.ui.loop import State

_OPENING_TURNS: Final = 3
"""A class that begins with the vote goes on to its demos after these."""


@dataclass(frozen=True)
class Choices(JobQuestion):
    """Which turns should the class choose from?"""

    view: View

    def work(self, progress: Progress | None = None) -> TurnsOnOffer:
        return turns_on_offer(self.view)


@dataclass(frozen=True)
class Voting(TeacherPage[TeacherState]):
    """Its place in the room holds the turns `played`, the option `picked`, and whether the grades are `shown`."""

    activity = "vote"

    def arrive(self, blank: State) -> TeacherState:
        return self.begun(TeacherState())

    def questions(self, state: TeacherState) -> list[JobQuestion]:
        game = prepared_game(self._played)
        return [] if game.outcome else [Choices(game.view())]

    def answered(self, state: TeacherState, answer: object) -> TeacherState:
        # The choices come by themselves, also in a tab that has only been opened.
        return self.lead(state) if self.room.place("leader").get("tab") == state.tab else state

    def asked(self, state: TeacherState) -> tuple[Task | None, Phase]:
        offered = self._offered(state)
        return vote_task(self._played, offered.turns) if offered else None, Phase.OPEN

    def acted(self, state: TeacherState, event: Event) -> TeacherState:
        offered, played, shown = self._offered(state), self._played, self._place.get("shown")
        match event.action:
            case "choose" if offered and event.value in map(str, range(len(offered.turns))):
                self._keep(picked=int(event.value))
            case "next" if offered and shown:
                self._move_to((*played, offered.turns[self._choice(offered) or 0]))
            case "next" if offered:
                self.room.reveal(vote_task(played, offered.turns), [option.grade for option in offered.options])
                self._keep(shown=True)
            case "back" if shown:
                self._keep(shown=False)
            case "back":
                self._move_to(played[:-1])
            case "again":
                return replace(state, answers={})
            case "start-over":
                self.room.forget(lambda task: task.kind is Kind.TURN)
                self._move_to(())
            case "old-place" if not self._place:
                with suppress(GameError):
                    turns = tuple(turn.plays for turn in from_link(event.value).turns)
                    prepared_game(turns)
                    self._move_to(turns)
        return state

    def content(self, state: TeacherState) -> Scene:
        say, game, offered = self.visit.say, prepared_game(self._played), self._offered(state)
        shown, choice = bool(self._place.get("shown")), self._choice(offered) if offered else None
        failure = next((each for each in state.answers.values() if isinstance(each, GameError)), None)
        middle: list[Block] = []
        on_offer = Box((), "offers")
        if offered:
            on_offer = options(
                say,
                offered.turns,
                self.room.answers(vote_task(self._played, offered.turns)),
                chosen=choice,
                right=[index for index, option in enumerate(offered.options) if shown and option.grade.is_right],
                verdicts=[verdict(say, option) for option in offered.options if shown],
            )
            if shown and choice is not None:
                middle = [StyledText("note", coach_words(say, offered.options[choice]))]
        elif failure:
            middle = [StyledText("note", say.error(failure)), Button(say("Try again"), "again")]
        elif game.outcome is None:
            middle = [
                StyledText("note", say("The coach is preparing the choices. The first time, this can take a minute."))
            ]
        back = Button(say("Back"), "back", enabled=shown or bool(self._played))
        forward = Button(say("Play it") if shown else say("Reveal"), "next", primary=True, enabled=bool(offered))
        onward: Block = forward
        if self.line_up and len(self._played) >= _OPENING_TURNS:
            onward = self.demo_link(say("Next demo"), self.line_up[0])
        if game.outcome:
            message = say("Game over. Cards left: {cards}.", cards=game.cards_left)
        elif game.deck:
            message = say("A prepared deal. Play at least two cards.")
        else:
            message = say("The deck is empty, so one card is enough for a turn.")
        return Scene(
            game.view(),
            hinted=offered.turns[choice] if offered and choice is not None else (),
            message=message,
            panel=[
                StyledText("title", say("Which turn should we play?"), "h1"),
                Box([on_offer], "slide vote", live=True),
                remote(back, middle, onward),
            ],
        )

    def starting_over(self, state: TeacherState) -> tuple[str, str]:
        say = self.visit.say
        return say("Start this game over"), say("The game goes back to its first turn, and its votes are erased.")

    @property
    def _place(self) -> dict[str, Any]:
        return self.room.place(self.activity)

    @property
    def _played(self) -> tuple[Turn, ...]:
        return read_turns(self._place.get("played", ""))

    def _keep(self, **changes: object) -> None:
        self.room.move(self.activity, self._place | changes)

    def _move_to(self, played: tuple[Turn, ...]) -> None:
        self.room.move(self.activity, {"played": write_turns(played)})

    def _offered(self, state: TeacherState) -> TurnsOnOffer | None:
        return next((state.answer(question, TurnsOnOffer) for question in self.questions(state)), None)

    def _choice(self, offered: TurnsOnOffer) -> int | None:
        """The teacher's pick, or else once revealed the class's, with the advisor breaking a tie."""
        picked: int | None = self._place.get("picked")
        if picked in range(len(offered.turns)) or not self._place.get("shown"):
            return picked
        votes = votes_for(offered.turns, self.room.answers(vote_task(self._played, offered.turns)))
        return max(
            range(len(votes)), key=lambda index: (votes[index], offered.turns[index] == offered.advice.best.turn)
        )
