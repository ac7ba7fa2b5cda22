"""Each visitor runs a copy of a notebook. This tells when two copies of a function must give the same result."""

from collections.abc import Hashable
from dis import get_instructions
from functools import lru_cache
from types import CodeType, FunctionType, ModuleType

from thegame.language import Translator
from thegame.ui.visit import Visit


class _Changeable(Exception):
    """A function reads something that could differ next time without our noticing."""


def fingerprint(value: object) -> Hashable | None:
    """Equal for equal plain values, and for functions with the same code that read the same. None if we cannot tell."""
    try:
        return _fingerprint(value)
    except (_Changeable, RecursionError):
        return None


def _fingerprint(value: object) -> Hashable:
    match value:
        case None | str() | int() | float() | range() | ModuleType() | type():
            return type(value), value
        case tuple() | list():
            return tuple(map(_fingerprint, value))
        case dict():
            return _fingerprint(list(value.items()))
        case Translator():
            return value.language
        case Visit():
            return value.language, value.projector
        case FunctionType() if value.__module__.startswith("thegame."):
            return value
        case FunctionType():
            read = [value.__globals__[name] for name in _names(value.__code__) if name in value.__globals__]
            held = [cell.cell_contents for cell in value.__closure__ or ()]
            return value.__code__, _fingerprint((read, held, value.__defaults__, value.__kwdefaults__))
    raise _Changeable


@lru_cache(maxsize=1024)
def _names(code: CodeType) -> tuple[str, ...]:
    """The globals that code loads; `co_names` would list attributes too."""
    own = (step.argval for step in get_instructions(code) if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"))
    return (*own, *(name for inner in code.co_consts if isinstance(inner, CodeType) for name in _names(inner)))
