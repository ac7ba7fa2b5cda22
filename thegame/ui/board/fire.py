"""The question that every table asks before a turn ends with fire due."""

from collections.abc import Iterator

from thegame.engine.view import View
from thegame.language import Translator
from thegame.ui.board.blocks import Block, Button, Heading, Row, Text


def fire_question(say: Translator, view: View) -> Iterator[Block]:
    """A sheet whose answers are `close` and `burn`. A view of the mover's hand also tells which cards would cover."""
    yield Heading(say("End the turn, and lose?"))
    for pile in view.due:
        words = [say("The {card} on pile {pile} must be covered in this turn.", card=view.tops[pile], pile=pile)]
        if view.seat == view.mover:
            covers = ", ".join(str(play.card) for play in view.legal if play.pile == pile)
            words.append(
                say("You can cover it with: {cards}.", cards=covers) if covers else say("No card of yours fits there.")
            )
        yield Text(" ".join(words), "warn")
    yield Row([Button(say("Back to the table"), "close", primary=True), Button(say("End it and lose"), "burn")])
