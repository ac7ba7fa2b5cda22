"""The coach's reasons, as data. Each is a fact of the position that a player can check on the table."""

from thegame.coach.reasons.points import Kind, Point

__all__ = ["Kind", "Point"]
