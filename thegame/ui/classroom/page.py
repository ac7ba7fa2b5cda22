"""What every classroom page has, and what all of a teacher's pages share: the room, the menu and the results."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Final, Self, TypeVar

from thegame.store.rooms import HOURS, MOST_PUPILS, Phase, Room, Rooms, Task, server_rooms
from thegame.store.tables import server_tables
from thegame.store.tables.seating import Seating
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Box, Button, Heading, Invitation, Link, Paragraph, Row
from thegame.ui.browser import Address, Event, whole_number
from thegame.ui.classroom.blocks import ClassBoard, Presence, StyledText
from thegame.ui.classroom.content.plan import LINE_UP
from thegame.ui.classroom.content.printouts import SHEETS
from thegame.ui.classroom.content.results import results_csv
from thegame.ui.classroom.content.typed import read_entries
from thegame.ui.classroom.folder import DemoFolder
from thegame.ui.loop import Download, Go, Message, OutsideChange, Page, State
from thegame.ui.visit import Visit

S = TypeVar("S", bound=State)


@dataclass(frozen=True)
class ClassPage(Page[S]):
    rooms: Rooms
    demos: DemoFolder

    board = ClassBoard

    @classmethod
    def at(cls, visit: Visit, *more: Any) -> Self:
        return cls(visit, server_rooms(), DemoFolder.of(visit), *more)

    @property
    def is_alone(self) -> bool:
        """Opened on its own, a notebook has no other pages to link to, and none for pupils."""
        return self.visit.bar is not None and not self.visit.bar.bar["tabs"]

    @property
    def line_up(self) -> list[int]:
        """The demos that the address lines up as a class."""
        named = (whole_number(word) for word in self.visit.params.get(LINE_UP, "")[:200].split(","))
        numbers = self.demos.numbers
        return [number for number in dict.fromkeys(named) if number is not None and number in numbers]

    def sheet_links(self, *, key: bool = True, current: str = "", **about: object) -> list[Link]:
        """The links to some printouts. Pupils' devices get none to the key."""
        say, link = self.visit.say, self.visit.link
        return [
            Link(say(name), link("classroom", print=sheet, **about), primary=sheet == current)
            for sheet, name in SHEETS.items()
            if sheet != "key" or (key and self.visit.may_see_keys)
        ]

    def address(self, state: S) -> Address:
        # Any parameter will do: it makes the browser keep unsent events through a reload.
        return {"lang": self.visit.language}


SAME_CLASS: Final = "same-class"
"""The address of a page in use has this parameter, so that a reload does not ask who the class is."""

_SHEETS: Final = ("menu", "closing", "erasing")
_BREAK_SECONDS: Final = 20 * 60


@dataclass(frozen=True, kw_only=True)
class TeacherState(State):
    sheet: str = ""
    network: int = 0
    tab: str = ""
    """Names the browser's tab, through reloads and links."""
    unsure: bool = False
    """Whether what the room holds may be another class's. Nothing of it is shown until the teacher has said."""


D = TypeVar("D", bound=TeacherState)


