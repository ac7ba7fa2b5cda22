"""A packet of hints and verdicts from new deals, for a reader who knows only the rules.

Run `python -m research.reading FIRST_SEED [LANGUAGE] > packet.txt`.
"""

import sys
from collections.abc import Iterator
from itertools import count, islice
from random import Random
from typing import Final

from research.strategy.dilemmas import turn_starts
from thegame.bots import load_bot, play_out
from thegame.coach import advise
from thegame.engine.game import Game
from thegame.engine.rules import PILES, Rules
from thegame.engine.view import View
from thegame.language import Translator, coaching, translator

CASES: Final = 40
RIGHT_TURNS: Final = 8
"""Of the verdicts. Most turns of the bots are right, but a verdict on a right turn is one line."""
BOTS: Final = ("greedy", "planner", "card")

RULES: Final = """THE RULES
One to five players work together to play the 98 cards 2-99 on four piles.
Piles A and B start at 1 and go up. Piles C and D start at 100 and go down.
A card fits a rising pile if it is higher than the top card, and a falling pile if it is lower.
The backward trick: a card exactly 10 against the pile's direction fits too, such as 27 on a rising 37.
In a turn you play at least 2 cards (1 once the deck is empty), and as many more as you like. Then you refill your hand.
You win when all cards are played. You lose when the player to move must play a card and none fits.
The score is the cards left in all hands and the deck: fewer is better.
Nobody shows cards. A waiting player may make a request about a pile: "careful" (a small step at most) or "keep off".
Requests do not bind. The cards still to come are those in the deck or in a partner's hand.
"""


def positions(first_seed: int) -> Iterator[tuple[View, str]]:
    """One random position of each deal, with the bot that was playing it."""
    for seed in count(first_seed):
        bot = BOTS[seed // 3 % 3]
        game = play_out(Game.deal(Rules(1 + seed % 3), seed), load_bot(bot))
        yield Random(seed).choice(list(turn_starts(game))).view(), bot


def table_text(view: View) -> str:
    piles = ", ".join(f"{pile} ({'up' if pile.rises else 'down'}) {view.tops[pile]}" for pile in PILES)
    requests = ", ".join(f"player {each.seat}: {each.strength} on {each.pile}" for each in view.requests)
    lines = [
        f"Players: {view.rules.players}. Deck: {view.deck_size} cards. Piles: {piles}",
        f"Your hand: {' '.join(map(str, view.hand))}",
        *([f"Requests: {requests}"] if requests else []),
        f"Still to come: {' '.join(map(str, view.unseen))}",
    ]
    return "\n".join(lines)


def hints(say: Translator, first_seed: int) -> Iterator[str]:
    for view, _ in positions(first_seed):
        words = coaching.hint(say, advise(view))
        steps = [f"{number}. {step}" for number, step in enumerate(words.steps, 1)]
        yield "\n  ".join([f"{table_text(view)}\nThe hint:", *steps, *words.lines(say)[len(steps) :]])


def verdicts(say: Translator, first_seed: int) -> Iterator[str]:
    wanted = {True: RIGHT_TURNS, False: CASES - RIGHT_TURNS}
    for view, bot in positions(first_seed):
        advice = advise(view, turn := load_bot(bot).plan(view))
        if advice.tried and wanted[right := advice.tried.grade.is_right]:
            wanted[right] -= 1
            played = ", ".join(f"{card} on {pile}" for card, pile in turn)
            yield "\n  ".join(
                [f"{table_text(view)}\nYou played {played}. The verdict:", *coaching.comparison(say, advice)]
            )


def packet(first_seed: int, language: str = "en") -> str:
    say = translator(language)
    sets = {"H": hints(say, first_seed), "V": verdicts(say, first_seed + CASES)}
    cases = (f"== {name}{n}\n{case}\n" for name, made in sets.items() for n, case in enumerate(islice(made, CASES), 1))
    return "\n".join([RULES, *cases])


if __name__ == "__main__":
    print(packet(int(sys.argv[1]), *sys.argv[2:]))
