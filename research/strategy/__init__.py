"""The evidence for the course: what each habit of the strategy card is worth, and what the expert really does."""

from research.strategy.advanced import watch
from research.strategy.games import play
from research.strategy.tables import sections
from research.strategy.tuning import tune

__all__ = ["play", "sections", "tune", "watch"]