@dataclass(frozen=True)
class TeacherPage(ClassPage[D]):
    """A teacher's page. Pupils follow one of the teacher's tabs, and another takes over only when it is told to."""

    room: Room = field(init=False)

    activity: ClassVar[str]

    def __post_init__(self) -> None:
        object.__setattr__(self, "room", self.rooms.of(self.visit.browser, local=self.visit.local))

    @abstractmethod
    def acted(self, state: D, event: Event) -> D:
        """The state after one of the page's own buttons."""

    @abstractmethod
    def content(self, state: D) -> Scene:
        """The page without its sheets. The first block of its panel gets the room's and the menu's buttons."""

    def asked(self, state: D) -> tuple[Task | None, Phase] | None:
        """What pupils should see; None leaves them where they are."""
        return None

    def menu(self, state: D) -> list[Block]:
        say, visit = self.visit.say, self.visit
        other = say("Leave projector mode") if visit.projector else say("Projector mode")
        here = {LINE_UP: visit.params.get(LINE_UP), **self.whereabouts(state), SAME_CLASS: 1}
        home = [self.link(say("All demos"))] * (self.activity != "home" and not self.is_alone)
        return [Link(other, visit.link("classroom", **here, projector=None if visit.projector else 1)), *home]

    def whereabouts(self, state: D) -> dict[str, object]:
        """The parameters of a link to this page."""
        return {"table": self.activity}

    def starting_over(self, state: D) -> tuple[str, str] | None:
        """The menu's button that sends `start-over`, and what the question before it says would be lost."""
        return None

    def name(self, state: D) -> str:
        """What the room keeps this page's place under."""
        return self.activity

    def step(self, state: D) -> str:
        return ""

    def begun(self, state: D) -> D:
        """The state of a page that has just opened. Without an open room, nothing else tells us of a new class."""
        room, is_reload = self.room, SAME_CLASS in self.visit.params
        inherits = bool(room.place(self.name(state))) and room.has_work and not room.code
        return replace(state, unsure=inherits and not (is_reload and room.idle_seconds < _BREAK_SECONDS))

    def address(self, state: D) -> Address:
        return {**super().address(state), SAME_CLASS: None if state.unsure or self.activity == "home" else "1"}

    def opened(self, feed: Callable[[OutsideChange], object], has_left: Callable[[], bool]) -> None:
        self.room.teachers.add(lambda: feed(OutsideChange(None)), has_left)

    def next_state(self, state: D, message: Message) -> D:
        after = super().next_state(state, message)
        # The browser names its tab unasked, which is no reason to take a message off the page.
        unasked = isinstance(message, Event) and message.action == "tab"
        return replace(after, error=state.error) if unasked else after

    def update(self, state: D, event: Event) -> D:
        room = self.room
        if self.is_shut:
            return state
        match event.action:
            case "tick":
                return self.acted(state, event)
            case "close":
                return replace(state, sheet="")
            case "network":
                return replace(state, network=state.network + 1)
            case sheet if sheet in _SHEETS:
                return replace(state, sheet=sheet)
            case "tab":
                state = replace(state, tab=event.value[:40])
                leads = room.place("leader").get("tab", state.tab) == state.tab
                return self._lead(state) if leads else state
            case "lead":
                return self._lead(state)
            case "room" if room.code:
                return replace(state, sheet="room")
            case "room" if room.has_work:
                return replace(state, sheet="opening")
            case "room" | "open-clean" | "open-as-is" as action:
                if action == "open-clean" and not room.code:
                    self._erase()
                room.open()
                return self._lead(replace(state, sheet="room", unsure=False))
            case "close-room":
                self._erase()
                state = replace(state, sheet="", unsure=False)
            case "same-class":
                state = replace(state, unsure=False)
            case "old-entries":
                for task, values in read_entries(event.value).items():
                    if not room.typed(task):
                        room.type_in(task, values)
            case _ if not state.unsure:
                state = self.acted(replace(state, sheet=""), event)
        return self.lead(self.informed(state, None))

    def lead(self, state: D) -> D:
        """After a step on this page: bring the pupils along, unless they follow another activity."""
        return state if self._leads_elsewhere(state) else self._lead(state)

    def download_or_link(self, state: D, event: Event) -> Download | Go | None:
        if event.action == "results":
            tables = [table.state.scores for table in Seating(self.room, server_tables()).tables]
            return Download("class-results.csv", results_csv(self.visit.say, self.room, self.demos.read, tables))
        return None

    def scene(self, state: D) -> Scene:
        say, room = self.visit.say, self.room
        if self.is_shut:
            words = Paragraph(say("A class is under way, so this page opens only on the teacher's computer."))
            join = Link(say("Join the room"), self.visit.link("classroom", room=""), primary=True)
            return Scene(None, panel=[Box([words, join], "pupil")])
        scene = self._which_class() if state.unsure else self.content(state)
        label = say("Open a room")
        if room.code:
            label = f"{_spaced(room.code)} · {say.plural('{n} pupil', '{n} pupils', len(room.pupils.names))}"
        tools: list[Block] = [Box([Button(label, "room")], "open" if room.code else "shut")] * (not self.is_alone)
        top = Box([scene.panel[0], Box([*tools, Button(say("Menu"), "menu")], "tools")], "teacher")
        notes: list[Block] = (
            [StyledText("trouble", say.error(room.trouble))] if room.trouble and not state.trouble else []
        )
        if state.tab and self._leads_elsewhere(state) and self.asked(state):
            bring = Button(say("Bring them here"), "lead")
            notes.append(Box([Paragraph(say("Pupils' devices follow another of your tabs.")), bring], "elsewhere"))
        presence = Presence(bool(room.code), self.name(state), self.step(state))
        panel = [presence, top, *scene.panel[1:], *notes]
        return replace(scene, panel=panel, sheet=self._sheet(state), large=self.visit.projector)

    def link(self, label: str, *, primary: bool = False, **page: Any) -> Link:
        """A link that stays in, or out of, projector mode."""
        projector = 1 if self.visit.projector and "print" not in page else None
        return Link(label, self.visit.link("classroom", **page, projector=projector), primary)

    def demo_link(self, label: str, demo: int) -> Link:
        """It stays in the line-up."""
        return self.link(label, primary=True, demo=demo, **{LINE_UP: self.visit.params.get(LINE_UP)})

    @property
    def is_shut(self) -> bool:
        """A demo on a pupil's own device would be an answer key."""
        return not (self.visit.may_see_keys or self.room.code) and self.rooms.has_local_class

    def _leads_elsewhere(self, state: D) -> bool:
        leader = self.room.place("leader")
        is_ours = leader.get("tab", state.tab) == state.tab or leader["activity"] == self.name(state)
        return bool(self.room.code) and not is_ours

    def _lead(self, state: D) -> D:
        if self.room.code and (asked := self.asked(state)):
            self.room.move("leader", {"tab": state.tab, "activity": self.name(state)})
            self.room.ask(*asked)
        return state

    def _erase(self) -> None:
        Seating(self.room, server_tables()).clear()
        self.room.erase()

    def _which_class(self) -> Scene:
        say = self.visit.say
        words = StyledText("question", say("A class has been here before. Is this the same class?"))
        answers = Row([Button(say("The same class"), "same-class"), Button(say("A new class"), "closing", "", True)])
        return Scene(None, panel=[Box((), "steps"), Box([words, answers], "slide", live=True)])

    def _sheet(self, state: D) -> Sequence[Block]:
        say, room, starting_over = self.visit.say, self.room, self.starting_over(state)
        results = Button(say("Download results (CSV)"), "results")
        match state.sheet:
            case "menu":
                own = [Button(starting_over[0], "erasing")] if starting_over else []
                ending = Button(say("Close the room") if room.code else say("Start a new class"), "closing")
                return [Heading(say("Menu")), Box([*self.menu(state), results, *own, ending], "menu")]
            case "erasing" if starting_over:
                go_on = Button(starting_over[0], "start-over", primary=True)
                return [Heading(say("Are you sure?")), Paragraph(starting_over[1]), Row([results, go_on])]
            case "closing":
                warning = say("All of this class's answers will be erased. Download them first if you need them.")
                close = Button(say("Close the room") if room.code else say("Erase them"), "close-room", primary=True)
                title = say("Close the room?") if room.code else say("Start a new class?")
                return [Heading(title), Paragraph(warning), Row([results, close])]
            case "opening":
                warning = say("This browser still holds entries or revealed answers. A new class erases them.")
                same, new = (
                    Button(say("The same class"), "open-as-is"),
                    Button(say("A new class"), "open-clean", "", True),
                )
                return [Heading(say("Who is the room for?")), Paragraph(warning), Row([results, same, new])]
            case "room" if room.code:
                return self._invitation(state, results)
        return ()

    def _invitation(self, state: D, results: Button) -> list[Block]:
        say, room = self.visit.say, self.room
        close = Button(say("Close the room"), "closing")
        addresses = self.visit.outside(f"?room={room.code}")
        limits = say(
            "No names and no accounts. Up to {pupils} pupils. The code stops working {hours} hours after its last use.",
            pupils=MOST_PUPILS,
            hours=HOURS,
        )
        if not addresses:
            how = say(
                "Other devices cannot reach this server yet. In its terminal, press Ctrl+C and run this command. "
                "This page comes back by itself, with the same room and all that the class has done."
            )
            command = StyledText("command", self.visit.network_command(), "code")
            code = Row([Paragraph(say("Room code")), StyledText("code", _spaced(room.code))])
            return [Heading(say("Let the class in")), Paragraph(how), command, code, Row([results, close])]
        address = addresses[state.network % len(addresses)]
        details = [
            StyledText("code", _spaced(room.code)),
            Paragraph(say("Scan the code, or type this address:")),
            StyledText("address", address.removeprefix("http://")),
            Paragraph(say.plural("{n} pupil has joined", "{n} pupils have joined", len(room.pupils.names))),
            Paragraph(limits, "quiet"),
        ]
        picture = Invitation.to(say, f"{address}&lang={say.language}")
        another = [Button(say("Try another network"), "network")] * (len(addresses) > 1)
        return [
            Heading(say("Join the room")),
            Box([picture, Box(details, "details", live=True)], "welcome"),
            Row([*another, results, close]),
        ]


def remote(back: Block, middle: Sequence[Block], forward: Block) -> Box:
    """The row that a clicker works: its keys press `back`, and `forward` if that is primary."""
    return Box([back, Box(middle, "middle"), forward], "remote")


def _spaced(code: str) -> str:
    return f"{code[:3]}\u00a0{code[3:]}"
