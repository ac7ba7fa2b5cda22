"""Players that decide from one seat's view."""

from thegame.bots.bot import Bot, BotFailure
from thegame.bots.driver import play_out
from thegame.bots.loading import BOT_NAMES, load_bot

__all__ = ["BOT_NAMES", "Bot", "BotFailure", "load_bot", "play_out"]
