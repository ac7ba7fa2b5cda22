"""The strategy card, which prints on one page."""

from collections.abc import Iterator

from markupsafe import Markup

from thegame.course.strategy import CARD
from thegame.language import Translator
from thegame.language.markup import tag
from thegame.language.strategy import strength_rows
from thegame.ui.learn.screens.parts import button, face


def card_screen(say: Translator) -> Iterator[Markup]:
    rules = (
        tag("li", face(int(rule.theme)), tag("div", tag("h3", say(rule.title)), tag("p", say(rule.text))))
        for rule in CARD
    )
    head, rows = strength_rows(say)
    evidence = say("Does it work? A bot that follows only this card, beside the others on the same deals")
    table = tag(
        "table",
        tag("thead", tag("tr", (tag("th", text, scope="col") for text in head))),
        tag(
            "tbody",
            (tag("tr", tag("th", name, scope="row"), (tag("td", cell) for cell in cells)) for name, *cells in rows),
        ),
    )
    yield tag(
        "article.tg-panel.ld-stack.ld-card",
        tag("header", tag("h2", say("The Game: strategy card")), button(say("Print the card"), "print", primary=True)),
        tag("p", say("Give each turn a price in points, and play the cheapest. A live card is one not yet played.")),
        tag("ol.ld-rules", rules),
        tag("h3", evidence),
        tag("div.ld-scroll", table, tabindex=0, role="group", aria_label=evidence),
    )
