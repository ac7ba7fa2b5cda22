"""Altair takes longer to build a chart than a visitor's page takes to open, so visitors share what is built."""

from collections.abc import Callable, Hashable
from dis import get_instructions
from functools import lru_cache, wraps
from threading import Lock
from types import CodeType, FunctionType, ModuleType
from typing import TYPE_CHECKING, Final, ParamSpec

from thegame.charts.drawing import Spec, styled
from thegame.language import Translator
from thegame.ui.visit import Visit

if TYPE_CHECKING:
    from altair import TopLevelMixin

Facts = ParamSpec("Facts")

MOST_DESIGNS: Final = 500

_built: dict[Hashable, Spec] = {}
_lock = Lock()


class _Changeable(Exception):
    """A design reads something that could differ next time without our noticing."""


def design(build: Callable[Facts, "TopLevelMixin"]) -> Callable[Facts, Spec]:
    """Decorates a function that returns an Altair chart. It runs again only if its code, or what it reads, differs."""

    @wraps(build)
    def built(*facts: Facts.args, **named: Facts.kwargs) -> Spec:
        try:
            key = _fingerprint((build, facts, named))
        except (_Changeable, RecursionError):
            return styled(build(*facts, **named))
        if (spec := _built.get(key)) is None:
            spec = styled(build(*facts, **named))
            with _lock:
                _built[key] = spec
                if len(_built) > MOST_DESIGNS:
                    del _built[next(iter(_built))]
        return spec

    return built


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


@lru_cache(maxsize=MOST_DESIGNS)
def _names(code: CodeType) -> tuple[str, ...]:
    """The globals that code loads; `co_names` would list attributes too."""
    own = (step.argval for step in get_instructions(code) if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"))
    return (*own, *(name for inner in code.co_consts if isinstance(inner, CodeType) for name in _names(inner)))
