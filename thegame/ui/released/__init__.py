"""The names that notebooks copied from the first release import. Each forwards to today's code."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Final

_CLASSROOM: Final = "thegame.ui.released.classroom"
_PAGES: Final = "thegame.ui.released.pages"

OLD_MODULES: Final = {
    "thegame.ui.workers": "thegame.ui.pools",
    "thegame.ui.learn": _PAGES,
    "thegame.ui.learn.page": _PAGES,
    "thegame.ui.learn.store": _PAGES,
    "thegame.ui.classroom": _CLASSROOM,
    **{
        f"thegame.ui.classroom.{name}": _CLASSROOM
        for name in ("contest", "home", "panel", "presenter", "pupil", "voting")
    },
    "thegame.ui.play": _PAGES,
    "thegame.ui.play.host": _PAGES,
    "thegame.ui.play.page": _PAGES,
    "thegame.ui.position": _PAGES,
    "thegame.ui.review": _PAGES,
    "thegame.ui.tracker": _PAGES,
}
"""For each module that is gone, the one that has its names now."""


class _Forwarder(MetaPathFinder, Loader):
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        return ModuleSpec(name, self, is_package=True) if name in OLD_MODULES else None

    def exec_module(self, module: ModuleType) -> None:
        names = vars(import_module(OLD_MODULES[module.__name__]))
        vars(module).update({name: value for name, value in names.items() if not name.startswith("_")})


def answer_to_old_names() -> None:
    # First, because an upgrade can leave an empty folder of an old name behind.
    sys.meta_path.insert(0, _Forwarder())
