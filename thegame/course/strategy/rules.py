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
        phrase("Pay for passed cards"),
        phrase(
            "Pay 1 for each live card that a pile passes, and 1 more if its twin has passed it too. "
            "Cards that a trick wins back repay you."
        ),
    ),
    Rule(
        Skill.LAST_PILE,
        phrase("Guard the last piles"),
        phrase(
            "Pay 1 more for a passed card that is left with two piles, 4 more if with one, and 10 more if with none."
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
            "A kept card earns up to 5: a point less for every 4 unseen cards that it would pass on its best pile. "
            "In a team, skip this rule."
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
        phrase("Keep cards that may pair up"),
        phrase("A kept card earns 3 for each unseen card that is 10 away from it. In a team it earns 2."),
    ),
    Rule(
        Theme.BACKWARD_TRICK,
        phrase("Leave tricks open"),
        phrase("Earn 5 for each pile whose 10-back card is unseen."),
    ),
    Rule(
        Theme.REQUESTS,
        phrase("Ask, and listen harder"),
        phrase(
            "Ask as on the first card. Pay 20 to advance a pile under “keep off”, and 8 to pass an unseen card "
            "under “careful”."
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
