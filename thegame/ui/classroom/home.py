"""The classroom's first page, which lists the classes and the demos, and the page that shows a printout."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Final
from urllib.parse import quote

from thegame.engine.errors import GameError, phrase
from thegame.store.rooms import Room
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Box, Button, Field, Heading, Link, Paragraph, Print, Row
from thegame.ui.browser import Address, Event, whole_number
from thegame.ui.classroom.blocks import Image, Paper, StyledText
from thegame.ui.classroom.content.demo import Demo
from thegame.ui.classroom.content.plan import LINE_UP, class_plan, demo_plan, odds_plan, own_plan, younger_plan
from thegame.ui.classroom.content.printouts import SHEETS, printout
from thegame.ui.classroom.page import ClassPage, TeacherPage, TeacherState
from thegame.ui.loop import Download, Go, State
from thegame.ui.routes import demo_notebooks, out_of_range

_WORKSHOP = "thegame copy tutor\nmarimo edit tutor/notebooks/your_bot.py"


@dataclass(frozen=True, kw_only=True)
class Browsing(TeacherState):
    tiles: tuple[Block, ...]
    line_up: tuple[int, ...]
    code: str = ""


@dataclass(frozen=True)
class Home(TeacherPage[Browsing]):
    activity = "home"

    def arrive(self, blank: State) -> Browsing:
        error = out_of_range(self.visit.params, demo=self.demos.numbers)
        return Browsing(tiles=tuple(map(self._demo, self.demos.numbers)), line_up=tuple(self.line_up), error=error)

    def update(self, state: Browsing, event: Event) -> Browsing:
        return replace(state, code=event.value[:40]) if event.action == "code" else super().update(state, event)

    def acted(self, state: Browsing, event: Event) -> Browsing:
        if event.action != "line-up" or (number := whole_number(event.value)) not in self.demos.numbers:
            return state
        others = tuple(each for each in state.line_up if each != number)
        return replace(state, line_up=others if number in state.line_up else (*others, number))

    def download_or_link(self, state: Browsing, event: Event) -> Download | Go | None:
        if event.action == "join":
            return Go(self.visit.link("classroom", room=state.code))
        if event.action == "continue" and (other := self._other_class):
            other.share_with(self.visit.browser)
            return Go(self.link("").href)
        return super().download_or_link(state, event)

    def whereabouts(self, state: Browsing) -> dict[str, object]:
        return {LINE_UP: _listed(state.line_up)}

    def address(self, state: Browsing) -> Address:
        return {**super().address(state), LINE_UP: _listed(state.line_up)}

    def scene(self, state: Browsing) -> Scene:
        if not self.is_shut:
            return super().scene(state)
        return Scene(None, panel=[Box([Heading(self.visit.say("Join the room")), *self._join(state)], "pupil")])

    def content(self, state: Browsing) -> Scene:
        say = self.visit.say
        lead = say(
            "Questions from the card table. The class predicts, tries, simulates, derives and decides. A projector "
            "is enough: no internet and no accounts."
        )
        other = Button(say("Continue the class that another browser on this computer has"), "continue")
        return Scene(
            None,
            panel=[
                StyledText("title", say("Probability, dealt from a real deck"), "h1"),
                Box([StyledText("about", lead), Box(self._join(state), "join")], "preface"),
                *[other] * bool(self._other_class),
                StyledText("part", say("Whole classes"), "h2"),
                Box([*self._classes(), self._own_class(state.line_up)], "contents"),
                StyledText("part", say("Demos"), "h2"),
                Box(state.tiles, "contents"),
                StyledText("part", say("At the card table"), "h2"),
                Box(self._activities(), "contents"),
            ],
        )

    @property
    def _other_class(self) -> Room | None:
        is_free = self.visit.local and not (self.room.has_results or self.room.code)
        return self.rooms.other_local(self.room) if is_free else None

    def _join(self, state: Browsing) -> list[Block]:
        say = self.visit.say
        code = Field(say("Pupils: type the room's code"), "code", state.code, enter="join", digits=True)
        return [code, Button(say("Join"), "join")]

    def _demo(self, number: int) -> Box:
        say, notebook = self.visit.say, demo_notebooks(self.demos.folder)[number]
        try:
            _, title, topic = self.demos.cover(number)
        except GameError as error:
            title, topic = notebook.name, say.error(error)
        words = Box([StyledText("about", f"{number} · {topic}"), self.link(title, demo=number)], "names")
        opener = Box([Image("demo-icon", _icon(notebook.stem, number)), words], "opener")
        return _tile(opener, [self._projector(demo=number), *self._sheets(sheet=number)])

    def _classes(self) -> list[Box]:
        say = self.visit.say
        return [
            _entry(
                self.link(say("Start here: will the card that we need come?"), print="plan", plan="odds"),
                say("45 minutes on drawing without replacement, for ages 14 to 16, with a real game on the projector."),
                [self._projector(table="odds", prepared=1), *self._sheets(plan="odds")],
            ),
            _entry(
                self.link(say("A 45-minute class"), print="plan"),
                say("Three turns together, then demos 1, 6 and 5, and exit questions. Ready to print."),
                [self._projector(table="vote", **{LINE_UP: "1,6,5"}), *self._sheets()],
            ),
            _entry(
                self.link(say("45 minutes for ages 10 to 13"), print="plan", plan="younger"),
                say("Three turns together, then demos 1 and 2, with shares and simple fractions."),
                [self._projector(table="vote", **{LINE_UP: "1,2"}), *self._sheets(plan="younger")],
            ),
        ]

    def _own_class(self, line_up: tuple[int, ...]) -> Box:
        say = self.visit.say
        how = say("Press the demos' numbers in the order of your class. The clicker will run through them.")
        numbers = [Button(str(each), "line-up", str(each), pressed=each in line_up) for each in self.demos.numbers]
        order = say("Your demos: {numbers}. Bookmark this page to keep them.", numbers=" → ".join(map(str, line_up)))
        words = [
            StyledText("name", say("A class of your own")),
            StyledText("about", order if line_up else how),
            Row(numbers),
        ]
        named = {LINE_UP: _listed(line_up)}
        links = [self._projector(demo=line_up[0], **named), *self._sheets(**named)] if line_up else []
        return _tile(Box([Box(words, "names")], "opener"), links)

    def _activities(self) -> list[Box]:
        say = self.visit.say
        activities = {
            "odds": (say("Live odds"), say("Ask whether a card will come, let the class guess, and see it checked.")),
            "vote": (
                say("Vote on a turn"),
                say("Meet the game: the class chooses each turn, then hears what the coach thinks."),
            ),
            "deal": (say("One deal for all"), say("Each pupil plays the same deal. Can anybody beat the bots?")),
            "teams": (
                say("Teams at tables"),
                say("Tables of three or four play one deal, each pupil with a hidden hand."),
            ),
        }
        tiles = [
            _entry(self.link(title, table=name), text, [self._projector(table=name)])
            for name, (title, text) in activities.items()
        ]
        workshop = [
            StyledText("name", say("Your bot")),
            StyledText(
                "about", say("For a computing class: write a bot, and race it against ours. On each computer, run:")
            ),
            StyledText("commands", _WORKSHOP, "code"),
        ]
        return [*tiles, _tile(Box([Box(workshop, "names")], "opener"), [])]

    def _projector(self, **page: object) -> Link:
        return Link(self.visit.say("Projector"), self.visit.link("classroom", **page, projector=1))

    def _sheets(self, **about: Any) -> list[Link]:
        """Pupils type their code on this page. At a public address the key is one press further, beside the plan."""
        return self.sheet_links(key=self.visit.local, **about)


def _listed(numbers: tuple[int, ...]) -> str | None:
    return ",".join(map(str, numbers)) or None


def _entry(title: Block, text: str, links: list[Link]) -> Box:
    return _tile(Box([Box([title, StyledText("about", text)], "names")], "opener"), links)


def _tile(opener: Box, links: list[Link]) -> Box:
    return Box([opener, *[Box(links, "links")] * bool(links)], "entry")


# The small pictures on the demos' tiles are ornaments, and show no data.


def _bars(*heights: int) -> str:
    return "".join(
        f'<rect x="{8 + 10 * at}" y="{62 - height}" width="7" height="{height}" rx="1"/>'
        for at, height in enumerate(heights)
    )


def _card(number: int, x: int, angle: int) -> str:
    face = '<rect class="face" x="-14" y="-20" width="28" height="40" rx="4"/>'
    return f'<g transform="translate({x} 37) rotate({angle})">{face}<text y="6">{number}</text></g>'


def _dots(*opacities: float) -> str:
    return "".join(
        f'<circle cx="{12 + 12 * (at % 5)}" cy="{18 + 12 * (at // 5)}" r="4" opacity="{opacity}"/>'
        for at, opacity in enumerate(opacities)
    )


def _intervals(*tops: int) -> str:
    lines = (f'<rect x="{10 + 10 * at}" y="{top}" width="3" height="28" rx="1.5"/>' for at, top in enumerate(tops))
    return "".join(lines) + '<rect x="4" y="35" width="64" height="1.5"/>'


_PICTURES: Final = {
    "demo1_pairs": _card(4, 22, -10) + _card(14, 50, 9),
    "demo2_waiting": _bars(10, 19, 27, 34, 40, 45),
    "demo3_partners": _bars(26, 46, 34, 16, 7, 3),
    "demo4_jump": _bars(48, 35, 25, 17, 11, 7),
    "demo5_request": _dots(*[1] * 3, *[0.55] * 5, *[0.2] * 12),
    "demo6_trust": _intervals(20, 13, 29, 39, 17, 25),
    "demo7_bold": _bars(0, 50, 0, 10, 22, 30),
    "demo8_forecasts": _dots(0.2, 0.2, 0.2, 0.2, 1, 0.2, 0.2, 1, 1, 0.2, 0.2, 1, 0.2, 0.2, 0.2, 1, 0.2, 0.2, 0.2, 0.2),
}
_STYLE: Final = "<style>.face{fill:#fffdf6}text{fill:#1d2629;font:700 17px serif;text-anchor:middle}</style>"


def _icon(notebook: str, number: int) -> str:
    """An image's address. A teacher's own demo gets a card with its number."""
    picture = _PICTURES.get(notebook) or _card(number, 36, -6)
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 72 72" fill="#ffd976">{_STYLE}{picture}</svg>'
    return f"data:image/svg+xml,{quote(svg)}"


_PLANS = {"odds": odds_plan, "class": class_plan, "younger": younger_plan}
_NOT_SETTINGS = ("page", "print", "sheet", "lang", "theme", "projector")


@dataclass(frozen=True, kw_only=True)
class Printed(State):
    document: str | GameError = field(repr=False)
    name: str = ""
    about: dict[str, Any] = field(default_factory=dict)
    """The parameters that the other sheets' links share."""


