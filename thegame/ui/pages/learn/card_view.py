"""The strategy card, which prints on one page."""

from collections.abc import Iterator

from thegame.course.strategy import CARD
from thegame.language.strategy import strength_rows
from thegame.ui.board.blocks import Block, Box, Grid, Heading, Print, Row, Text, Tile, Wide
from thegame.ui.pages.learn.screen import Screen


def card_screen(screen: Screen) -> Iterator[Block]:
    say = screen.say
    evidence = say("Does it work? A bot that follows only this card, beside the others on the same deals")
    sheet = [
        Row([Heading(say("The Game: strategy card")), Print(say("Print the card"))]),
        Text(say("Give each turn a price in points, and play the cheapest. A live card is one not yet played.")),
        Box([Tile(str(number), say(rule.title), say(rule.text)) for number, rule in enumerate(CARD, 1)], "rules"),
        Heading(evidence),
        Wide(evidence, Grid(*strength_rows(say))),
    ]
    yield Box(sheet, "section paper")
