"""Positions for the studies to start from."""

from itertools import chain, islice
from random import Random
from typing import Final

from thegame.bots import load_bot
from thegame.bots.bot import next_steps
from thegame.engine.game import Game
from thegame.engine.rules import END_TURN, MOST_PLAYERS, Rules

_TURNS: Final = 42


def any_table(seed: int) -> Rules:
    """Standard rules. A third of the seeds play solo, and half of the teams make requests."""
    random = Random(seed)
    return Rules(max(1, random.randint(0, MOST_PLAYERS)), requests=random.random() < 0.5)


def reached_by(bot: str, seed: int) -> Game | None:
    """The start of a random turn of that bot's game, with the requests that stand; None if it ends sooner.

    The turn is chosen before the game is played. To choose among its turns would favour the bad decks of short games.
    """
    dealt = Game.deal(any_table(seed), seed)
    steps = next_steps(dealt, dict.fromkeys(dealt.rules.seats, load_bot(bot)))
    starts = chain([dealt], (game for game in steps if game.steps[-1] is END_TURN))
    game = next(islice(starts, Random(f"turn {seed}").randrange(_TURNS), None), None)
    if game is None or game.outcome:
        return None
    # A bot's silence would read as news, so the expert speaks for every waiting seat.
    return game.after(request for seat in game.view().partners for request in load_bot("expert").ask(game.view(seat)))
