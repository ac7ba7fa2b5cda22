"""The one loop under every page: a frozen state, a pure update, questions as values, a scene and an address."""

from thegame.ui.loop.live import Live
from thegame.ui.loop.page import Download, Go, News, Page
from thegame.ui.loop.state import State
from thegame.ui.questions import Answer, Question

__all__ = ["Answer", "Download", "Go", "Live", "News", "Page", "Question", "State"]
