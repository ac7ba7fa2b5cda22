"""Each visitor runs a copy of a notebook. This tells when two copies of a function must give the same result.

A class then shares each chart's design, which takes about 30 ms to build, and each review, which takes seconds.
"""

from collections.abc import Callable, Hashable
from dis import get_instructions
from functools import lru_cache, wraps
from threading import Lock
from types import CodeType, FunctionType, ModuleType
from typing import TYPE_CHECKING, Final, ParamSpec

from thegame.charts.drawing import Spec, styled
from thegame.language import Translator
from thegame.ui.visit import Visit

_COMMON: Final = {"say", "language", "projector", "words", "prose"}
_PERSONAL: Final = {name for name in (*dir(Visit), *Visit.__dataclass_fields__) if name[0] != "_"} - _COMMON
"""What a `Visit` tells beyond its language and its kind of screen."""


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
        case ModuleType() if value.__name__ == "marimo":
            raise _Changeable  # It gives the address and the request.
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
        case FunctionType() if value.__module__.startswith("marimo.") or _reads_visitor(value.__code__):
            raise _Changeable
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


@lru_cache(maxsize=1024)
def _reads_visitor(code: CodeType) -> bool:
    """An attribute of the same name on something else counts too, which only costs the sharing."""
    own = {step.argval for step in get_instructions(code) if step.opname in ("LOAD_ATTR", "LOAD_METHOD")}
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    return not own.isdisjoint(_PERSONAL) or any(map(_reads_visitor, inner))


if TYPE_CHECKING:
    from altair import TopLevelMixin

Facts = ParamSpec("Facts")

MOST_DESIGNS: Final = 500

_built: dict[Hashable, Spec] = {}
_lock = Lock()


def design(build: Callable[Facts, "TopLevelMixin"]) -> Callable[Facts, Spec]:
    """Decorates a function that returns an Altair chart. It runs again only if its code, or what it reads, differs."""

    @wraps(build)
    def built(*facts: Facts.args, **named: Facts.kwargs) -> Spec:
        if (key := fingerprint((build, facts, named))) is None:
            return styled(build(*facts, **named))
        if (spec := _built.get(key)) is None:
            spec = styled(build(*facts, **named))
            with _lock:
                _built[key] = spec
                if len(_built) > MOST_DESIGNS:
                    del _built[next(iter(_built))]
        return spec

    return built
