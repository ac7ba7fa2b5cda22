"""The ordinary play screen: one seat at a table, its cards and requests, and the bots that play between its turns.

Play, a friends' table and the evening's games all build on it. It knows no coach. The browser keeps the bots' time:
a scene says when to send the next `tick`, and each tick is one step of a bot.
"""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from itertools import takewhile
from typing import ClassVar, Final, Self

from thegame.bots import load_bot
from thegame.engine.notation import RecordedTurn
from thegame.engine.rules import END_TURN, Step, Turn
from thegame.engine.view import View
from thegame.language import Translator
from thegame.language.names import seat_names
from thegame.search.estimates import Progress
from thegame.table import PARTNER, Table
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Button, Cards, Choice, Grid, Heading
from thegame.ui.browser import Event
from thegame.ui.jobs import JobQuestion
from thegame.ui.turn import chosen_card, chosen_play, chosen_request, fire_question, result_words, turn_prompt

LISTED_TURNS: Final = 5
STAND_IN: Final = "planner"
PATIENCE_SECONDS: Final = 4
"""How long a table waits for the expert to be compiled before the stand-in plays for it."""


class Speed(StrEnum):
    WAITING = "waiting"
    """The bots begin only when they are told to."""
    SLOW = "slow"
    NORMAL = "normal"
    FAST = "fast"


CARD_SECONDS: Final = {Speed.WAITING: 0.9, Speed.SLOW: 1.8, Speed.NORMAL: 0.9, Speed.FAST: 0.15}


@dataclass(frozen=True)
class BotPlan(JobQuestion):
    """What will this bot play?"""

    bot: str
    view: View

    @property
    def needs_search(self) -> bool:
        return self.bot == PARTNER

    def work(self, progress: Progress | None = None) -> Turn:
        return load_bot(self.bot).plan(self.view)


