"""The Classroom page itself, and the page that shows a printout."""

from markupsafe import Markup

from thegame.classroom.demo import Demo
from thegame.classroom.demos import DEMOS
from thegame.classroom.printouts import SHEETS, printout
from thegame.language.markup import tag
from thegame.ui.classroom.desk import Desk, other_mode
from thegame.ui.classroom.emblems import emblem
from thegame.ui.classroom.html import button, link
from thegame.ui.classroom.panel import Panel, Press
from thegame.ui.visit import Visit


class Home:
    """`parts` are the page, from the top."""

    def __init__(self, visit: Visit) -> None:
        say = visit.say
        self._visit = visit
        self._desk = Desk(visit, "home", self._press)
        contents = Panel(visit, self._press)
        self.parts = [self._desk.panel, contents]
        self._desk.show(say("Probability, dealt from a real deck"), menu=[other_mode(visit)])
        lead = say(
            "Six questions from the card table. The class predicts, tries, simulates, derives and decides. A projector "
            "is enough: no internet and no accounts."
        )
        join = tag(
            "form.join",
            tag(
                "label",
                tag("span", say("Pupils: type the room's code")),
                tag("input.tg-field", inputmode="numeric", autocomplete="off"),
            ),
            tag("button.tg-button", say("Join")),
            data_action="join",
        )
        contents.show(
            "home",
            tag("div.lead", tag("p", lead), join),
            tag("div.tiles", *map(self._demo, DEMOS.values())),
            tag("div.tiles", *self._activities()),
        )

    def _press(self, press: Press) -> None:
        if press.action == "join" and press.fields:
            self._visit.go(self._visit.link("classroom", room=press.fields[0][:40]))
        elif press.action in ("opened", "news"):
            self._desk.keep("")

    def _demo(self, demo: type[Demo]) -> Markup:
        say = self._visit.say
        title = self._title(say(demo.TITLE), demo=demo.NUMBER)
        links = (self._projector(demo=demo.NUMBER), *self._sheets(demo.NUMBER))
        topic = tag("p", f"{demo.NUMBER} · {say(demo.TOPIC)}")
        return tag(
            "section.tile", tag("div.opener", emblem(demo.NUMBER), tag("div", topic, title)), tag("div.links", *links)
        )

    def _activities(self) -> list[Markup]:
        say = self._visit.say

        def tile(title: Markup, text: str, *links: Markup) -> Markup:
            return tag("section.tile", tag("div.opener", tag("div", title, tag("p", text))), tag("div.links", *links))

        return [
            tile(
                self._title(say("A 45-minute class"), print="plan"),
                say("Three turns together, then demos 1, 6 and 5, and exit questions. Ready to print."),
                *self._sheets(None),
            ),
            tile(
                self._title(say("Vote on a turn"), table="vote"),
                say("Meet the game: the class chooses each turn, then hears what the coach thinks."),
                self._projector(table="vote"),
            ),
            tile(
                self._title(say("One deal for all"), table="deal"),
                say("Each pupil plays the same deal. Can anybody beat the bots?"),
                self._projector(table="deal"),
            ),
        ]

    def _title(self, title: str, **page: object) -> Markup:
        projector = 1 if self._visit.projector and "print" not in page else None
        return tag("h2", tag("a", title, href=self._visit.link("classroom", **page, projector=projector)))

    def _projector(self, **page: object) -> Markup:
        return link(self._visit.say("Projector"), self._visit.link("classroom", **page, projector=1), "quiet")

    def _sheets(self, demo: int | None) -> list[Markup]:
        say = self._visit.say
        return [
            link(say(name), self._visit.link("classroom", print=sheet, sheet=demo), "quiet")
            for sheet, name in SHEETS.items()
        ]


def print_preview(visit: Visit) -> Panel:
    """The sheet that the address names, in a frame of its own so that only the sheet is printed."""
    say, number = visit.say, visit.number("sheet")
    sheet = named if (named := visit.params.get("print", "")) in SHEETS else "plan"
    demo = DEMOS[number].from_link(visit.params) if number in DEMOS and number else None
    document = str(printout(say, sheet, demo))

    def download(press: Press) -> None:
        if press.action == "download":
            panel.download(f"{f'demo{demo.NUMBER}' if demo else 'class'}-{sheet}-{say.language}.html", document)

    about = {"sheet": demo.NUMBER, **demo.settings} if demo else {}
    tabs = (
        link(say(name), visit.link("classroom", print=each, **about), aria_current="page" if each == sheet else None)
        for each, name in SHEETS.items()
    )
    panel = Panel(visit, download)
    panel.show(
        "preview",
        tag("h1.tg-unseen", say(SHEETS[sheet])),
        tag("div.tg-row", link(say("All demos"), visit.link("classroom"), "quiet"), *tabs),
        tag("div.tg-row", button(say("Download"), "download"), button(say("Print"), "print", css="primary")),
        tag("iframe", srcdoc=document, title=say(SHEETS[sheet])),
    )
    return panel
