"""The pages, each a `runtime.Page` in a package of its own. None imports another."""

# The first release's tutor.py imports it from here.
from thegame.ui.routes import credit

__all__ = ["credit"]
