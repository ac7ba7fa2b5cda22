"""The annotated example games: the `.game` files of this folder, numbered from 1 in the order of their names."""

from functools import cache
from importlib.resources import files

from thegame.engine.errors import GameError, phrase
from thegame.engine.notation import Record, read

__all__ = ["example", "examples"]


@cache
def examples() -> tuple[Record, ...]:
    paths = sorted(files(__name__).iterdir(), key=lambda path: path.name)
    return tuple(read(path.read_bytes()) for path in paths if path.name.endswith(".game"))


def example(number: int) -> Record:
    if not 1 <= number <= len(examples()):
        raise GameError(phrase("There is no such example: they are numbered from 1 to {last}."), last=len(examples()))
    return examples()[number - 1]
