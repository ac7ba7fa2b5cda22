"""What a learner has done, the text in which the browser keeps it, and what to do next."""

from thegame.course.progress.record import Mistake, PlayedGame, Progress, Solved
from thegame.course.progress.storing import read_progress, write_progress

__all__ = ["Mistake", "PlayedGame", "Progress", "Solved", "read_progress", "write_progress"]
