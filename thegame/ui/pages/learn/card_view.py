"""The two strategy cards, each of which prints on one page."""

from collections.abc import Iterator
from dataclasses import replace

from thegame.course.strategy import CARD, SECOND_CARD
from thegame.language.strategy import strength_rows
from thegame.ui.board.blocks import Block, Box, Grid, Heading, Print, Row, Text, Tile, Wide
from thegame.ui.pages.learn.screen import Screen


def card_screen(screen: Screen, *, second: bool = False) -> Iterator[Block]:
    say = screen.say
    links = screen.link(say("First card"), {"tab": "card"}), screen.link(say("Second card"), {"tab": "card2"})
    yield Row([replace(link, current=index == second) for index, link in enumerate(links)])
    title = say("The Game: second strategy card") if second else say("The Game: strategy card")
    about = say("Give each turn a price in points, and play the cheapest. A live card is one not yet played.")
    if second:
        about = say("Price the table that your turn leaves, hand included. Count only what differs between two turns.")
    rules = enumerate(SECOND_CARD if second else CARD, 1)
    evidence = say("Does it work? A bot that follows only this card, beside the others on the same deals")
    sheet = [
        Row([Heading(title), Print(say("Print the card"))]),
        Text(about),
        Box([Tile(str(number), say(rule.title), say(rule.text)) for number, rule in rules], "rules"),
        Heading(evidence),
        Wide(evidence, Grid(*strength_rows(say))),
    ]
    yield Box(sheet, "section paper")