@dataclass(frozen=True)
class Printing(ClassPage[Printed]):
    def arrive(self, blank: State) -> Printed:
        say, params, number = self.visit.say, self.visit.params, self.visit.number("sheet")
        about: dict[str, object]
        if self._sheet == "key" and not self.visit.may_see_keys:
            return Printed(document=GameError(phrase("Answer keys open only on the computer that runs the tutor.")))
        try:
            if number is not None:
                settings = {name: value for name, value in params.items() if name not in _NOT_SETTINGS}
                demos = [self._demo(number, settings)]
                plan, name, about = demo_plan(say, demos[0]), f"demo{number}", {"sheet": number, **demos[0].settings}
            elif self.line_up:
                demos = [self._demo(each, {}) for each in self.line_up]
                plan, name, about = own_plan(say, demos), "own", {LINE_UP: params[LINE_UP]}
            else:
                name = named if (named := params.get("plan", "")) in _PLANS else "class"
                plan, about = _PLANS[name](say), {"plan": name}
                demos = [self._demo(*each) for each in plan.demos.items()]
        except GameError as error:
            return Printed(document=error)
        return Printed(document=str(printout(say, self._sheet, plan, demos)), name=name, about=about)

    def update(self, state: Printed, event: Event) -> Printed:
        return state

    def download_or_link(self, state: Printed, event: Event) -> Download | None:
        if event.action == "download" and isinstance(state.document, str):
            return Download(f"{state.name}-{self._sheet}-{self.visit.language}.html", state.document)
        return None

    def scene(self, state: Printed) -> Scene:
        say, visit, title = self.visit.say, self.visit, self.visit.say(SHEETS[self._sheet])
        home = Link(say("All demos"), visit.link("classroom"))
        blocks: list[Block]
        if isinstance(state.document, GameError):
            blocks = [Paragraph(say.error(state.document), "bad"), home]
        else:
            tabs = self.sheet_links(current=self._sheet, **state.about)
            ways_out = Row([Button(say("Download"), "download"), Print(say("Print"))])
            blocks = [Row([home, *tabs]), ways_out, Paper(title, state.document)]
        return Scene(None, title=title, panel=[Box(blocks, "preview")])

    def _demo(self, number: int, settings: Mapping[str, object]) -> Demo:
        """As the teacher's screen shows it, but for the `settings` that the link or the plan names."""
        return self.demos.read(number, {**self.rooms.of(self.visit.browser).sliders(number), **settings})

    @property
    def _sheet(self) -> str:
        return named if (named := self.visit.params.get("print", "")) in SHEETS else "plan"
