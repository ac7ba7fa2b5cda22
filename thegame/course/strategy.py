"""The three cards for a real table, and how well bots play by them.

Each card has a bot that follows its text, and tests hold the two together: `research.habits.short_card`, `bots.card`
and `bots.card2`.
"""

from functools import cache
from importlib.resources import files
from typing import Final, NamedTuple

import msgspec
from msgspec import Struct

from thegame.coach.figures import Result, figures
from thegame.coach.themes import Theme
from thegame.course.topics import Skill, Topic
from thegame.engine.errors import phrase


class Rule(NamedTuple):
    """`title` and `text` are English sentences for a translator."""

    theme: Topic
    title: str
    text: str


SHORT_CARD: Final = (
    phrase("Take a pile backwards whenever you can, even if you need two cards for it."),
    phrase(
        "If you cannot, play the card that is closest to its pile. Numbers that you remember as played do not count."
    ),
    phrase(
        "Look for cards 10 apart. If you want to play 35 on a rising pile and also hold 45 and 55, play 55, 45, 35. "
        "Any other cards of yours that fit on the way go first."
    ),
    phrase("Stop when you have played enough. In a team, go on while a card is 5 or less from its pile."),
    phrase(
        "Say “keep off” when you hold a pile's trick card or both of its next two numbers, and “careful” when you "
        "hold one of the two. If a partner says either, only go backwards there, unless you must play and every other"
        " card is more than 10 away."
    ),
)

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
        phrase("Keep one pile in reserve"),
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


class Saving(Struct, frozen=True):
    """Mean cards left on the same deals, under the standard rules. `margin` is the 95% margin of the difference."""

    players: int
    games: int
    smallest_steps: float
    with_card: float
    margin: float


@cache
def saving(players: int) -> Saving:
    savings = msgspec.json.decode((files(__package__) / "short_card.json").read_bytes(), type=list[Saving])
    return next(each for each in savings if each.players == players)


class Case(Struct, frozen=True):
    """Of `turns` in one case of a skill's rule, the idea was `right` in so many, and gained `cards` on average.

    For reading a partner, `turns` counts unseen cards, and `right` those that the partner held.
    """

    skill: int
    players: int
    case: int
    turns: int
    right: int
    cards: float


class Mark(Struct, frozen=True):
    """The cards that a bot loses per turn, alone or beside `expert` partners. `spread` is that of single games."""

    bot: str
    team: bool
    loss: float
    spread: float


class Advanced(Struct, frozen=True):
    """What `research strategy --advanced` measured."""

    results: tuple[Result, ...]
    cases: tuple[Case, ...]
    marks: tuple[Mark, ...]


@cache
def advanced() -> Advanced:
    return msgspec.json.decode((files(__package__) / "advanced.json").read_bytes(), type=Advanced)


def results() -> dict[str, tuple[Result, ...]]:
    """Each bot's results by table size, the weakest bot first."""
    *simple, expert = figures().by_bot.items()
    return dict([*simple, ("card2", advanced().results), expert])
