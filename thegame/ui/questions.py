"""Slow work as values. A question holds all that it is about, so no answer fits any other."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from thegame.search.estimates import Progress


class Question(ABC):
    """Subclass it as a frozen dataclass. Work starts when a page lists it, and stops when the page no longer does."""

    @abstractmethod
    def work(self, progress: Progress | None = None) -> object:
        """The answer, or a raised `GameError`. `progress` raises once nobody waits any more."""

    shared: ClassVar[bool] = False
    """Whether visitors who ask the same get one computation. Then `==` must cover all that the answer rests on."""

    @property
    def slow(self) -> bool:
        """Whether it may take seconds, and so must queue apart from hints and bots."""
        return False

    @property
    def needs_search(self) -> bool:
        return True


@dataclass(frozen=True)
class Answer:
    """`result` is a `GameError` if the work failed."""

    question: Question
    result: object


@dataclass(frozen=True)
class Advance:
    """A slow question has had this share of its work done."""

    question: Question
    share: float
