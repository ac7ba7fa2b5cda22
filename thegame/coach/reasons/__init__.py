"""The coach's reasons, as data. Each is a fact of the position that a player can check on the table."""

from typing import TypeAlias

from thegame.coach.reasons.drawbacks import Drawback
from thegame.coach.reasons.facts import Fact

__all__ = ["Drawback", "Fact", "Reason"]

Reason: TypeAlias = Fact | Drawback
