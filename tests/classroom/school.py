"""A server's rooms, with teachers' and pupils' tabs on them, and no browser."""

import csv
from functools import partial
from io import StringIO

from tests.ui.tabs import Tab
from thegame.store.database import Store
from thegame.store.rooms import Rooms
from thegame.ui.classroom.folder import DemoFolder
from thegame.ui.classroom.lesson import DemoPage
from thegame.ui.classroom.page import TeacherPage
from thegame.ui.classroom.printouts import Printing
from thegame.ui.classroom.pupil import Pupil
from thegame.ui.launching import APP_FOLDER
from thegame.ui.loop import OutsideChange
from thegame.ui.visit import Visit

NOTEBOOKS = APP_FOLDER / "notebooks"
DEMOS = DemoFolder(NOTEBOOKS, "en").numbers


def demo(number, lang="en", **settings):
    return DemoFolder(NOTEBOOKS, lang).read(number, settings)


class Screen(Tab):
    def __init__(self, school, page, browser, tab="first", **params):
        is_activity = page not in (DemoPage, Pupil, Printing)
        page = partial(TeacherPage, kind=page) if is_activity else page

        def open_page(visit):
            visit = Visit(visit.params, browser=browser, local=browser.startswith("teacher"))
            return page(visit, school.rooms, DemoFolder(school.notebooks, visit.language))

        super().__init__(open_page, **params)
        if is_activity:
            self.press("tab", tab)

    def slide(self, number, **settings):
        """What a demo's notebook does when it has run."""
        return self.feed(OutsideChange(self.loop.page.demos.read(number, settings)))

    @property
    def activity(self):
        return self.loop.page.activity(self.state)

    def guess(self, text):
        return self.press("guess", text).press("send")

    @property
    def step(self):
        return self.find("Presence")[0]["step"]

    @property
    def rows(self):
        self.press("results")
        text = self.downloads[-1]["text"].removeprefix("\ufeff")
        return list(csv.reader(StringIO(text), delimiter=";" if self.params.get("lang") == "ru" else ","))[1:]


class School:
    def __init__(self, folder, notebooks=NOTEBOOKS):
        self.folder, self.notebooks, self.now = folder, notebooks, 0
        self.restart()

    def restart(self):
        """As after a crash: nothing is closed, and only the disk is left."""
        self.rooms = Rooms(Store(self.folder, lambda: self.now))

    @property
    def room(self):
        return self.rooms.of("teacher")

    def page(self, page, browser="teacher", **params):
        return Screen(self, page, browser, **params)

    def demo(self, number, lang="en", browser="teacher", tab="first", params=(), **settings):
        screen = self.page(DemoPage, browser, tab=tab, **{"lang": lang, **dict(params)})
        return screen.slide(number, **settings).press("tab", tab)

    def pupil(self, name, **params):
        return self.page(Pupil, name, room=self.room.code, **params)
