"""Positions for the studies to start from."""

from random import Random

from thegame.bots import load_bot, play_out
from thegame.engine.game import Game
from thegame.engine.rules import END_TURN, MOST_PLAYERS, Rules


def any_table(seed: int) -> Rules:
    """Standard rules. A third of the seeds play solo, and half of the teams make requests."""
    random = Random(seed)
    return Rules(max(1, random.randint(0, MOST_PLAYERS)), requests=random.random() < 0.5)


def reached_by(bot: str, seed: int) -> Game:
    """The start of a random turn of that bot's game, with the requests that stand before its first card."""
    finished = play_out(Game.deal(any_table(seed), seed), load_bot(bot))
    starts = [0, *(index + 1 for index, step in enumerate(finished.steps) if step is END_TURN)]
    game = finished.rewound(Random(f"turn {seed}").choice(starts[:-1] or starts))
    # A bot's silence would read as news, so the expert speaks for every waiting seat.
    return game.after(request for seat in game.view().partners for request in load_bot("expert").ask(game.view(seat)))
