"""Errors that carry their facts, so that any language can word them."""

from collections.abc import Sequence
from functools import reduce
from typing import Any, Self


def phrase(english: str) -> str:
    """Mark a sentence for the catalogues where no translator is at hand yet."""
    return english


class GameError(ValueError):
    """Bad input. `template` is an English sentence, and `facts` fill its placeholders."""

    def __init__(self, template: str, /, *, line: int | None = None, **facts: Any) -> None:
        super().__init__(template)
        self.template = template
        self.line = line
        self.facts = facts

    def at(self, line: int) -> Self:
        """The same error, placed on a line of a file."""
        return type(self)(self.template, line=line, **self.facts)

    def with_note(self, note: "GameError") -> Self:
        """The same error, followed by another sentence, such as its likely cause."""
        cause = type(self)(self.template, **self.facts)
        return type(self)(phrase("{cause} {note}"), line=self.line, cause=cause, note=note)

    @staticmethod
    def joined(errors: Sequence["GameError"]) -> "GameError | None":
        return reduce(GameError.with_note, errors) if errors else None

    def __str__(self) -> str:
        cause = self.template.format(**self.facts)
        return cause if self.line is None else f"Line {self.line}: {cause}"


class IllegalMove(GameError):
    """A step that the rules do not allow now."""


class ImpossiblePosition(GameError):
    """Cards or counts that no game could reach."""


class UnreadableText(GameError):
    """A file or link that is not in our format."""
