"""Keeping a visitor's arrival cheap, because the moves of all other visitors wait for it."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any


@cache
def cache_settings_fields() -> None:
    """marimo reads its settings many times per arrival, and evaluates their type annotations anew each time.

    That is most of an arrival's work, and the answer depends on the class alone.
    """
    for name in ("schema_utils", "secrets"):
        module: Any = import_module(f"marimo._config.{name}")
        if hasattr(module, "fields"):
            module.fields = _by_class(module.fields)


def _by_class(fields: Callable[[type], object]) -> Callable[[object], object]:
    cached = cache(fields)
    return lambda settings: cached(settings if isinstance(settings, type) else type(settings))
