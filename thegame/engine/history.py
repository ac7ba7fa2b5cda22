"""The public history: what everyone at the table has seen happen."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias, TypeVar, overload

from thegame.engine.rules import Pile, Request, Step, Tops

T = TypeVar("T")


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


class Moments(Sequence[T]):
    """A game's states after 0, 1, 2… steps, each put together when it is asked for.

    A state holds all the steps before it, so to keep them all would take the square of the game's length.
    """

    def __init__(self, count: int, state_after: Callable[[int], T]) -> None:
        self._steps = range(count)
        self._state_after = state_after

    def __len__(self) -> int:
        return len(self._steps)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[T, ...]: ...
    def __getitem__(self, index: int | slice) -> T | tuple[T, ...]:
        if isinstance(index, slice):
            return tuple(map(self._state_after, self._steps[index]))
        return self._state_after(self._steps[index])