@dataclass(frozen=True)
class Seat:
    """A page gives its events to `update`, asks `bot_question`, gives the answer to `with_plan`, and shows `scene`."""

    table: Table
    number: int = 1
    """The seat whose hand is on the screen."""
    covered: bool = False
    selected: int | None = None
    sheet: str = ""
    tracker: bool = True
    speed: Speed = Speed.NORMAL
    paused: bool = False
    standing_in: bool = False
    """Whether a quicker bot plays for the expert, which is still being compiled."""
    search_ready: bool = field(default=True, kw_only=True)

    may_pause: ClassVar[bool] = True

    @cached_property
    def view(self) -> View:
        return self.table.view(self.number)

    @property
    def revision(self) -> int:
        return self.table.revision

    @property
    def own_seats(self) -> tuple[int, ...]:
        """The seats that are played at this screen."""
        return self.table.people

    def names(self, say: Translator) -> list[str]:
        return seat_names(say, self.table.record)

    @property
    def own_last_turn(self) -> RecordedTurn | None:
        return self.table.last_turn_of(self.number)

    @property
    def seated(self) -> bool:
        """Whether a person is looking at their hand in a game under way."""
        return self.number in self.own_seats and not (self.covered or self.table.choosing or self.table.over)

    @property
    def my_turn(self) -> bool:
        return self.seated and self.table.game.mover == self.number

    @property
    def playable(self) -> bool:
        return self.my_turn

    @property
    def may_ask(self) -> bool:
        return self.seated and not self.my_turn and self.view.rules.requests and bool(self.view.hand)

    @property
    def may_undo(self) -> bool:
        return self.my_turn and bool(self.table.laid)

    def update(self, event: Event) -> Self:
        """The same seat if the event is none of its business. A refused card raises a `GameError`."""
        match event:
            case Event("pause", value) if self.may_pause:
                return replace(self, paused=value != "off")
            case Event("speed", value) if value in tuple(Speed):
                return replace(self, speed=Speed(value))
            case Event("tracker"):
                return replace(self, tracker=not self.tracker)
            case Event("close"):
                return replace(self, sheet="")
            case _ if event.revision != self.revision:
                # The rest mean something else in another turn, so a late one is dropped.
                return self
            case Event("tick") if self.tick is not None:
                return self._after_tick()
            case Event("ask") if self.may_ask and (request := chosen_request(self.view, event)):
                return replace(self, table=self.table.after(request))
            case _ if not self.playable:
                return self
            case Event("select"):
                return replace(self, selected=chosen_card(self.view, event))
            case Event("play") if play := chosen_play(self.view, event):
                return self.after(play)
            case Event("undo") if self.table.laid:
                return self.moved_to(self.table.undone(self.number))
            case Event("end-turn") if self.view.due and not self.view.owed:
                return replace(self, sheet="fire")
            case Event("end-turn"):
                return self.after(END_TURN)
            case Event("burn") if self.sheet == "fire":
                return replace(self, sheet="").after(END_TURN)
        return self

    def after(self, step: Step) -> Self:
        """After the person's card, or the end of their turn."""
        moved = self.moved_to(self.table.after(step))
        return replace(moved, paused=step is END_TURN and self.speed is Speed.WAITING)

    def moved_to(self, table: Table) -> Self:
        """At another moment of the game, with nothing half done."""
        return replace(self, table=table, selected=None, paused=False)

    # The bots

    @cached_property
    def bot_question(self) -> BotPlan | None:
        bot = self.table.moving_bot
        if bot is None or self.table.plan is not None:
            return None
        return BotPlan(STAND_IN if self.standing_in else bot, self.table.game.view())

    def with_plan(self, answer: object) -> Self:
        """With the answer to `bot_question`. If the bot has failed, the stand-in is asked."""
        if isinstance(answer, tuple):
            return replace(self, table=replace(self.table, plan=answer))
        return replace(self, standing_in=True)

    @property
    def bots_wait(self) -> bool:
        return self.paused or bool(self.sheet)

    @property
    def waits_for_expert(self) -> bool:
        return self.bot_question is not None and self.bot_question.needs_search and not self.search_ready

    @property
    def tick(self) -> float | None:
        """The seconds before the moving bot's next step, if one is due."""
        table = self.table
        if not table.moving_bot or self.bots_wait:
            return None
        if table.plan is None:
            return PATIENCE_SECONDS if self.waits_for_expert else None
        card = CARD_SECONDS[self.speed]
        if table.laid:
            return card if table.plan else card * 2 / 3
        # A person who has just drawn needs time to look at the new cards, and to ask.
        last = next((turn.seat for turn in reversed(table.turns) if turn.end), None)
        may_ask = table.game.rules.requests and table.people
        return card * 2.5 if may_ask and last not in table.record.bots else card

    def speed_choice(self, say: Translator) -> Choice:
        names = zip(Speed, [say("wait for me"), say("slow"), say("normal"), say("fast")], strict=True)
        offered = [(speed, name) for speed, name in names if self.may_pause or speed is not Speed.WAITING]
        return Choice(say("Bots"), "speed", offered, self.speed, compact=True)

    def _after_tick(self) -> Self:
        if self.table.plan is None:
            return replace(self, standing_in=True)
        still = bool(self.table.plan) or not self.search_ready
        return replace(self, table=self.table.after_bot(), standing_in=self.standing_in and still)

    # The screen. Until the game is over, it shows only this seat's view and the public steps.

    def scene(self, say: Translator) -> Scene:
        """The table with its message and buttons. Its panel lists the last turns."""
        table, names = self.table, self.names(say)
        ended = (turn for turn in reversed(table.turns) if turn.end)
        since_own_turn = list(takewhile(lambda turn: turn.seat != self.number, ended))
        scene = Scene(
            self.view,
            covered=self.covered,
            tracker=self.tracker,
            laid=table.laid,
            last=tuple(play for turn in reversed(since_own_turn) for play in turn.plays),
            names=names,
            badge=say("Practice") if table.record.practice else "",
            charted=True,
            over=table.over,
            revision=self.revision,
        )
        if outcome := table.game.outcome:
            return replace(
                scene,
                open_hands=dict(zip(table.game.rules.seats, table.game.hands, strict=True)),
                message=result_words(say, outcome, names, self.own_seats),
                tone="good" if outcome.won else "warn",
            )
        own, due, tick = self.own_last_turn, self.my_turn and self.view.due, self.tick
        return replace(
            scene,
            playable=self.playable,
            waiting=self.seated,
            may_ask=self.may_ask,
            may_undo_draw=self.may_undo,
            selected=self.selected,
            fresh=set(self.view.hand).difference(own.before.hand) if own else (),
            message=self._message(say, names[table.game.mover - 1]),
            tone="warn" if due else "plain",
            actions=[self._pause_button(say)] if table.moving_bot and self.may_pause else [],
            panel=_last_turns(say, table, names),
            sheet=list(fire_question(say, self.view)) if due and self.sheet == "fire" else [],
            tick=None if tick is None else round(1000 * tick),
        )

    def _message(self, say: Translator, mover: str) -> str:
        if self.my_turn and self.own_last_turn is None and not (self.view.played or self.view.due):
            return say("Choose a card, then a pile: A and B go up, C and D go down.")
        if self.my_turn:
            return turn_prompt(say, self.view)
        if self.waits_for_expert:
            return say("The expert bot is starting up…")
        if self.standing_in and self.table.moving_bot:
            return say("The expert bot is not ready, so the planner bot plays this turn for it.")
        if self.paused and self.table.moving_bot:
            return say("The bots wait for you.")
        if self.may_ask:
            return say("{name} is to move. You may make a request at any pile.", name=mover)
        return say("{name} is to move.", name=mover)

    def _pause_button(self, say: Translator) -> Button:
        if self.paused:
            return Button(say("Let them play"), "pause", "off", primary=True, key="P")
        return Button(say("Pause"), "pause", "on", key="P")


def _last_turns(say: Translator, table: Table, names: list[str]) -> list[Block]:
    turns = [turn for turn in table.turns if turn.plays][-LISTED_TURNS:]
    rows: list[list[str | Block]] = [[names[turn.seat - 1], Cards(turn.plays)] for turn in reversed(turns)]
    return [Heading(say("Last turns")), Grid((), rows)] if rows else []
