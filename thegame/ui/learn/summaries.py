"""The two tabs that are only read: the strategy cards, and the learner's progress."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Final

from thegame.course.evening import table_size
from thegame.course.progress import unsolved
from thegame.course.puzzles import puzzles
from thegame.course.strategy import CARD, SECOND_CARD, SHORT_CARD, saving
from thegame.engine.errors import phrase
from thegame.language import Translator
from thegame.language.course import strength_rows
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Box, Button, Figure, Grid, Heading, Paragraph, Print, Row, Tile
from thegame.ui.browser import Event
from thegame.ui.learn.state import Learner, Screen, TabPlace, section

STRATEGY_CARDS: Final = {
    "short": phrase("Rules of thumb"),
    "card": phrase("Basic strategy"),
    "card2": phrase("Advanced strategy"),
}


@dataclass(frozen=True)
class StrategyCard(TabPlace):
    name: str

    tab = "short"

    @property
    def params(self) -> dict[str, str]:
        return {"tab": self.name}

    def blocks(self, screen: Screen) -> Iterator[Block]:
        say = screen.say
        yield Row(screen.tabs({tab: say(label) for tab, label in STRATEGY_CARDS.items()}, self.name))
        yield from _rules_of_thumb(screen) if self.name == "short" else [_card(say, second=self.name == "card2")]


def _rules_of_thumb(screen: Screen) -> Iterator[Block]:
    say, found = screen.say, saving(table_size(screen.progress))
    # The last rule is about requests.
    rules = SHORT_CARD[: -1 if found.players == 1 else None]
    worth = say(
        "In {games} test games, bots that followed only these rules, and remembered no played cards, ended with about "
        "{card} cards left. Bots that only took the smallest step ended with about {plain}.",
        games=say.number(found.games),
        card=say.number(found.with_card),
        plain=say.number(found.smallest_steps),
    )
    table = say.plural("These figures are for {n} player.", "These figures are for {n} players.", found.players)
    sheet = [
        Row([Heading(say("The Game: rules of thumb")), Print(say("Print the card"))]),
        Box([Tile(str(number), "", say(rule)) for number, rule in enumerate(rules, 1)], "rules"),
        Paragraph(f"{worth} {table}", "quiet"),
    ]
    yield Box(sheet, "section paper")
    simpler = say(
        "These rules are simpler than the lessons, so that a whole table can follow them. If you can count the "
        "played cards, go by the lessons: “careful” then allows a small step, and with the deck empty you stop "
        "before you skip a partner's card."
    )
    yield Paragraph(simpler, "quiet")
    yield Row([screen.link(say("Playing with real cards?"), {"page": "review", "tab": "position"})])


def _card(say: Translator, *, second: bool) -> Block:
    title = say("The Game: advanced strategy card") if second else say("The Game: basic strategy card")
    about = say(
        "Add up the points that each turn costs, and play the turn with the fewest. A card skips all the unplayed "
        "cards between it and the top of its pile."
    )
    if second:
        about = say(
            "Here a turn both costs and earns points, for the piles and for the cards that you keep. Play the turn "
            "that costs least in all. Count only what differs between two turns."
        )
    rules = enumerate(SECOND_CARD if second else CARD, 1)
    evidence = say("How a bot that follows only these rules compares with other bots, on the same deals")
    sheet = [
        Row([Heading(title), Print(say("Print the card"))]),
        Paragraph(about),
        Box([Tile(str(number), say(rule.title), say(rule.text)) for number, rule in rules], "rules"),
        Heading(evidence),
        Grid(*strength_rows(say), wide=evidence),
    ]
    return Box(sheet, "section paper")


@dataclass(frozen=True)
class ProgressTab(TabPlace):
    """The notebook draws its charts."""

    confirming: bool = False
    erased: bool = False

    @property
    def params(self) -> dict[str, str]:
        return {"tab": "progress"}

    def update(self, learner: Learner, event: Event) -> Learner:
        if event.action == "erase" and self.confirming:
            return replace(learner, library=learner.library.without_progress(), place=ProgressTab(erased=True))
        return learner.at(ProgressTab(event.action == "reset")) if event.action in ("reset", "close") else learner

    def scene(self, screen: Screen) -> Scene:
        return replace(super().scene(screen), sheet=_reset_sheet(screen.say) if self.confirming else ())

    def blocks(self, screen: Screen) -> Iterator[Block]:
        say = screen.say
        if self.erased:
            yield Paragraph(say("Your progress has been deleted."), "good")
        yield Box(list(_figures(screen)), "figures")
        kept = say(
            "Your progress is kept with your games. Under My games you can export both to a file, or import them."
        )
        ways = [
            screen.link(say("My games"), {"page": "review", "tab": "games"}),
            Button(say("Reset progress"), "reset"),
        ]
        yield section(say("Where your progress is kept"), Paragraph(kept), Row(ways))


def _reset_sheet(say: Translator) -> list[Block]:
    buttons = [
        Button(say("Keep it"), "close", primary=True),
        Button(say("Export progress"), "export"),
        Button(say("Delete it all"), "erase"),
    ]
    question = say("Delete all your progress? This cannot be undone. Your games stay in My games.")
    return [Heading(say("Reset progress")), Paragraph(question), Row(buttons)]


def _figures(screen: Screen) -> Iterator[Figure]:
    say, progress, syllabus = screen.say, screen.progress, screen.learner.syllabus
    lessons = [*syllabus.lessons.values(), *syllabus.advanced.values()]
    yield Figure(f"{sum(not unsolved(lesson, progress) for lesson in lessons)}/{len(lessons)}", say("lessons done"))
    yield Figure(f"{sum(name in progress.puzzles for name in puzzles())}/{len(puzzles())}", say("puzzles solved"))
    yield Figure(
        f"{len(progress.mended)}/{len(progress.mended) + len(progress.open_mistakes)}", say("mistakes put right")
    )
    won = sum(not game.cards_left for game in progress.games.values())
    yield Figure(f"{won}/{len(progress.games)}", say("games won"))
