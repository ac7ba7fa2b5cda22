"""Players that decide from one seat's view."""

from thegame.bots.bot import BOT_NAMES, Bot, BotFailure, load_bot, play_out

__all__ = ["BOT_NAMES", "Bot", "BotFailure", "load_bot", "play_out"]
