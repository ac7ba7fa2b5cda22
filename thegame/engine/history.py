"""The public history: what everyone at the table has seen happen."""

from typing import NamedTuple, TypeAlias

from thegame.engine.rules import Pile, Request, Step, Tops


class PastStep(NamedTuple):
    """One step, and the table just before it. Of hidden cards it has only counts.

    Turns count from 1, at the deal or at the position from which a game is followed. `held` is the size of the mover's
    hand, and `drawn` the number of cards that the end of a turn added to it.
    """

    turn: int
    mover: int
    step: Step
    tops: Tops
    held: int
    owed: int
    due: tuple[Pile, ...]
    requests: tuple[Request, ...]
    drawn: int = 0


History: TypeAlias = tuple[PastStep, ...]
