"""Runs pages as the runtime and a browser would, with no browser and no thread."""

import json
from urllib.parse import parse_qsl

from thegame import GameError, Pile
from thegame.ui.browser import Event, Report
from thegame.ui.runtime import Answer
from thegame.ui.runtime.loop import Loop
from thegame.ui.visit import Visit


class Profile:
    """One browser's storage, and its open tabs. With `late`, a tab hears of another's change only at `catch_up`."""

    def __init__(self, stored=(), late=False):
        self.stored, self.late, self.tabs = dict(stored), late, []

    def catch_up(self):
        while tab := next((tab for tab in self.tabs if tab.news), None):
            tab.hear()


class Tab:
    """`Tab(PlayPage, seed=42)`. Slow work waits in `jobs` until `answer` runs it."""

    def __init__(self, page, profile=None, /, **params):
        self.profile, self._page = profile or Profile(), page
        self.params = {name: str(value) for name, value in params.items()}
        self.jobs, self.downloads, self.went, self.news = [], [], [], []
        self.loop = Loop(page(Visit(self.params)), start=self.jobs.append)
        self.loop.board.send = self._obey
        self.profile.tabs.append(self)
        if self.loop.page.watch:
            self.feed(Report(self._held(self.profile.stored), whole=True))

    @property
    def state(self):
        return self.loop.state

    @property
    def frame(self):
        return self.loop.board.frame

    @property
    def words(self):
        """All that is shown, as one text."""
        return json.dumps(self.frame, ensure_ascii=False)

    @property
    def address(self):
        return {name: value for name, value in {**self.params, **self.loop.board.address}.items() if value is not None}

    def feed(self, message):
        self.loop.feed(message)
        if not self.profile.late:
            self.profile.catch_up()
        return self

    def press(self, action, value="", **fields):
        return self.feed(Event(action, str(value), **{"revision": self.frame["revision"], **fields}))

    def lay(self, turn):
        """Play cards written as in files: `9a 84c`."""
        for word in turn.split():
            self.press("play", card=int(word[:-1]), pile=Pile[word[-1].upper()])
        return self

    def answer(self, only=object):
        """Do the waiting work, and any that it leads to."""
        while job := next((job for job in self.jobs if isinstance(job.question, only) and not job.cancelled), None):
            self.jobs.remove(job)
            try:
                result = job.question.work(lambda share: None)
            except GameError as error:
                result = error
            self.feed(Answer(job.question, result))
        return self

    def hear(self):
        keys, refused = self.news.pop(0)
        self.loop.feed(Report({key: self.profile.stored.get(key) for key in self._held(keys)}, tuple(refused)))

    def close(self):
        while self.news:
            self.hear()
        self.profile.tabs.remove(self)
        self.loop.board.close()

    def reloaded(self, **changes):
        self.close()
        return Tab(self._page, self.profile, **self.address | changes)

    def followed(self, page):
        """A new tab at the address that this one was sent to."""
        return Tab(page, self.profile, **dict(parse_qsl(self.went[-1][1:])))

    def _held(self, keys):
        return {key: self.profile.stored.get(key) for key in keys if key.startswith(self.loop.page.watch)}

    def _obey(self, message):
        stored = self.profile.stored
        for order in message.get("orders", ()):
            if stored.get(order.key) == order.was:
                stored[order.key] = order.text
                if order.text is None:
                    del stored[order.key]
                for tab in self.profile.tabs:
                    if tab is not self:
                        tab.news.append(([order.key], []))
            elif stored.get(order.key) != order.text:
                self.news.append(([order.key], [order]))
        self.downloads += [message["download"]] if "download" in message else []
        self.went += [message["go"]] if "go" in message else []


def blocks(shown, kind):
    """Every block of a kind, anywhere in a frame or a part of one."""
    if isinstance(shown, dict):
        yield from [shown] if shown.get("kind") == kind else []
        shown = list(shown.values())
    for part in shown if isinstance(shown, list) else ():
        yield from blocks(part, kind)
