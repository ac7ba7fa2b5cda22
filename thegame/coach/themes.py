"""The themes of the lessons, and the rules of thumb that the coach gives as tips."""

from enum import Enum, IntEnum
from typing import Final

from thegame.engine.errors import phrase


class Theme(IntEnum):
    """The value is the number of the lesson."""

    SMALL_STEPS = 1
    BACKWARD_TRICK = 2
    FRESH_PILE = 3
    ORDER = 4
    STOPPING = 5
    LEAST_BAD_JUMP = 6
    LIVE_CARDS = 7
    REQUESTS = 8
    ENDGAME = 9
    JUDGEMENT = 10


class Tip(Enum):
    """What to take from one turn to the next game. The value is its sentence."""

    SMALL_STEPS = phrase("Find your nearest card for each pile, and play those that skip the fewest.")
    TRICK = phrase("Check each pile for a card exactly 10 back: that backward trick wins back room.")
    PAIR = phrase(
        "With two cards 10 apart, play the higher one first on a rising pile, or the lower one on a falling pile. "
        "The other is then a backward trick."
    )
    TRICK_NOW = phrase("In a team, a backward trick is usually best made at once, before a partner plays on the pile.")
    SAVE_TRICK = phrase("If your next turn looks hard, save a backward trick for it.")
    PREPARE_TRICK = phrase("When you compare jumps, see whether one leaves you a backward trick for next turn.")
    TRICK_MAY_COME = phrase("A top card is worth more while the card 10 back from it is still to come.")
    PILE_BACK = phrase("Of two piles that go the same way, jump on the one that is further along, and save the other.")
    KEEP_OPEN = phrase("Do not close a pile early. The fewer piles are open, the longer your jumps.")
    ON_THE_WAY = phrase("Before you skip a card of your own, play it on the way.")
    FIRE = phrase("A fire card must be covered by the end of the next turn, so plan its cover first.")
    STOP = phrase("Once you have played enough cards, do not jump. Draw, and hope for closer cards.")
    KEEP_EASY = phrase("Do not spend your last easy cards on extra plays: next turn you must play again.")
    PLAY_EASY = phrase("In a team, an easy card is often best played now, before a partner moves the pile past it.")
    MORE_CARDS = phrase("A jump is worth more if it lets you play several cards.")
    LEAST_JUMP = phrase("If you have to jump, count the cards that each jump would skip.")
    ONE_JUMP = phrase("If you have to jump, jump on one pile only, and go on from there.")
    LAND_NEAR = phrase("If you jump, land next to your other cards.")
    TWO_TURNS = phrase("Look at the cards that you keep: they must make your next turn.")
    COUNT = phrase("Count only the cards that are not yet played. A long gap can be almost empty.")
    LAST_PILES = phrase("Before you skip a card, check which other piles still take it.")
    LAST_CHANCE = phrase("In a team, play a card that has only one pile left before a partner skips it.")
    LAST_HOPE = phrase("When cards have no pile, look for a backward trick that can save them.")
    LISTEN = phrase("A request means that a partner has good cards for that pile. Use another if you can.")
    PLAN_THE_END = phrase("Near the end, find a place for every card that is left before you play one.")

    @property
    def theme(self) -> Theme:
        """The basic lesson that teaches it."""
        return next(theme for theme, tips in _TAUGHT.items() if self in tips)

    @property
    def advanced_lesson(self) -> int | None:
        """The number of the advanced lesson that teaches it better, if there is one."""
        return {Tip.LAST_PILES: 1, Tip.PREPARE_TRICK: 2, Tip.TWO_TURNS: 3, Tip.KEEP_EASY: 4}.get(self)


_TAUGHT: Final = {
    Theme.SMALL_STEPS: (Tip.SMALL_STEPS,),
    Theme.BACKWARD_TRICK: (Tip.TRICK, Tip.PAIR, Tip.SAVE_TRICK, Tip.PREPARE_TRICK, Tip.TRICK_MAY_COME),
    Theme.FRESH_PILE: (Tip.PILE_BACK, Tip.KEEP_OPEN),
    Theme.ORDER: (Tip.ON_THE_WAY, Tip.TWO_TURNS, Tip.FIRE),
    Theme.STOPPING: (Tip.STOP, Tip.KEEP_EASY, Tip.PLAY_EASY, Tip.TRICK_NOW),
    Theme.LEAST_BAD_JUMP: (Tip.LEAST_JUMP, Tip.ONE_JUMP, Tip.LAND_NEAR, Tip.MORE_CARDS),
    Theme.LIVE_CARDS: (Tip.COUNT, Tip.LAST_PILES, Tip.LAST_CHANCE, Tip.LAST_HOPE),
    Theme.REQUESTS: (Tip.LISTEN,),
    Theme.ENDGAME: (Tip.PLAN_THE_END,),
}
