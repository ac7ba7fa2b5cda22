"""Reviews and games as documents: an annotated file, a printable page, and pictures for notebooks."""

from thegame.export.annotations import annotated
from thegame.export.html import printable

__all__ = ["annotated", "printable"]
