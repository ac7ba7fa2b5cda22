"""A pupil's device. It shows what the teacher has asked, and can do nothing but answer."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final, assert_never

from thegame.classroom.rooms import Answer, Room
from thegame.classroom.tasks import ChooseTurn, DealHand, Decide, Guess, Phase, PlayDeal, Task
from thegame.engine.errors import GameError
from thegame.language.cards import turn_words
from thegame.ui.board import Attempt, Board, Event, Scene
from thegame.ui.board.blocks import Block, Button, Cards, Field, Figure, Heading, Text
from thegame.ui.classroom.desk import ROOMS
from thegame.ui.classroom.panel import framed
from thegame.ui.text import text
from thegame.ui.visit import Visit

_ARRIVAL_MS: Final = 700
_POLL_MS: Final = 2000


class Pupil:
    """The browser keeps a ticket for the room, so that a reload or a second tab is the same pupil."""

    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._room: Room | None = None
        self._task: Task | None = None
        self._attempt: Attempt | None = None
        self._ticket = self._error = ""
        self._polls = self._turns = 0
        try:
            self._room = ROOMS.find(visit.params.get("room", ""))
        except GameError as error:
            self._error = visit.say.error(error)
        self._store = f"thegame/classroom/pupil/{self._room.code if self._room else ''}"
        self.board = Board(self._on_event)  # type: ignore[arg-type]
        self.parts = [text(visit.say("Classroom"), "h1", "tg-unseen"), framed(visit, self.board)]
        self._draw()

    def _on_event(self, event: Event) -> None:
        if event.action == "code":
            self._visit.go(self._visit.link("classroom", room=event.value[:40]))
        if (room := self._room) is None:
            return
        if event.action not in ("tick", "send"):
            self._error = ""
        try:
            # A stored ticket comes before the first tick, which would otherwise ask for a new one.
            ticket = event.data[:100].decode(errors="replace") if event.action == "recall" else ""
            self._ticket = room.join(ticket or self._ticket)
            self.board.keep = {self._store: self._ticket}
            self._answer(room, event)
        except GameError as error:
            self._error = self._visit.say.error(error)
            self._room = room if self._ticket and room.is_open else None
        if room.task != self._task:
            self._task, self._attempt = room.task, None
            self._error = self._error if event.action != "tick" or self._room is None else ""
        self._draw()

    def _answer(self, room: Room, event: Event) -> None:
        """To the task on this page, which the teacher may have left by now."""
        match self._task, event.action:
            case Guess() as task, "guess":
                room.guess(self._ticket, task, event.value)
            case DealHand() as task, "deal":
                room.deal(self._ticket, task)
            case Decide() | ChooseTurn() as task, "vote":
                room.vote(self._ticket, task, event.value)
            case PlayDeal() as task, _ if self._attempt and event.revision == self._turns:
                self._attempt = attempt = self._attempt.update(event)
                if attempt.finished and attempt.turn and attempt.start == room.game_of(self._ticket, task).view():
                    self._attempt = None
                    room.play(self._ticket, task, attempt.turn)

    def _draw(self) -> None:
        say, room = self._visit.say, self._room
        if room is None:
            blocks = (Heading(say("Join the room")), Text(self._error, "bad"), Field(say("Room code"), "code"))
            self.board.show(say, Scene(None, panel=(*blocks, Button(say("Join"), "send", primary=True))))
            return
        scene = self._scene(room)
        if self._error:
            scene = replace(scene, panel=(*scene.panel, Text(self._error, "bad")), gist=self._error)
        # Only a changed scene winds the board's clock again.
        self._polls += 1
        self.board.show(
            say, replace(scene, tick=_POLL_MS + self._polls % 2 if self._ticket else _ARRIVAL_MS, revision=self._turns)
        )

    def _scene(self, room: Room) -> Scene:
        say, task = self._visit.say, self._task
        if task is None:
            waiting = say("You are in. The teacher's question will appear here.") if self._ticket else say("Joining…")
            return Scene(None, panel=(Heading(say("Room {code}", code=room.code)), Text(waiting)))
        answer = room.answer_of(self._ticket, task)
        phase = room.phase_of(task)
        match task:
            case Guess():
                return Scene(None, panel=self._guess(task, answer, phase))
            case DealHand():
                return Scene(None, panel=self._hand(task, answer))
            case Decide(demo):
                decision = demo.decision(say)
                verdict = [Text(f"✓ {decision.options[decision.right]}. {decision.why}", "good")]
                options = self._options(decision.options, answer, phase)
                return Scene(
                    None,
                    panel=(
                        Heading(say("Decide")),
                        Text(decision.question),
                        *options,
                        *verdict * (phase is Phase.REVEALED),
                    ),
                )
            case ChooseTurn(view, turns):
                options = self._options([turn_words(say, turn) for turn in turns], answer, phase)
                hinted = turns[int(answer.value)] if answer else ()
                return Scene(view, hinted=hinted, message=say("Which turn should we play?"), actions=options)
            case PlayDeal():
                return self._game(room, task)
        assert_never(task)

    def _guess(self, task: Guess, answer: Answer | None, phase: Phase) -> list[Block]:
        say, demo = self._visit.say, task.demo
        blocks: list[Block] = [Heading(say(demo.TITLE)), Text(f"{demo.assumption(say)} {demo.question(say)}".strip())]
        if phase is Phase.OPEN:
            label = say("Your guess, in percent") if demo.SCALE.unit else say("Your guess")
            blocks += [Field(label, "guess"), Button(say("Send"), "send", primary=True)]
        if answer:
            blocks.append(Figure(demo.SCALE.write(say, answer.value), say("is your guess")))
        if phase is Phase.REVEALED:
            blocks.append(Figure(demo.SCALE.write(say, float(demo.answer)), say("is the answer")))
        return blocks

    def _hand(self, task: DealHand, answer: Answer | None) -> list[Block]:
        say, demo = self._visit.say, task.demo
        if answer is None:
            invitation = Text(say("Everybody gets one deal of their own. Yours will appear on the projector."))
            return [Heading(say(demo.TITLE)), invitation, Button(say("Deal my cards"), "deal", primary=True)]
        shown = demo.show(say, answer.cards)
        return [Heading(say(demo.TITLE)), Cards(shown.cards), Text(shown.verdict, "good" if shown.lit else "plain")]

    def _options(self, labels: Sequence[str], answer: Answer | None, phase: Phase) -> list[Block]:
        mine, is_open = answer and answer.value, phase is Phase.OPEN
        return [
            Button("● " * (index == mine) + label, "vote", str(index), enabled=is_open, pressed=index == mine)
            for index, label in enumerate(labels)
        ]

    def _game(self, room: Room, task: PlayDeal) -> Scene:
        say, game = self._visit.say, room.game_of(self._ticket, task)
        view = game.view()
        if self._attempt is None or self._attempt.start != view:
            self._attempt = Attempt(view)
            self._turns += 1
        if game.outcome:
            return Scene(
                view, message=say("Game over. Cards left: {cards}. Look at the projector!", cards=game.cards_left)
            )
        return self._attempt.scene(say, message=say("The whole class has this deal. Tap a card, then a pile."))
