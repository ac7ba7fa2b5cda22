"""A pupil's device. It shows what the teacher has asked, and can do nothing but answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from zlib import crc32

from thegame.coach import Grade
from thegame.engine.errors import GameError, phrase
from thegame.engine.rules import Turn
from thegame.engine.view import View
from thegame.language.coaching import grade_name
from thegame.store.rooms import Answer, Kind, Phase, Room, RoomError, Task
from thegame.store.tables import server_tables
from thegame.store.tables.seating import Seating
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Box, Button, Field, Figure, Heading, Link, Paragraph
from thegame.ui.browser import Event
from thegame.ui.classroom.blocks import Hand, Presence, options, spread
from thegame.ui.classroom.content.demo import PERCENT, Demo, settings_of
from thegame.ui.classroom.content.odds import DrawQuestion
from thegame.ui.classroom.content.table import game_answer, game_of, vote_of
from thegame.ui.classroom.content.typed import read_count, read_guess
from thegame.ui.classroom.page import ClassPage
from thegame.ui.loop import Go, OutsideChange, State
from thegame.ui.turn import Attempt


@dataclass(frozen=True, kw_only=True)
class PupilState(State):
    typed: str = ""
    seen: int = 0
    """The revision that `typed` and an error belong to."""


@dataclass
class Seat:
    """Taken when the page starts to listen. Without a room, `refusal` says why."""

    room: Room | None = None
    code: str = ""
    number: int = 0
    refusal: GameError | None = None


@dataclass(frozen=True)
class Pupil(ClassPage[PupilState]):
    """The room knows a pupil by their browser, so a reload or a second tab is the same pupil."""

    seat: Seat = field(default_factory=Seat)

    def arrive(self, blank: State) -> PupilState:
        return PupilState()

    def opened(self, feed: Callable[[OutsideChange], object], has_left: Callable[[], bool]) -> None:
        try:
            room = self.rooms.find(self.visit.params.get("room", ""), self.visit.browser)
            self.seat.code = room.code
            self.seat.number = room.join(self.visit.browser, lambda: feed(OutsideChange(None)), has_left)
            self.seat.room = room
        except GameError as error:
            self.seat.refusal = error
        feed(OutsideChange(None))

    def informed(self, state: PupilState, news: object) -> PupilState:
        return state if state.seen == self._revision else replace(state, typed="", seen=self._revision, error=None)

    def download_or_link(self, state: PupilState, event: Event) -> Go | None:
        return Go(self.visit.link("classroom", room=state.typed[:40])) if event.action == "join" else None

    def update(self, state: PupilState, event: Event) -> PupilState:
        if event.action in ("guess", "code"):
            return replace(state, typed=event.value)
        room = self._room
        if room is None or event.action not in ("send", "deal", "choose", "play", "undo", "end-turn"):
            return state
        task = room.task
        if task is None or event.revision != self._revision:
            if event.action in ("send", "deal", "choose"):
                raise RoomError(phrase("The teacher has moved on, so this answer was not counted."))
            return state
        if answer := self._answer(state, event, task, room.answers(task).get(self.seat.number)):
            room.answer(self.seat.number, task, answer)
        return state

    def scene(self, state: PupilState) -> Scene:
        say, room = self.visit.say, self._room
        if room is None:
            closed = RoomError(phrase("This room has closed.")) if self.seat.room else self.seat.refusal
            closed = closed if self.visit.params.get("room") else None
            panel: list[Block] = [
                Heading(say("Join the room")),
                *([Paragraph(say.error(closed), "bad")] if closed else []),
            ]
            field_ = Field(say("Room code"), "code", state.typed, enter="join", digits=True)
            scene = Scene(None, panel=[*panel, field_, Button(say("Join"), "join", primary=True)])
        elif (task := room.task) is None:
            waiting = say("You are pupil {number}. The teacher's question will appear here.", number=self.seat.number)
            scene = Scene(None, panel=[Heading(say("Room {code}", code=room.code)), Paragraph(waiting)])
        else:
            try:
                scene = self._task(state, room, task)
            except GameError as error:
                scene = Scene(None, panel=[Paragraph(say.error(error), "bad")])
        panel = [Presence(room is not None), Box(scene.panel, "pupil", live=True)]
        return replace(scene, title=say("Classroom"), panel=panel, revision=self._revision)

    @property
    def _room(self) -> Room | None:
        room = self.seat.room
        return room if room and room.code == self.seat.code else None

    @property
    def _revision(self) -> int:
        """Names the task, and in a game the turn, alike before and after a restart of the server."""
        task = self._room.task if self._room else None
        game = (
            self._room.answers(task).get(self.seat.number) if self._room and task and task.kind is Kind.DEAL else None
        )
        return crc32(f"{task}{game.detail.partition(';')[0] if game else ''}".encode())

    def _demo(self, task: Task) -> Demo:
        return self.demos.read(task.demo, settings_of(task))

    def _offered(self, task: Task) -> tuple[View, Sequence[Turn]]:
        decision = self._demo(task).decision if task.demo else None
        return (decision.view, decision.plays) if decision else vote_of(task)

    def _answer(self, state: PupilState, event: Event, task: Task, before: Answer | None) -> Answer | None:
        match task.kind, event.action:
            case Kind.GUESS | Kind.ODDS, "send":
                scale = self._demo(task).question_of(task).scale if task.demo else PERCENT
                return Answer(read_guess(state.typed or event.value, scale))
            case Kind.HAND, "deal" if before is None:
                # One deal each: dealing until one likes the hand would bias the class.
                trial = self._demo(task).trial
                cards = trial.fresh_cards()
                return Answer(trial.group_of(cards), " ".join(map(str, cards)))
            case Kind.DECIDE | Kind.TURN, "choose":
                return Answer(read_count(event.value, range(len(self._offered(task)[1]))))
            case Kind.DEAL, _:
                game, laid = game_of(task, before)
                attempt = Attempt(game.view(), laid).update(event)
                if attempt.error:
                    raise attempt.error
                if game.outcome is None:
                    return (
                        game_answer(game.play_turn(attempt.turn))
                        if attempt.finished
                        else game_answer(game, attempt.turn)
                    )
        return None

    def _task(self, state: PupilState, room: Room, task: Task) -> Scene:
        answer = room.answers(task).get(self.seat.number)
        if task.kind is Kind.TABLES:
            return Scene(None, panel=self._team(room))
        if task.kind in (Kind.GUESS, Kind.ODDS):
            return Scene(None, panel=self._guess(state, room, task, answer))
        if task.kind is Kind.HAND:
            return Scene(None, panel=self._hand(self._demo(task), answer))
        return self._game(task, answer) if task.kind is Kind.DEAL else self._vote(room, task, answer)

    def _team(self, room: Room) -> list[Block]:
        say, seating = self.visit.say, Seating(room, server_tables())
        if (table := seating.table_of(self.seat.number, self.visit.browser)) is None:
            return [
                Heading(say("Teams at tables")),
                Paragraph(say("The teacher is about to seat you. Keep this page open.")),
            ]
        number = say("Table {number}", number=seating.tables.index(table) + 1)
        how = say("Every table has the same deal. Show your hand to nobody, and name no numbers.")
        go = Link(say("Sit down"), self.visit.link("play", table=table.name), primary=True)
        return [Heading(number), Paragraph(how), go]

    def _guess(self, state: PupilState, room: Room, task: Task, answer: Answer | None) -> list[Block]:
        say, demo, phase = self.visit.say, self._demo(task) if task.demo else None, room.phase_of(task)
        question = demo.question_of(task) if demo else DrawQuestion.of(task).for_pupils(say, room)
        cards: list[Block] = [Hand.of(question.cards, question.lit)] if question.cards else []
        cards += [spread(question.table)] if question.table else []
        blocks: list[Block] = [
            Heading(demo.cover.title if demo else say("Live odds")),
            *cards,
            Paragraph(question.whole),
        ]
        if phase is Phase.OPEN:
            label = say("Your guess, in percent") if question.scale.unit else say("Your guess")
            blocks.append(
                Field(label, "guess", state.typed, enter="send", invalid=state.error is not None, digits=True)
            )
            blocks.append(Button(say("Send"), "send", primary=True))
        if answer:
            blocks.append(Figure(question.scale.write(say, answer.value), say("is your guess")))
        if phase is Phase.REVEALED:
            blocks.append(Figure(question.scale.write(say, question.answer), say("is the answer")))
            if demo and question.outcome:
                rounds = map(demo.guessing, range(settings_of(task).get("round", 1)))
                mine = (room.answers(each).get(self.seat.number) if room.is_revealed(each) else None for each in rounds)
                blocks.append(Paragraph(question.outcome([(each.value,) if each else () for each in mine]), "good"))
        return blocks

    def _hand(self, demo: Demo, answer: Answer | None) -> list[Block]:
        say, title = self.visit.say, Heading(demo.cover.title)
        if answer is None:
            invitation = Paragraph(say("Everybody gets one deal of their own. Yours will appear on the projector."))
            return [title, invitation, Button(say("Deal my cards"), "deal", primary=True)]
        shown = demo.trial.shown(list(map(int, answer.detail.split())))
        return [title, Hand.of(shown.cards, shown.lit), Paragraph(shown.verdict, "good" if len(shown.lit) else "plain")]

    def _vote(self, room: Room, task: Task, answer: Answer | None) -> Scene:
        say, (view, turns), phase = self.visit.say, self._offered(task), room.phase_of(task)
        decision, mine = self._demo(task).decision if task.demo else None, answer and int(answer.value)
        is_over, grades = phase is Phase.REVEALED, list(map(Grade, room.solution(task) or ()))
        right = [decision.better] if decision else [index for index, grade in enumerate(grades) if grade.is_right]
        offers = options(
            say,
            turns,
            room.answers(task) if is_over else {},
            names=decision.names if decision else (),
            chosen=mine,
            right=right * is_over,
            verdicts=[grade_name(say, grade) for grade in grades],
            enabled=phase is Phase.OPEN,
        )
        if is_over:
            words = Paragraph(
                decision.why if decision else say("The vote is over. The coach likes the turns with a tick."), "good"
            )
        else:
            words = Paragraph(decision.question if decision else say("Which turn should we play?"))
        return Scene(view, hinted=() if mine is None else turns[mine], panel=[words, offers])

    def _game(self, task: Task, answer: Answer | None) -> Scene:
        say, (game, laid) = self.visit.say, game_of(task, answer)
        badge = say("Pupil {number}", number=self.seat.number)
        if game.outcome:
            over = say("Game over. Cards left: {cards}. Look at the projector!", cards=game.cards_left)
            return Scene(game.view(), message=over, badge=badge)
        message = say("The whole class has this deal. Tap a card, then a pile.")
        return Attempt(game.view(), laid).scene(say, message=message, badge=badge)
