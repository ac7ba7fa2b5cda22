"""The annotated example games: the `.game` files of this folder, numbered from 1 in the order of their names."""

from dataclasses import replace
from functools import cache
from hashlib import sha256
from importlib.resources import files

from thegame.engine.errors import GameError, phrase
from thegame.engine.notation import Record, Text, read

__all__ = ["example", "examples", "with_present_comments"]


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
    former = files(__name__).joinpath("former.txt").read_text(encoding="utf-8").split()
    own = {turn: text for turn, text in copy.comments.items() if fingerprint(text) not in former}
    if own == copy.comments:
        return copy
    # Marks such as ?! go with the comments, and the page has no way to change them.
    return replace(copy, comments={**present.comments, **own}, marks=present.marks)


def fingerprint(text: Text) -> str:
    """What `former.txt` lists for each comment that a release had, and that has since been rewritten."""
    return sha256("\n".join([text.original, *text.translations.values()]).encode()).hexdigest()[:8]
