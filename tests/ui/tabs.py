"""Runs pages with no browser, and with their slow work held back until a test asks for it."""

import json
from urllib.parse import parse_qsl

from thegame import GameError, Pile
from thegame.store.database import Store
from thegame.store.library.games import read_library
from thegame.store.listeners import Listeners, _thread
from thegame.ui.browser import Event, Hello
from thegame.ui.jobs import JobAnswer
from thegame.ui.loop import Loop
from thegame.ui.visit import Visit


def wait_until_told():
    """Return when every listener has heard of the changes so far."""
    _thread.submit(lambda: None).result()


class Unheard(Listeners):
    def tell(self, name=None):
        """The profile tells its tabs itself, when the test wants it."""


class Profile:
    """One browser and its open tabs, with what an earlier release left in its storage, and a server's store.

    With `late`, a tab hears of another's change only at `catch_up`, or with its own next event.
    """

    def __init__(self, old=(), late=False, store=None, browser="mine"):
        self.old, self.late, self.tabs, self.browser = dict(old), late, [], browser
        self.store = store or Store(None)
        if store is None:
            self.store.listeners = Unheard()

    @property
    def owner(self):
        return Visit(browser=self.browser).owner

    @property
    def library(self):
        return read_library(self.store, self.owner)

    @property
    def stored(self):
        """The texts in the store, without the marks of deleted ones."""
        return {key: text for key, text in self.library.texts.items() if text}

    def catch_up(self):
        before = None
        while before is not (before := self.store.texts(self.owner)):
            for tab in self.tabs:
                tab.loop.feed(Event("wake"))


class Tab:
    """`Tab(PlayPage, seed=42)`. Slow work waits in `jobs` until `answer` runs it."""

    def __init__(self, page, profile=None, /, **params):
        self.profile, self._page = profile or Profile(), page
        self.params = {name: str(value) for name, value in params.items()}
        self.jobs, self.downloads, self.went = [], [], []
        visit = Visit(self.params, browser=self.profile.browser)
        self.loop = Loop(page(visit), start=self.jobs.append, store=self.profile.store)
        self.loop.board.send = self._obey
        self.profile.tabs.append(self)
        if self.loop.page.keeps:
            self.feed(Hello(texts=self.profile.old))
        self.settled()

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

    @property
    def asking(self):
        """The questions that still wait for their answers."""
        return self.loop.page.open_questions(self.state)

    def feed(self, message):
        self.loop.feed(message)
        if not self.profile.late:
            self.profile.catch_up()
        return self.settled()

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
            self.feed(JobAnswer(job.question, result))
        return self

    def settled(self):
        """Once the store has told every page of the changes so far."""
        wait_until_told()
        return self

    @property
    def hand(self):
        return [each["card"] for each in self.frame["table"]["hand"] if "gap" not in each]

    @property
    def tops(self):
        return [pile["top"] for pile in self.frame["table"]["piles"]]

    def link(self, label):
        """The parameters of the link with this label."""
        (found,) = (link for link in blocks(self.frame, "Link") if link["label"] == label)
        return dict(parse_qsl(found["href"].partition("?")[2]))

    def lay_one(self):
        view = self.state.view
        card, pile = min(view.legal, key=lambda play: play.pile.jump(view.tops[play.pile], play.card))
        return self.press("play", card=card, pile=pile)

    def take_turn(self):
        while self.state.my_turn and self.state.view.owed:
            self.lay_one()
        return self.press("end-turn")

    def presses(self, *actions):
        for action in actions:
            self.press(*action.split(":"))
        return self

    def find(self, kind, **fields):
        return [block for block in blocks(self.frame, kind) if fields.items() <= block.items()]

    def send(self, action, value="", **fields):
        """Press, and do the work that this starts."""
        return self.press(action, value, **fields).answer()

    def play(self, turn):
        return self.lay(turn).send("end-turn")

    @property
    def message(self):
        return self.frame["message"]

    @property
    def saved(self):
        return self.profile.library.progress

    def close(self):
        self.profile.tabs.remove(self)
        self.loop.board.close()

    def reloaded(self, **changes):
        self.close()
        return Tab(self._page, self.profile, **self.address | changes)

    def followed(self, page):
        """A new tab at the address that this one was sent to."""
        return Tab(page, self.profile, **dict(parse_qsl(self.went[-1][1:])))

    def _obey(self, message):
        self.downloads += [message["download"]] if "download" in message else []
        self.went += [message["go"]] if "go" in message else []


def blocks(shown, kind=None):
    """Every block, or every one of a kind, anywhere in a frame or a part of one."""
    if isinstance(shown, dict):
        yield from [shown] if "kind" in shown and kind in (None, shown["kind"]) else []
        shown = list(shown.values())
    for part in shown if isinstance(shown, list) else ():
        yield from blocks(part, kind)
