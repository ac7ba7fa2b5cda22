"""Values that draw themselves in Jupyter and marimo, without knowing how."""

from collections.abc import Callable
from typing import Any, ClassVar


class Pictured:
    """The package's `__init__` registers the painter, so that nothing down here imports the layers above."""

    __slots__ = ()

    painter: ClassVar[Callable[[Any], str]]

    def _repr_html_(self) -> str:
        return Pictured.painter(self)
