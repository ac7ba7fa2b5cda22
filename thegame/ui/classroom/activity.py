"""What all of a class's activities have in common: a place in the room, typed entries, and deals that build up."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, Final, Generic, TypeVar

import msgspec

from thegame.engine.errors import GameError
from thegame.language import Translator
from thegame.store.rooms import Phase, Room, Task
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Box, Link
from thegame.ui.browser import Event
from thegame.ui.classroom.demo import Demo
from thegame.ui.classroom.entries import TypedAnswers
from thegame.ui.classroom.folder import YOUNGER_DEMOS, DemoFolder
from thegame.ui.jobs import JobQuestion
from thegame.ui.loop import Go, State
from thegame.ui.visit import Visit

_FRAMES: Final = 25

Place = TypeVar("Place")


@dataclass(frozen=True)
class BuildUp:
    """How far one screen has got with the deals that were ordered: `dealt` so far, `stride` to a frame."""

    dealt: int = 0
    ordered: int = 0
    stride: int = 1
    paused: bool = False

    @property
    def is_dealing(self) -> bool:
        return self.dealt < self.ordered and not self.paused

    @property
    def tick(self) -> int | None:
        """Milliseconds to the next frame. Deals that come one by one get time to be seen."""
        return (350 if self.stride == 1 else 120) if self.is_dealing else None

    def towards(self, ordered: int) -> "BuildUp":
        if ordered == self.ordered:
            return self
        if ordered < self.ordered:
            return BuildUp(ordered, ordered)
        return BuildUp(self.dealt, ordered, max(1, (ordered - self.dealt) // _FRAMES)).on()

    def on(self, deals: int | None = None) -> "BuildUp":
        return replace(self, dealt=min(self.dealt + (deals or self.stride), self.ordered))


@dataclass(frozen=True, kw_only=True)
class TeacherState(State):
    """What belongs to one of the teacher's tabs. All that the class has done is in the room."""

    tab: str = ""
    """Names the browser's tab, through reloads and links."""
    line_up: tuple[int, ...] = ()
    """The demos that the address lines up as a class."""
    unsure: bool = False
    """Whether what the room holds may be another class's. Nothing of it is shown until the teacher has said."""
    sheet: str = ""
    network: int = 0
    typed: str = ""
    """A room's code or a pasted game, until it is used."""
    build_up: BuildUp = field(default_factory=BuildUp)
    demo: Demo | None = field(default=None, repr=False)
    """What the page's notebook has made, once its last cell has run."""
    coached: bool = False
    """Whether the teacher has asked what the coach makes of a demo's decision."""


@dataclass(frozen=True)
class Activity(Generic[Place]):
    """An activity at one moment. The page makes a new one for each event and each scene. This one shows nothing."""

    visit: Visit
    room: Room
    demos: DemoFolder
    state: TeacherState

    place_type: ClassVar[type[Any]] = dict
    """A frozen dataclass, whose defaults are where a new class begins."""
    starting_over: ClassVar[tuple[str, str] | None] = None
    """The menu's button that sends `start-over`, and what the question before it says would be lost."""

    @property
    def name(self) -> str:
        """What the room keeps the place under."""
        return ""

    @property
    def address(self) -> dict[str, object]:
        """The parameters of a link to this page."""
        return {"table": self.name}

    @cached_property
    def place(self) -> Place:
        place: Place = msgspec.convert(self.room.place(self.name), self.place_type)
        return place

    def keep(self, place: Place) -> None:
        self.room.move(self.name, msgspec.json.decode(msgspec.json.encode(place)))

    # What the teacher does

    def arrive(self) -> TeacherState:
        """The state of a page that has just opened."""
        return self.state

    def update(self, event: Event) -> TeacherState:
        """The state after one of the activity's own fields or buttons. The room's lock is held."""
        entry = self.entry
        if entry and event.action in entry.actions:
            entry.type_in(self.room, event.action, event.value)
        # A mistyped entry stays in sight, with its error, until it is mended or cleared.
        elif not (entry and entry.error) and (place := self.after(event)) != self.place:
            self.keep(place)
        return self.state

    def after(self, event: Event) -> Place:
        """The place after a button. An unknown one changes nothing."""
        return self.place

    def leave(self, event: Event) -> Go | None:
        """Where a button leads, if it leaves the page."""
        return None

    # What follows from the place

    def scene(self) -> Scene:
        """The first block of its panel gets the room's and the menu's buttons."""
        return Scene(None, panel=[Box((), "steps")])

    @property
    def step(self) -> str:
        """Chooses the notebook's sliders on show."""
        return ""

    @property
    def asked(self) -> tuple[Task | None, Phase] | None:
        """What pupils should see; None leaves them where they are."""
        return None

    @property
    def entry(self) -> TypedAnswers | None:
        """The fields in which the teacher may now type for the class."""
        return None

    @property
    def deals(self) -> int:
        """How many simulated deals the screen builds up to."""
        return 0

    @property
    def jobs(self) -> Sequence[JobQuestion]:
        return ()

    @property
    def menu(self) -> Sequence[Block]:
        return ()

    # For subclasses

    @property
    def say(self) -> Translator:
        return self.visit.say

    @property
    def failure(self) -> str:
        """Why a job has no answer. An activity shows this where the answer would have been."""
        return next((self.say.error(each) for each in self.state.answers.values() if isinstance(each, GameError)), "")

    @property
    def is_alone(self) -> bool:
        """Opened on its own, a notebook has no other pages to link to, and none for pupils."""
        return self.visit.bar is not None and not self.visit.bar.bar["tabs"]

    @property
    def lined_up(self) -> dict[str, str | None]:
        """The parameters that keep a link in the line-up."""
        return {"line-up": ",".join(map(str, self.state.line_up)) or None, "plan": self.visit.params.get("plan")}

    def link(self, label: str, *, primary: bool = False, **page: Any) -> Link:
        """A link that stays in, or out of, projector mode."""
        return Link(label, self.visit.link("classroom", **page, projector=1 if self.visit.projector else None), primary)

    def next_demo(self, number: int) -> Link:
        """With the sliders where the class's plan and worksheet have them."""
        sliders = YOUNGER_DEMOS.get(number, {}) if self.visit.params.get("plan") == "younger" else {}
        return self.link(self.say("Next demo"), primary=True, demo=number, **sliders, **self.lined_up)
