"""Bots by name, or from a function."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Final, TypeAlias

from thegame.bots.bot import Bot, BotFailure
from thegame.bots.student import FunctionBot
from thegame.engine.errors import phrase
from thegame.engine.view import View

BotSource: TypeAlias = str | Callable[[View], object]

# Imported on demand, so that the simple bots never wait for the search.
_BUILT_IN: Final = {
    "greedy": "thegame.bots.greedy:Greedy",
    "planner": "thegame.bots.planner:Planner",
    "card": "thegame.bots.card:Card",
    "card2": "thegame.bots.card2:Card2",
    "expert": "thegame.bots.expert:Expert",
}
BOT_NAMES: Final = tuple(_BUILT_IN)


def load_bot(name: BotSource) -> Bot:
    """One of `BOT_NAMES`, a function of a view, or `module:function`.

    The last imports code, so never take it from a link or a file.
    """
    if callable(name):
        return FunctionBot(getattr(name, "__name__", repr(name)), name)
    if name in _BUILT_IN:
        return _built_in(name)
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


@cache
def _built_in(name: str) -> Bot:
    module, _, attribute = _BUILT_IN[name].partition(":")
    bot: Bot = getattr(import_module(module), attribute)()
    return bot
