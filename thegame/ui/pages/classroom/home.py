"""The Classroom page itself: a tile for each demo in the folder, and for each activity."""

from dataclasses import dataclass, replace

from thegame.classroom.printouts import SHEETS
from thegame.engine.errors import GameError
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Box, Button, Field, Link
from thegame.ui.browser import Event
from thegame.ui.pages.classroom.blocks import Image, Words
from thegame.ui.pages.classroom.desk import Desk, DeskState
from thegame.ui.pages.classroom.emblems import emblem
from thegame.ui.routes import demo_notebooks
from thegame.ui.runtime import Download, Go, State

_WORKSHOP = "thegame copy tutor\nmarimo edit tutor/notebooks/your_bot.py"


@dataclass(frozen=True, kw_only=True)
class Browsing(DeskState):
    tiles: tuple[Block, ...]
    code: str = ""


@dataclass(frozen=True)
class Home(Desk[Browsing]):
    activity = "home"

    def arrive(self, blank: State) -> Browsing:
        return Browsing(tiles=tuple(map(self._demo, self.shelf.numbers)))

    def acted(self, state: Browsing, event: Event) -> Browsing:
        return replace(state, code=event.value[:40]) if event.action == "code" else state

    def errand(self, state: Browsing, event: Event) -> Download | Go | None:
        if event.action == "join":
            return Go(self.visit.link("classroom", room=state.code))
        return super().errand(state, event)

    def stage(self, state: Browsing) -> Scene:
        say = self.visit.say
        lead = say(
            "Questions from the card table. The class predicts, tries, simulates, derives and decides. A projector "
            "is enough: no internet and no accounts."
        )
        code = Field(say("Pupils: type the room's code"), "code", state.code, enter="join")
        return Scene(
            None,
            panel=[
                Words("title", say("Probability, dealt from a real deck"), "h1"),
                Box([Words("about", lead), Box([code, Button(say("Join"), "join")], "join")], "preface"),
                Box([*state.tiles, *self._activities()], "shelf"),
            ],
        )

    def _demo(self, number: int) -> Box:
        say, notebook = self.visit.say, demo_notebooks(self.shelf.folder)[number]
        try:
            _, title, topic = self.shelf.cover(number)
        except GameError as error:
            title, topic = notebook.name, say.error(error)
        words = Box([Words("about", f"{number} · {topic}"), self.link(title, demo=number)], "names")
        opener = Box([Image("emblem", emblem(notebook.stem, number)), words], "opener")
        return _tile(opener, [self._projector(demo=number), *self._sheets(sheet=number)])

    def _activities(self) -> list[Box]:
        say = self.visit.say

        def activity(title: Block, text: str, links: list[Link]) -> Box:
            return _tile(Box([Box([title, Words("about", text)], "names")], "opener"), links)

        workshop = [
            Words("name", say("Your bot")),
            Words("about", say("For a computing class: write a bot, and race it against ours. On each computer, run:")),
            Words("commands", _WORKSHOP, "code"),
        ]
        return [
            activity(
                self.link(say("A 45-minute class"), print="plan"),
                say("Three turns together, then demos 1, 6 and 5, and exit questions. Ready to print."),
                self._sheets(),
            ),
            activity(
                self.link(say("45 minutes for ages 10 to 13"), print="plan", plan="younger"),
                say("Three turns together, then demos 1 and 2, with shares and simple fractions."),
                self._sheets(plan="younger"),
            ),
            activity(
                self.link(say("Vote on a turn"), table="vote"),
                say("Meet the game: the class chooses each turn, then hears what the coach thinks."),
                [self._projector(table="vote")],
            ),
            activity(
                self.link(say("One deal for all"), table="deal"),
                say("Each pupil plays the same deal. Can anybody beat the bots?"),
                [self._projector(table="deal")],
            ),
            activity(
                self.link(say("Teams at tables"), table="teams"),
                say("Tables of three or four play one deal, each pupil with a hidden hand."),
                [self._projector(table="teams")],
            ),
            _tile(Box([Box(workshop, "names")], "opener"), []),
        ]

    def _projector(self, **page: object) -> Link:
        return Link(self.visit.say("Projector"), self.visit.link("classroom", **page, projector=1))

    def _sheets(self, **about: object) -> list[Link]:
        say = self.visit.say
        return [Link(say(name), self.visit.link("classroom", print=sheet, **about)) for sheet, name in SHEETS.items()]


def _tile(opener: Box, links: list[Link]) -> Box:
    return Box([opener, *[Box(links, "links")] * bool(links)], "entry")
