"""The card's text: one rule for each lesson. `bots.card` plays by these numbers, and a test holds the two together."""

from typing import Final, NamedTuple

from thegame.coach.themes import Theme
from thegame.engine.errors import phrase


class Rule(NamedTuple):
    """`title` and `text` are English sentences for a translator."""

    theme: Theme
    title: str
    text: str


CARD: Final = (
    Rule(
        Theme.SMALL_STEPS,
        phrase("Take the cheapest step"),
        phrase("Look at your nearest card for each of the four piles. Every card that it jumps over costs 1 point."),
    ),
    Rule(
        Theme.BACKWARD_TRICK,
        phrase("Make backward tricks"),
        phrase(
            "Play two cards 10 apart as one move, far card first. Pay for where the pile ends; cards won back pay you. "
            "A top whose 10-back card may still come is worth 3 points: try to leave one, and not to cover one."
        ),
    ),
    Rule(
        Theme.FRESH_PILE,
        phrase("Keep one pile fresh"),
        phrase("A card costs double if the other pile of that direction has already passed it."),
    ),
    Rule(
        Theme.ORDER,
        phrase("Tuck cards in"),
        phrase("Before you go back, play the cards of yours that lie on the way out. They ride for free."),
    ),
    Rule(
        Theme.STOPPING,
        phrase("Do not pay for extra cards"),
        phrase(
            "After the minimum, play only moves that cost nothing. Be strict alone; a team can afford a point or two."
        ),
    ),
    Rule(
        Theme.LEAST_BAD_JUMP,
        phrase("Price the whole turn"),
        phrase("Add up all the cards that you owe. One long jump with a close card after it can beat two medium ones."),
    ),
    Rule(
        Theme.LIVE_CARDS,
        phrase("Count live cards only"),
        phrase("Cards that have been played cost nothing to jump over. Remember the gaps just ahead of each pile."),
    ),
    Rule(
        Theme.REQUESTS,
        phrase("Ask, and listen"),
        phrase(
            "Say “keep off” if you can take a pile back or hold its next two live cards, “careful” if you hold one "
            "of the two. When asked, add 10 points for “keep off”, and 4 for “careful” unless you pass nothing."
        ),
    ),
    Rule(
        Theme.ENDGAME,
        phrase("Slow down at the end"),
        phrase("Once the deck is empty, play the one card that you owe, and after it only moves that cost nothing."),
    ),
    Rule(
        Theme.JUDGEMENT,
        phrase("Judge the decision"),
        phrase("Ask whether the turn was right on what you knew. One deal proves nothing either way."),
    ),
)


def rule(theme: int) -> Rule:
    """The rule that a lesson teaches."""
    return next(each for each in CARD if each.theme == theme)
