"""The rules as the Play page tells them: a few words beside a new game, and the Rules dialog."""

from collections.abc import Iterator
from itertools import pairwise

from thegame.engine.rules import Pile, Rules
from thegame.engine.view import View
from thegame.language import Translator
from thegame.ui.board.blocks import Block, Bullets, Button, Fold, Heading, Link, Paragraph, Row, Run
from thegame.ui.turn import Linker


def first_words(say: Translator, view: View) -> Iterator[Block]:
    yield Heading(say("Nobody leaves until the cards are gone"))
    yield Paragraph(say("Play all 98 cards and you win. The smaller your steps, the longer the piles last."))
    yield Paragraph(say("A pile also takes the card that is exactly 10 the wrong way: the backward trick."))
    if view.requests:
        yield Paragraph(say("A speech bubble is a partner's request about that pile. Heed it if you can."))


def rules_sheet(say: Translator, rules: Rules, link_to: Linker | None) -> Iterator[Block]:
    yield Heading(say("How to play"))
    yield Paragraph(say("You are one team. Get rid of all 98 cards, numbered 2 to 99, on four piles."))
    if rules.fire:
        yield from [Heading(say("This game is On Fire")), *_on_fire(say)]
    yield Heading(say("Two piles go up, two go down"))
    yield Row([_run(Pile.A, 4, 12, 15), _run(Pile.C, 95, 91, 80)])
    yield Paragraph(
        say(
            "A and B take any higher card, and C and D any lower one. The cards that you skip will need "
            "another pile, so keep your steps small."
        )
    )
    yield Heading(say("Your turn"))
    yield Paragraph(
        say(
            "Play at least two cards, on any piles, and more if you like. Then end the turn and draw back to a full "
            "hand. Once the deck is empty, one card is enough. Under the expert rules the minimum is three."
        )
    )
    if rules.house:
        numbers = say("Hand size: {hand}. Minimum per turn: {least}.", hand=rules.hand_size, least=rules.minimum())
        yield Paragraph(f"{say('This table has house rules.')} {numbers}", "warn")
    yield Heading(say("The backward trick"))
    yield Row([_run(Pile.B, 31, 37, 27), _run(Pile.D, 68, 65, 75)])
    yield Paragraph(
        say(
            "A pile also takes the card that is exactly 10 the wrong way. This is the backward trick, or "
            "trick for short."
        )
    )
    yield Heading(say("Talk, but no numbers"))
    yield Paragraph(
        say(
            "While somebody else plays, you may make a request about a pile. “Careful” asks for a small step "
            "at most, and “Keep off” asks for no card at all. Nobody has to obey. A request ends when the "
            "pile changes, or when your own turn begins."
        )
    )
    yield Heading(say("The end"))
    yield Paragraph(
        say(
            "You win when every card is played. You lose when a player must play a card and none fits. The "
            "score is the number of cards left in the hands and the deck. Fewer than 10 is almost a win."
        )
    )
    yield Fold(say("What the coach's words and pictures mean"), [Bullets(_glossary(say))])
    keys = [
        say("1 to 8 choose a card, and A, B, C or D plays it."),
        say("E ends the turn, U undoes, H gives a hint, W asks about your turn, P pauses the bots."),
        say("Tab, the arrows and Enter reach every card, pile and button."),
    ]
    if not rules.fire:
        yield Fold(say("The On Fire expansion (choose it under New game)"), list(_on_fire(say)))
    yield Fold(say("Keyboard"), [Bullets(keys)])
    onward = [Link(say("Learn by playing"), link_to("learn", guide=1))] if link_to else []
    yield Row([Button(say("Back to the table"), "close", primary=True), *onward])


def _run(pile: Pile, *cards: int) -> Run:
    steps = list(pairwise(cards))
    notes = [f"{card - top:+}".replace("-", "−") for top, card in steps]
    return Run(pile, cards, notes, lit=[card for top, card in steps if card == pile.backward_card(top)])


def _on_fire(say: Translator) -> Iterator[Block]:
    yield Paragraph(
        say(
            "The cards 22, 33, 44, 55, 66 and 77 set their pile on fire. Cover such a card in the same turn or in "
            "the next, whoever has that turn. If it is still on top after that, the game is lost."
        )
    )
    yield Paragraph(
        say(
            "This tutor adds three rulings of its own. If you play alone, the next turn is yours. A fire card"
            " laid on another starts a new deadline. The game's last card wins, even if a pile is burning."
        ),
        "quiet",
    )


def _glossary(say: Translator) -> list[str]:
    return [
        say("The cards still to come are those in the deck and in your partners' hands."),
        say(
            "If you play 26 on a rising 23, it skips 24 and 25. Cards in your own hand count as skipped too, but cards"
            " that are already played do not."
        ),
        say(
            "A small step skips at most two cards, and a jump skips more. An easy card is one of yours that would"
            " skip few cards or none."
        ),
        say("An extra card is one that you play beyond the turn's minimum."),
        say("A pile's trick card is the card that would make a backward trick there. For a rising 54, it is 44."),
        say(
            "A pile's room is the cards that it can still take, and a pile with no room is closed. A trick wins back "
            "room, because some skipped cards fit again."
        ),
        say("A card has no pile when all four piles have skipped it. Only a backward trick can still save it."),
        say(
            "The coach gives hints and grades your turns, and sees only what you see. Its forecasts suppose that "
            "the expert, the strongest bot, plays the rest of the game."
        ),
        say("A shuffle is one way in which the cards still to come may lie. The coach tries a turn on many shuffles."),
        say(
            "An inaccuracy is a little worse than the best turn, a mistake is clearly worse, and a blunder is much "
            "worse. A turn costs, or loses, 2 cards if it leaves 2 more at the end of the game, on average."
        ),
        say(
            "“What the piles still take” is a number line with a band for each pile. Under it are your hand "
            "and the cards still to come."
        ),
        say(
            "“What may come” shows, for each pile, the chance that you draw its trick card or a small step, or "
            "that a partner holds one."
        ),
    ]
