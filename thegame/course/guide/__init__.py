"""The prepared deal of the guided first game, with every turn up to its win."""

from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Final

from thegame.engine.notation import Record, read
from thegame.engine.rules import Pile, Play, Request, Step

__all__ = ["MIRRORS", "script"]

MIRRORS: Final = range(4)
"""A and B are twins, and so are C and D. Bit 0 swaps the first two in the script, and bit 1 the others."""


@cache
def script(mirror: int = 0) -> Record:
    record = read((files(__package__) / "first.game").read_bytes())
    assert record.game is not None
    return replace(record, game=record.game.rewound().after(_mirrored(step, mirror) for step in record.game.steps))


def _mirrored(step: Step, mirror: int) -> Step:
    if isinstance(step, Play | Request):
        return step._replace(pile=Pile(step.pile ^ (mirror >> step.pile // 2 & 1)))
    return step
