"""The annotated example games: the `.game` files of this folder, numbered from 1 in the order of their names."""

from dataclasses import replace
from functools import cache
from importlib.resources import files

from thegame.course.files import is_former
from thegame.engine.errors import GameError, phrase
from thegame.engine.notation import Record, read


@cache
def examples() -> tuple[Record, ...]:
    paths = sorted(files(__name__).iterdir(), key=lambda path: path.name)
    return tuple(read(path.read_bytes()) for path in paths if path.name.endswith(".game"))


def example(number: int) -> Record:
    if not 1 <= number <= len(examples()):
        raise GameError(phrase("There is no such example: they are numbered from 1 to {last}."), last=len(examples()))
    return examples()[number - 1]


def with_present_comments(copy: Record, present: Record) -> Record:
    """A kept copy of an example, with today's comments in place of an earlier release's. Anybody else's words stay."""
    own = {
        turn: text for turn, text in copy.comments.items() if not is_former(text.original, *text.translations.values())
    }
    if own == copy.comments:
        return copy
    # Marks such as ?! go with the comments, and the page has no way to change them.
    return replace(copy, comments={**present.comments, **own}, marks=present.marks)
