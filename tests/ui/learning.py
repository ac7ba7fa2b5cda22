"""A learner's tab, in which the advisor answers at once."""

from dataclasses import dataclass
from datetime import datetime
from urllib.parse import parse_qsl, urlencode

from tests.ui import tabs
from thegame import search
from thegame.ui.learn.page import LearnPage


@dataclass
class Clock:
    time: datetime

    def now(self):
        return self.time


class Tab(tabs.Tab):
    def __init__(self, query="", profile=None):
        search.is_ready() or search.warm_up()
        super().__init__(LearnPage, profile, **dict(parse_qsl(query)))
        self.answer()

    def reloaded(self):
        return Tab(urlencode(self.address), self.profile)

    @property
    def turns(self):
        return self.state.place.turns(self.loop.page.visit.say)
