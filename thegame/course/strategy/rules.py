"""The cards' texts. `bots.card` and `bots.card2` play by these numbers, and tests hold them together."""

from typing import Final, NamedTuple

from thegame.coach.themes import Theme
from thegame.course.topics import Skill, Topic
from thegame.engine.errors import phrase


class Rule(NamedTuple):
    """`title` and `text` are English sentences for a translator."""

    theme: Topic
    title: str
    text: str


CARD: Final = (
    Rule(
        Theme.SMALL_STEPS,
        phrase("Take the smallest step"),
        phrase("Look at your nearest card for each of the four piles. Every card that it skips costs 1 point."),
    ),
    Rule(
        Theme.BACKWARD_TRICK,
        phrase("Make backward tricks"),
        phrase(
            "Play two cards 10 apart together, the far one first. Take off a point for each card that a trick wins "
            "back. Take off 3 for each pile whose trick card, the card 10 back, is still to come."
        ),
    ),
    Rule(
        Theme.FRESH_PILE,
        phrase("Keep one pile back"),
        phrase("A skipped card costs double if the other pile of that direction has already skipped it."),
    ),
    Rule(
        Theme.ORDER,
        phrase("Play cards on the way"),
        phrase("Before a backward trick, play your cards that lie on the way. They cost nothing."),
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
        phrase("Count the whole turn"),
        phrase("Add up all the cards that you must play. One long jump and a small step can cost less than two jumps."),
    ),
    Rule(
        Theme.LIVE_CARDS,
        phrase("Do not count played cards"),
        phrase("A card that is already played costs nothing. Remember which cards just ahead of each pile are played."),
    ),
    Rule(
        Theme.REQUESTS,
        phrase("Ask, and listen"),
        phrase(
            "Say “keep off” if you can take a pile back or hold its next two cards, and “careful” if you hold one of "
            "the two. To go against “keep off” costs 10 points. To skip a card after “careful” costs 4 more."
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

SECOND_CARD: Final = (
    Rule(
        Theme.SMALL_STEPS,
        phrase("Choose by the total"),
        phrase(
            "A move is a pile's nearest card, a backward trick, or a pair 10 apart with your cards on the way. Cover "
            "what you owe with the best total; of the moves that leave a card owed, try only the best 3. Then add any "
            "move that does not make the total worse."
        ),
    ),
    Rule(
        Theme.FRESH_PILE,
        phrase("Pay for skipped cards"),
        phrase(
            "Pay 1 point for each card that a pile skips, and 1 more if the other pile of that direction has skipped "
            "it too. Cards that a trick wins back repay you."
        ),
    ),
    Rule(
        Skill.LAST_PILE,
        phrase("Guard the last piles"),
        phrase(
            "Pay 1 more for a skipped card that is left with two piles, 4 more if with one, and 10 more if with none."
        ),
    ),
    Rule(
        Theme.STOPPING,
        phrase("Earn for played cards"),
        phrase("Alone, a played card earns 9, or 6 once the deck holds fewer than 20. In a team it earns 8."),
    ),
    Rule(
        Skill.EARLY_JUMP,
        phrase("Alone, bring your hand close"),
        phrase(
            "A kept card earns up to 5. It earns a point less for every 4 cards still to come that it would skip on "
            "its best pile. In a team, ignore this rule."
        ),
    ),
    Rule(
        Skill.SET_UP,
        phrase("Keep tricks in store"),
        phrase(
            "Earn 3 for each kept card that can take a pile back, and 3 for each kept pair 10 apart. "
            "You may stop halfway through a trick."
        ),
    ),
    Rule(
        Skill.FUEL,
        phrase("Keep cards for later tricks"),
        phrase("A kept card earns 3 for each card 10 away that is still to come. In a team it earns 2."),
    ),
    Rule(
        Theme.BACKWARD_TRICK,
        phrase("Leave tricks open"),
        phrase("Earn 5 for each pile whose trick card, the card 10 back, is still to come."),
    ),
    Rule(
        Theme.REQUESTS,
        phrase("Ask, and listen harder"),
        phrase(
            "Ask as on the basic card. Pay 20 to move a pile forward after “keep off”, and 8 to skip a card still to "
            "come after “careful”."
        ),
    ),
    Rule(
        Theme.ENDGAME,
        phrase("When the deck is empty"),
        phrase("A played card earns only 2, and kept cards earn nothing. Always play the game's last card."),
    ),
)


def rule(theme: int) -> Rule:
    """The rule that a lesson teaches."""
    return next(each for each in CARD if each.theme == theme)
