"""The classroom's first page, which lists the classes, the demos and the games."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Final

from thegame.engine.errors import GameError
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Box, Button, Command, Field, Heading, Item, Link, Paragraph, Row, Tile
from thegame.ui.browser import Event, whole_number
from thegame.ui.classroom.activity import Activity, TeacherState
from thegame.ui.classroom.blocks import StyledText
from thegame.ui.classroom.printouts import sheet_links
from thegame.ui.loop import Go
from thegame.ui.routes import demo_notebooks, out_of_range

_WORKSHOP: Final = "uv run thegame copy mine\nuv run marimo edit mine/notebooks/your_bot.py"


class Home(Activity[object]):
    name = "home"

    @property
    def address(self) -> dict[str, object]:
        return {}

    def arrive(self) -> TeacherState:
        return replace(self.state, error=out_of_range(self.visit.params, demo=self.demos.numbers))

    def update(self, event: Event) -> TeacherState:
        state = self.state
        if event.action != "line-up" or (number := whole_number(event.value)) not in self.demos.numbers:
            return state
        others = tuple(each for each in state.line_up if each != number)
        return replace(state, line_up=others if number in state.line_up else (*others, number))

    def leave(self, event: Event) -> Go | None:
        if event.action != "continue" or (other := self.room.class_of_other_browser) is None:
            return None
        other.share_with(self.visit.browser)
        return Go(self.link("").href)

    def scene(self) -> Scene:
        say = self.say
        lead = say(
            "Questions from the card table. The class predicts, tries, simulates, derives and decides. A projector "
            "is enough: no internet and no accounts."
        )
        code = Field(say("Pupils: type the room's code"), "code", self.state.typed, enter="join", digits=True)
        parts: list[Block] = [
            Box([Paragraph(lead, "quiet"), Box([code, Button(say("Join"), "join")], "join")], "preface"),
            Box([Heading(say("Whole classes")), *self._classes(), self._own_class()], "section"),
            Box([Heading(say("Demos")), *map(self._demo, self.demos.numbers)], "section"),
            Box([Heading(say("At the card table")), *self._games()], "section"),
        ]
        title = StyledText("title", say("Probability, dealt from a real deck"), "h1")
        if self.room.class_of_other_browser:
            parts.insert(1, Button(say("Continue the class begun in another browser on this computer"), "continue"))
        return Scene(None, panel=[title, Box(parts, "page")])

    def _classes(self) -> list[Item]:
        say = self.say

        def ready(plan: str, title: str, text: str, start: dict[str, object]) -> Item:
            opener = Link(title, self.visit.link("classroom", print="plan", plan=plan))
            return Item([Tile("45", title, text, opener)], self._links(start, plan=plan))

        return [
            ready(
                "odds",
                say("Start here: will the card that we need come?"),
                say("45 minutes on drawing without replacement, for ages 14 to 16, with a real game on the projector."),
                {"table": "odds", "prepared": 1},
            ),
            ready(
                "class",
                say("A 45-minute class"),
                say("Three turns together, then demos 1, 6 and 5, and exit questions. Ready to print."),
                {"table": "vote", "line-up": "1,6,5"},
            ),
            ready(
                "younger",
                say("45 minutes for ages 10 to 13"),
                say("Three turns together, then demos 1 and 2, with shares and simple fractions."),
                {"table": "vote", "line-up": "1,2", "plan": "younger"},
            ),
        ]

    def _own_class(self) -> Item:
        say, line_up = self.say, self.state.line_up
        words = say("Press the demos' numbers in the order that you want. A clicker then takes you through them.")
        if line_up:
            order = " → ".join(map(str, line_up))
            words = say("Your demos: {numbers}. Bookmark this page to keep them.", numbers=order)
        numbers = [Button(str(each), "line-up", str(each), pressed=each in line_up) for each in self.demos.numbers]
        links = self._links({"demo": line_up[0], **self.lined_up}, **self.lined_up) if line_up else []
        return Item([Tile("+", say("A class of your own"), words), Row(numbers)], links)

    def _demo(self, number: int) -> Item:
        try:
            _, title, topic = self.demos.cover(number)
        except GameError as error:
            title, topic = demo_notebooks(self.demos.folder)[number].name, self.say.error(error)
        tile = Tile(str(number), title, topic, self.link(title, demo=number))
        return Item([tile], self._links({"demo": number}, sheet=number))

    def _games(self) -> list[Item]:
        say = self.say

        def game(table: str, sign: str, title: str, text: str) -> Item:
            return Item([Tile(sign, title, text, self.link(title, table=table))], self._links({"table": table}))

        odds = say("Ask whether a card will come, let the class guess, and see it checked.")
        deal = say("Each pupil plays the same deal. Can anybody beat the bots?")
        vote = say("Meet the game: the class chooses each turn, then hears what the coach thinks.")
        teams = say("Tables of three or four play one deal, each pupil with a hidden hand.")
        workshop = say("For a computing class: write a bot, and race it against ours. On each computer, run:")
        return [
            game("odds", "%", say("Live odds"), odds),
            game("vote", "?", say("Vote on a turn"), vote),
            game("deal", "=", say("One deal for all"), deal),
            game("teams", "&", say("Teams at tables"), teams),
            Item([Tile("{}", say("Your bot"), workshop)], [Command(_WORKSHOP)]),
        ]

    def _links(self, start: dict[str, object], **printout: Any) -> Sequence[Block]:
        """To the page at which an entry starts on the projector, and to its printouts if it has any."""
        projector = Link(self.say("Projector"), self.visit.link("classroom", **start, projector=1))
        # Pupils type their code on this page. At a public address the key is one press further, beside the plan.
        return [projector, *sheet_links(self.visit, printout, key=self.visit.local)] if printout else [projector]
