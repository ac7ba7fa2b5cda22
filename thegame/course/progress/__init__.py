"""What a learner has done, and the text in which it is kept."""

from thegame.course.progress.record import Drill, Mistake, PlayedGame, Progress, Solved
from thegame.course.progress.storing import read_progress, write_progress

__all__ = ["Drill", "Mistake", "PlayedGame", "Progress", "Solved", "read_progress", "write_progress"]
