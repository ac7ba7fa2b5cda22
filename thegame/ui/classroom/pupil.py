"""A pupil's device. It shows what the teacher has asked, and can do nothing but answer."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from zlib import crc32

from thegame.engine.errors import GameError
from thegame.language import Translator
from thegame.store.rooms import TOO_LATE, Kind, Room, Rooms, Task
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Box, Button, Field, Heading, Paragraph
from thegame.ui.browser import Address, Event
from thegame.ui.classroom.blocks import PULSE_MS, ClassBoard
from thegame.ui.classroom.folder import DemoFolder
from thegame.ui.classroom.tasks import TASKS, PupilTask
from thegame.ui.loop import Go, OutsideChange, Page, State


@dataclass(frozen=True)
class Joined:
    """The room that the address named, the `code` that it had then, and the pupil's number there."""

    room: Room
    code: str
    number: int


@dataclass(frozen=True, kw_only=True)
class PupilState(State):
    joined: Joined | None = None
    typed: str = ""
    seen: int = 0
    """The revision that `typed` and an error belong to."""

    @property
    def room(self) -> Room | None:
        """None again once the teacher has closed it."""
        return self.joined.room if self.joined and self.joined.room.code == self.joined.code else None

    @property
    def number(self) -> int:
        return self.joined.number if self.joined else 0

    @property
    def revision(self) -> int:
        """Names the task, and in a game the turn, alike before and after a restart of the server."""
        room = self.room
        task = room.task if room else None
        game = room.answers(task).get(self.number) if room and task and task.kind is Kind.DEAL else None
        return crc32(f"{task}{game.detail.partition(';')[0] if game else ''}".encode())


@dataclass(frozen=True)
class Pupil(Page[PupilState]):
    """The room knows a pupil by their browser, so a reload or a second tab is the same pupil."""

    rooms: Rooms
    demos: DemoFolder

    board = ClassBoard

    def arrive(self, blank: State) -> PupilState:
        return PupilState()

    def address(self, state: PupilState) -> Address:
        # Any parameter will do: it makes the browser keep unsent events through a reload.
        return {"lang": self.visit.language}

    def opened(self, feed: Callable[[OutsideChange], object], has_left: Callable[[], bool]) -> None:
        if not (code := self.visit.params.get("room")):
            return
        try:
            room = self.rooms.find(code, self.visit.browser)
            joined = Joined(room, room.code, room.join(self.visit.browser, lambda: feed(OutsideChange(None)), has_left))
            feed(OutsideChange(joined))
        except GameError as error:
            feed(OutsideChange(error))

    def informed(self, state: PupilState, news: object) -> PupilState:
        if isinstance(news, GameError):
            return replace(state, error=news)
        if isinstance(news, Joined):
            state = replace(state, joined=news)
        return state if state.seen == state.revision else replace(state, typed="", seen=state.revision, error=None)

    def download_or_link(self, state: PupilState, event: Event) -> Go | None:
        return Go(self.visit.link("classroom", room=state.typed[:40])) if event.action == "join" else None

    def update(self, state: PupilState, event: Event) -> PupilState:
        if event.action in ("guess", "code"):
            return replace(state, typed=event.value)
        if (room := state.room) is None or event.action not in ("send", "deal", "choose", "play", "undo", "end-turn"):
            return state
        if (task := room.task) and event.revision == state.revision:
            if answer := self._asked(state, room, task).answer(event):
                room.answer(state.number, task, answer)
        elif event.action in ("send", "deal", "choose"):
            raise GameError(TOO_LATE)
        return state

    def scene(self, state: PupilState) -> Scene:
        say, room = self.visit.say, state.room
        if room is None:
            closed = [Paragraph(say("This room has closed."), "bad")] if state.joined else []
            scene = Scene(None, panel=code_form(say, state.typed, *closed))
        elif (task := room.task) is None:
            waiting = say("You are pupil {number}. The teacher's question will appear here.", number=state.number)
            scene = Scene(None, panel=[Heading(say("Room {code}", code=room.code)), Paragraph(waiting)])
        else:
            try:
                scene = self._asked(state, room, task).scene()
            except GameError as error:
                scene = Scene(None, panel=[Paragraph(say.error(error), "bad")])
        panel, pulse = [Box(scene.panel, "pupil", live=True)], PULSE_MS if room else None
        return replace(scene, title=say("Classroom"), panel=panel, revision=state.revision, pulse=pulse)

    def _asked(self, state: PupilState, room: Room, task: Task) -> PupilTask:
        return TASKS[task.kind](self.visit, room, self.demos, task, state.number, state.typed, state.error is not None)


def code_form(say: Translator, typed: str, *reasons: Block) -> list[Block]:
    """It sends `code` and `join`."""
    field = Field(say("Room code"), "code", typed, enter="join", digits=True)
    return [Heading(say("Join the room")), *reasons, field, Button(say("Join"), "join", primary=True)]
