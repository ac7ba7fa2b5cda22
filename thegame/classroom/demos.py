"""Notebooks copied from the first release import their demo from here, before anything that could forward the name."""

from importlib import import_module
from typing import Any


def __getattr__(name: str) -> Any:
    if name.startswith("_"):
        raise AttributeError(name)
    return getattr(import_module("thegame.ui.released.classroom"), name)
