"""What the screens are built from."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from typing import TypeAlias
from urllib.parse import urlencode

from markupsafe import Markup

from thegame.course.lessons import Syllabus
from thegame.course.progress import Progress
from thegame.language import Translator
from thegame.language.markup import tag
from thegame.ui.visit import Visit

Content: TypeAlias = str | Iterable["Content"]


def button(label: str, action: str, *, primary: bool = False) -> Markup:
    return tag("button.tg-button" + ".primary" * primary, label, type="button", data_action=action)


def upload(label: str, action: str) -> Markup:
    return tag(
        "label.tg-button", label, Markup('<input class="tg-unseen" type="file" data-upload="{}">').format(action)
    )


def face(text: object) -> Markup:
    """A number or sign on a small playing card."""
    return tag("span.ld-face", str(text))


def meter(share: float) -> Markup:
    return tag("span.ld-meter", style=f"--share: {share:.0%}")


def hero(eyebrow: str, heading: str, body: Content, buttons: Content, cards: Iterable[object]) -> Markup:
    """The one thing that a screen invites to, on the felt."""
    words = tag("div.ld-stack", tag("p.ld-eyebrow", eyebrow), tag("h2", heading), body, tag("div.tg-row", buttons))
    return tag("section.ld-hero", words, tag("div.ld-fan", map(face, cards), aria_hidden="true"))


@dataclass(frozen=True)
class Learner:
    """Whom a screen is for."""

    visit: Visit
    progress: Progress
    syllabus: Syllabus
    today: date

    @property
    def say(self) -> Translator:
        return self.visit.say

    def link(self, selector: str, content: Content, params: Mapping[str, object], *, current: bool = False) -> Markup:
        """A link within the Learn page. A plain click on it needs no page load."""
        href, here = self.visit.link("learn", **params), "page" if current else None
        return tag(selector, content, href=href, data_action="go", data_value=urlencode(params), aria_current=here)

    def tabs(self, here: str) -> Markup:
        say = self.say
        names = {
            "lessons": say("Lessons"),
            "puzzles": say("Puzzles"),
            "card": say("Strategy card"),
            "progress": say("Progress"),
        }
        links = (self.link("a", name, {"tab": tab}, current=tab == here) for tab, name in names.items())
        return tag("nav.ld-tabs", links, aria_label=say("Parts of the course"))
