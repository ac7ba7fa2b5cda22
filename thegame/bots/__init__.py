"""Players that decide from one seat's view, and how to load one."""

from collections.abc import Callable
from importlib import import_module
from typing import Final, TypeAlias

from thegame.bots.bot import Bot, BotFailure, Expert, FunctionBot, Greedy, play_out
from thegame.bots.card import Card
from thegame.bots.card2 import Card2
from thegame.bots.planner import Planner
from thegame.engine.errors import phrase
from thegame.engine.view import View

__all__ = ["BOT_NAMES", "Bot", "BotFailure", "load_bot", "play_out"]

BotSource: TypeAlias = str | Callable[[View], object]

_BUILT_IN: Final[dict[str, Bot]] = {bot.name: bot for bot in (Greedy(), Planner(), Card(), Card2(), Expert())}
BOT_NAMES: Final = tuple(_BUILT_IN)


def load_bot(name: BotSource) -> Bot:
    """One of `BOT_NAMES`, a function of a view, or `module:function`.

    The last imports code, so never take it from a link or a file.
    """
    if callable(name):
        return FunctionBot(getattr(name, "__name__", repr(name)), name)
    if name in _BUILT_IN:
        return _BUILT_IN[name]
    module, _, attribute = name.partition(":")
    if not module or not attribute:
        template = phrase("There is no bot “{name}”: choose from {names}, or give module:function.")
        raise BotFailure(template, name=name, names=", ".join(BOT_NAMES))
    try:
        function = getattr(import_module(module.removesuffix(".py")), attribute)
    except (Exception, SystemExit) as error:
        cause = f"{type(error).__name__}: {error}"
        raise BotFailure(phrase("Cannot load bot {name}: {error}"), name=name, error=cause) from error
    if not callable(function):
        raise BotFailure(phrase("Bot {name} is not a function."), name=name)
    return FunctionBot(name, function)
