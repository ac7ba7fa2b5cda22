"""The coach's rules of thumb, and the names of the ledger's lines."""

from typing import Final

from thegame.coach.ledger import Line
from thegame.coach.principles import Principle
from thegame.engine.errors import phrase
from thegame.language.translator import Translator

_PRINCIPLES: Final = {
    Principle.SMALL_STEPS: phrase("Small steps keep room for later."),
    Principle.SEEK_TRICKS: phrase("Look for cards ten apart first."),
    Principle.TRICK_IN_TIME: phrase("Cash a trick when it spares you a jump."),
    Principle.TRICK_CAN_WAIT: phrase("Alone, a trick can wait."),
    Principle.KEEP_PAIRS: phrase("Keep cards ten apart together."),
    Principle.PREPARE_TRICKS: phrase("Stop where your own card rewinds the pile."),
    Principle.INVITE_TRICKS: phrase("Prefer tops that can still be rewound."),
    Principle.KEEP_HALVES: phrase("Keep cards that may yet pair up."),
    Principle.STORE_TRICKS: phrase("A stored trick pays for a later turn."),
    Principle.KEEP_FRESH: phrase("Keep one pile of each direction back."),
    Principle.KEEP_PILES_OPEN: phrase("A pile's last places are worth the most."),
    Principle.WEIGH_PILES: phrase("Ask which pile can best spare the room."),
    Principle.KEEP_REWIND: phrase("Do not spend what a trick has just won."),
    Principle.TRY_ORDERS: phrase("Try your cards in another order."),
    Principle.PLAN_TWO_TURNS: phrase("Plan this turn and the next together."),
    Principle.CRAMPED_FIRST: phrase("Play cards with one pile first."),
    Principle.STOP_IN_TIME: phrase("An extra card must be nearly free."),
    Principle.PLAY_CHEAP: phrase("Take a cheap play before a partner spoils it."),
    Principle.PLAY_ON: phrase("Judge a jump by how many cards it places."),
    Principle.PLAY_MORE: phrase("More cards for little room is a good trade."),
    Principle.SAVE_CHEAP: phrase("Cheap cards are fuel for bad turns."),
    Principle.LEAST_JUMP: phrase("When you must jump, pass the fewest live cards."),
    Principle.JUMP_TO_HAND: phrase("Jump to where your hand is crowded."),
    Principle.SHED_FAR: phrase("Place awkward cards first; keep the easy ones."),
    Principle.PASS_SAFE_CARDS: phrase("Passing is cheap while cards keep other piles."),
    Principle.COUNT_LIVE: phrase("Count live cards, not numbers."),
    Principle.LAST_PILE: phrase("Guard each card's last pile."),
    Principle.LISTEN: phrase("A request signals good cards for that pile."),
    Principle.NEXT_MUST_MOVE: phrase("First make sure that the next turn can be played."),
    Principle.COUNT_THE_END: phrase("Near the end, count it out."),
    Principle.GO_OUT: phrase("An empty hand cannot get stuck."),
    Principle.LAST_CARDS: phrase("With no deck, each cheap card buys a turn."),
    Principle.MIND_FIRE: phrase("Fire dictates a turn: plan its cover first."),
}

_LINES: Final = {
    Line.ROOM: phrase("Room"),
    Line.STRANDED: phrase("Cards with no pile"),
    Line.PLAYED: phrase("Cards played"),
    Line.HAND: phrase("My next turns"),
    Line.TRICKS: phrase("Tricks in store"),
    Line.HOPES: phrase("Tricks hoped for"),
    Line.REQUESTS: phrase("Requests heeded"),
    Line.RISK: phrase("Risk of losing"),
}


def principle_words(say: Translator, principle: Principle) -> str:
    return say(_PRINCIPLES[principle])


def line_name(say: Translator, line: Line) -> str:
    return say(_LINES[line])
