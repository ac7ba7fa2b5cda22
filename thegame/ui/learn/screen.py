"""What the screens without a card table are built from: links and sections."""

from collections.abc import Mapping
from dataclasses import dataclass

from thegame.course.progress import Progress
from thegame.language import Translator
from thegame.ui.board.blocks import Block, Box, Heading, Link
from thegame.ui.learn.state import Learner
from thegame.ui.visit import Visit


@dataclass(frozen=True)
class Screen:
    visit: Visit
    learner: Learner

    @property
    def say(self) -> Translator:
        return self.visit.say

    @property
    def progress(self) -> Progress:
        return self.learner.progress

    def link(self, label: str, params: Mapping[str, object], *, primary: bool = False) -> Link:
        """To a place on the Learn page, with no page load; or to another `page`."""
        within = {name: value for name, value in params.items() if name != "page"}
        href = self.visit.link(str(params.get("page", "learn")), **within)
        return Link(label, href, primary, action="" if "page" in params else "go")


def section(heading: str, *blocks: Block) -> Box:
    return Box([Heading(heading), *blocks], "section")
