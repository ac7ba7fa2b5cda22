"""Bots at a table. This is the dealer: it holds the game, and shows each bot its own view alone."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from thegame.bots.bot import Bot
from thegame.engine.rules import END_TURN, Turn

if TYPE_CHECKING:
    from thegame.engine.game import Game


def next_steps(game: "Game", bots: Mapping[int, Bot]) -> Iterator["Game"]:
    """The game after each step that the bots, given by seat, take until it ends or a person is to play.

    Waiting bots may ask before every card. The mover keeps its plan, and thinks again only if somebody has asked.
    """
    plan: Turn | None = None
    while game.outcome is None:
        if game.rules.requests:
            for seat, bot in bots.items():
                if seat != game.mover and game.hands[seat - 1]:
                    for request in bot.ask(game.view(seat)):
                        game, plan = game.play(request), None
                        yield game
        if game.mover not in bots:
            return
        if plan is None:
            plan = bots[game.mover].plan(game.view())
        game, plan = (game.play(plan[0]), plan[1:]) if plan else (game.play(END_TURN), None)
        yield game


def play_out(game: "Game", bots: Bot | Mapping[int, Bot]) -> "Game":
    """The game when the bots, by seat or one for all seats, have nothing more to do."""
    seated = bots if isinstance(bots, Mapping) else dict.fromkeys(game.rules.seats, bots)
    return [game, *next_steps(game, seated)][-1]
