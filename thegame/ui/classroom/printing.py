"""The page that shows a printout."""

from dataclasses import dataclass, field
from typing import Any

from thegame.engine.errors import GameError, phrase
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Box, Button, Link, Paragraph, Print, Row
from thegame.ui.browser import Event
from thegame.ui.classroom.blocks import Paper
from thegame.ui.classroom.content.plan import LINE_UP, class_plan, demo_plan, odds_plan, own_plan, younger_plan
from thegame.ui.classroom.content.printouts import SHEETS, printout
from thegame.ui.classroom.page import ClassPage
from thegame.ui.loop import Download, State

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
                demos = [self.demos.read(number, settings)]
                plan, name, about = demo_plan(say, demos[0]), f"demo{number}", {"sheet": number, **demos[0].settings}
            elif self.line_up:
                demos = [self.demos.read(each, {}) for each in self.line_up]
                plan, name, about = own_plan(say, demos), "own", {LINE_UP: params[LINE_UP]}
            else:
                name = named if (named := params.get("plan", "")) in _PLANS else "class"
                plan, about = _PLANS[name](say), {"plan": name}
                demos = [self.demos.read(*each) for each in plan.demos.items()]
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

    @property
    def _sheet(self) -> str:
        return named if (named := self.visit.params.get("print", "")) in SHEETS else "plan"
