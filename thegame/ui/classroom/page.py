"""The teacher's page. It runs one activity, and adds the room, the menu and the results."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Final

from thegame.store.rooms import HOURS, MOST_PUPILS, Room, Rooms
from thegame.store.tables import server_tables
from thegame.store.tables.seating import Seating
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Box, Button, Command, Heading, Link, Paragraph, Row, Share
from thegame.ui.browser import Address, Event
from thegame.ui.classroom.activity import Activity, BuildUp, TeacherState
from thegame.ui.classroom.blocks import PULSE_MS, ClassBoard, Presence, StyledText
from thegame.ui.classroom.first_release import move_entries
from thegame.ui.classroom.folder import DemoFolder
from thegame.ui.classroom.pupil import code_form
from thegame.ui.classroom.tasks import results_csv
from thegame.ui.jobs import JobQuestion
from thegame.ui.loop import Download, Go, Message, OutsideChange, Page, State

_SAME_CLASS: Final = "same-class"
"""The address of a page in use has this parameter, so that a reload does not ask who the class is."""
_BREAK_SECONDS: Final = 20 * 60
_LONGEST_TEXT: Final = 100_000


@dataclass(frozen=True)
class TeacherPage(Page[TeacherState]):
    """Pupils follow one of the teacher's tabs, and another takes over only when it is told to."""

    rooms: Rooms
    demos: DemoFolder
    kind: Callable[..., Activity[Any]]

    board = ClassBoard

    @cached_property
    def room(self) -> Room:
        return self.rooms.of(self.visit.browser, local=self.visit.local)

    def activity(self, state: TeacherState) -> Activity[Any]:
        return self.kind(self.visit, self.room, self.demos, state)

    def arrive(self, blank: State) -> TeacherState:
        return self.begun(TeacherState(line_up=self.demos.line_up(self.visit.params)))

    def begun(self, state: TeacherState) -> TeacherState:
        """The state of a page that has just opened. Without an open room, nothing else tells us of a new class."""
        room = self.room
        inherits = bool(room.place(self.activity(state).name)) and room.has_work and not room.code
        is_reload = _SAME_CLASS in self.visit.params and room.idle_seconds < _BREAK_SECONDS
        state = self.activity(replace(state, unsure=inherits and not is_reload)).arrive()
        deals = self.activity(state).deals
        return replace(state, build_up=BuildUp(deals, deals))

    def address(self, state: TeacherState) -> Address:
        activity = self.activity(state)
        in_use = None if state.unsure or activity.name == "home" else 1
        # With any parameter, such as the language, the browser keeps unsent events through a reload.
        params = {**activity.address, **activity.lined_up, "lang": self.visit.language, _SAME_CLASS: in_use}
        return {name: None if value is None else str(value) for name, value in params.items()}

    def opened(self, feed: Callable[[OutsideChange], object], has_left: Callable[[], bool]) -> None:
        self.room.teachers.add(lambda: feed(OutsideChange(None)), has_left)

    def informed(self, state: TeacherState, news: object) -> TeacherState:
        return replace(state, build_up=state.build_up.towards(self.activity(state).deals))

    def questions(self, state: TeacherState) -> Sequence[JobQuestion]:
        return self.activity(state).jobs

    def answered(self, state: TeacherState, answer: object) -> TeacherState:
        # An answer may bring a task. It comes by itself, also in a tab that has only been opened.
        return self._lead(state) if self.room.place("leader").get("tab") == state.tab else state

    def next_state(self, state: TeacherState, message: Message) -> TeacherState:
        after = super().next_state(state, message)
        # The browser names its tab unasked, which is no reason to take a message off the page.
        unasked = isinstance(message, Event) and message.action == "tab"
        return replace(after, error=state.error) if unasked else after

    def update(self, state: TeacherState, event: Event) -> TeacherState:
        room = self.room
        match event.action:
            case "code" | "pasted":
                return replace(state, typed=event.value[:_LONGEST_TEXT])
            case _ if self._is_shut:
                return state
            case "tick":
                return replace(state, build_up=state.build_up.on()) if state.build_up.is_dealing else state
            case "close":
                return replace(state, sheet="")
            case "network":
                return replace(state, network=state.network + 1)
            case "menu" | "closing" | "erasing":
                return replace(state, sheet=event.action)
            case "tab":
                state = replace(state, tab=event.value[:40])
                return self._lead(state) if room.place("leader").get("tab", state.tab) == state.tab else state
            case "lead":
                return self._lead(state)
            case "room" if room.code or room.has_work:
                return replace(state, sheet="room" if room.code else "opening")
            case "room" | "open-clean" | "open-as-is":
                if event.action == "open-clean" and not room.code:
                    self._erase()
                room.open()
                return self._lead(replace(state, sheet="room", unsure=False))
            case "close-room":
                self._erase()
                state = replace(state, sheet="", unsure=False)
            case "same-class":
                state = replace(state, unsure=False)
            case "old-entries":
                move_entries(room, event.value)
            case _ if not state.unsure:
                with room.lock:
                    state = self.activity(replace(state, sheet="")).update(event)
        return self.lead(self.informed(state, None))

    def download_or_link(self, state: TeacherState, event: Event) -> Download | Go | None:
        if event.action == "results":
            tables = [table.state.scores for table in Seating(self.room, server_tables()).tables]
            return Download("class-results.csv", results_csv(self.visit, self.room, self.demos, tables))
        if event.action == "join":
            return Go(self.visit.link("classroom", room=state.typed[:40]))
        return self.activity(state).leave(event)

    def lead(self, state: TeacherState) -> TeacherState:
        """After a step on this page: bring the pupils along, unless they follow another activity."""
        return state if self._leads_elsewhere(state) else self._lead(state)

    def _lead(self, state: TeacherState) -> TeacherState:
        activity = self.activity(state)
        if self.room.code and (asked := activity.asked):
            self.room.move("leader", {"tab": state.tab, "activity": activity.name})
            self.room.ask(*asked)
        return state

    def _leads_elsewhere(self, state: TeacherState) -> bool:
        leader = self.room.place("leader")
        is_ours = leader.get("tab", state.tab) == state.tab or leader["activity"] == self.activity(state).name
        return bool(self.room.code) and not is_ours

    def _erase(self) -> None:
        Seating(self.room, server_tables()).clear()
        self.room.erase()

    @property
    def _is_shut(self) -> bool:
        """A demo on a pupil's own device would be an answer key."""
        return not (self.visit.may_see_keys or self.room.code) and self.rooms.has_local_class

    # What the screen shows

    def scene(self, state: TeacherState) -> Scene:
        say, room, activity = self.visit.say, self.room, self.activity(state)
        if self._is_shut:
            words = Paragraph(say("A class is under way, so this page opens only on the teacher's computer."))
            return Scene(None, panel=[Box(code_form(say, state.typed, words), "pupil")])
        scene = self._which_class() if state.unsure else activity.scene()
        title, *rest = scene.panel
        label = say("Open a room")
        if room.code:
            label = f"{_spaced(room.code)} · {say.plural('{n} pupil', '{n} pupils', len(room.pupils.names))}"
        opener = [] if activity.is_alone else [Box([Button(label, "room")], "open" if room.code else "shut")]
        tools = Box([*opener, Button(say("Menu"), "menu")], "tools")
        panel = [Presence(activity.name, activity.step), Box([title, tools], "teacher"), *rest]
        if state.tab and self._leads_elsewhere(state) and activity.asked:
            bring = Button(say("Bring them here"), "lead")
            panel.append(Box([Paragraph(say("Pupils' devices follow another of your tabs.")), bring], "elsewhere"))
        if room.trouble:
            scene = replace(scene, notice=[Paragraph(say.error(room.trouble), "warn")])
        pulse = scene.pulse or (PULSE_MS if room.code else None)
        sheet, tick = self._sheet(activity), state.build_up.tick
        scene = replace(scene, panel=panel, sheet=sheet, tick=tick, pulse=pulse)
        return replace(scene, layout="large") if self.visit.projector else scene

    def _which_class(self) -> Scene:
        say = self.visit.say
        words = StyledText("question", say("A class has been here before. Is this the same class?"))
        answers = Row(self._same_or_new("same-class", "closing"))
        return Scene(None, panel=[Box((), "steps"), Box([words, answers], "slide", live=True)])

    def _same_or_new(self, same: str, new: str) -> list[Block]:
        say = self.visit.say
        return [Button(say("The same class"), same), Button(say("A new class"), new, primary=True)]

    def _sheet(self, activity: Activity[Any]) -> Sequence[Block]:
        say, room = self.visit.say, self.room
        results = Button(say("Download results (CSV)"), "results")
        match activity.state.sheet:
            case "menu":
                own = [Button(say(activity.starting_over[0]), "erasing")] if activity.starting_over else []
                ending = Button(say("Close the room") if room.code else say("Start a new class"), "closing")
                entries = [*self._ways_out(activity), *activity.menu, results, *own, ending]
                return [Heading(say("Menu")), Box(entries, "menu")]
            case "erasing" if activity.starting_over:
                label, warning = map(say, activity.starting_over)
                go_on = Button(label, "start-over", primary=True)
                return [Heading(say("Are you sure?")), Paragraph(warning), Row([results, go_on])]
            case "closing":
                title = say("Close the room?") if room.code else say("Start a new class?")
                warning = say("All of this class's answers will be erased. Download them first if you need them.")
                go_on = Button(say("Close the room") if room.code else say("Erase them"), "close-room", primary=True)
                return [Heading(title), Paragraph(warning), Row([results, go_on])]
            case "opening":
                warning = say("This browser still holds entries or revealed answers. A new class erases them.")
                answers = self._same_or_new("open-as-is", "open-clean")
                return [Heading(say("Who is the room for?")), Paragraph(warning), Row([results, *answers])]
            case "room" if room.code:
                return self._invitation(activity.state.network, [results, Button(say("Close the room"), "closing")])
        return ()

    def _ways_out(self, activity: Activity[Any]) -> list[Link]:
        say, visit = self.visit.say, self.visit
        here = {**activity.lined_up, **activity.address, _SAME_CLASS: 1, "projector": None if visit.projector else 1}
        label = say("Leave projector mode") if visit.projector else say("Projector mode")
        other = Link(label, visit.link("classroom", **here))
        return [other] if activity.name == "home" or activity.is_alone else [other, activity.link(say("All demos"))]

    def _invitation(self, network: int, buttons: list[Block]) -> list[Block]:
        say, room = self.visit.say, self.room
        code, addresses = StyledText("code", _spaced(room.code)), self.visit.outside(f"?room={room.code}")
        if not addresses:
            how = say(
                "Other devices cannot reach this server yet. In its terminal, press Ctrl+C and run this command. "
                "This page comes back by itself, with the same room and all that the class has done."
            )
            command = Command(self.visit.network_command())
            named = Row([Paragraph(say("Room code")), code])
            return [Heading(say("Let the class in")), Paragraph(how), command, named, Row(buttons)]
        address = addresses[network % len(addresses)]
        limits = say(
            "No names and no accounts. Up to {pupils} pupils. The code stops working {hours} hours after its last use.",
            pupils=MOST_PUPILS,
            hours=HOURS,
        )
        details = [
            code,
            Paragraph(say("Scan the code, or type this address:")),
            StyledText("address", address.removeprefix("http://")),
            Paragraph(say.plural("{n} pupil has joined", "{n} pupils have joined", len(room.pupils.names))),
            Paragraph(limits, "quiet"),
        ]
        welcome = [Share.of(say, f"{address}&lang={say.language}", scannable=True), Box(details, "details", live=True)]
        another = [Button(say("Try another network"), "network")] if len(addresses) > 1 else []
        return [Heading(say("Join the room")), Box(welcome, "welcome"), Row([*another, *buttons])]


def _spaced(code: str) -> str:
    return f"{code[:3]}\u00a0{code[3:]}"
