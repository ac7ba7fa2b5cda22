"""The one loop under every page: a frozen state, a pure update, questions as values, a scene and an address."""

from thegame.ui.questions import Answer, Question
from thegame.ui.runtime.live import Live
from thegame.ui.runtime.page import Download, Go, News, Page
from thegame.ui.runtime.state import State

__all__ = ["Answer", "Download", "Go", "Live", "News", "Page", "Question", "State"]
