"""The evidence for the course: what each habit of the strategy card is worth, and what the expert really does."""

from thegame.lab.strategy.advanced import watch
from thegame.lab.strategy.games import play
from thegame.lab.strategy.tables import sections
from thegame.lab.strategy.tuning import tune

__all__ = ["play", "sections", "tune", "watch"]
