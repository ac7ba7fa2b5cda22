"""Altair takes longer to build a chart than a visitor's page takes to open, so visitors share what is built."""

from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import TYPE_CHECKING, Final, ParamSpec

from thegame.charts.drawing import Spec, styled
from thegame.ui.fingerprints import fingerprint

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
