"""Friends at a shared table, with no browser, no thread of the server's, and a clock that the test winds."""

from tests.ui.tabs import Profile, Tab, wait_until_told
from thegame.store.database import Store
from thegame.store.tables import Tables, registry
from thegame.ui.play import friends
from thegame.ui.play.page import page_for
from thegame.ui.seat import BotPlan


class Club:
    """One server. A person is a name, which stands for their browser."""

    def __init__(self, folder, monkeypatch, seed=42):
        self.folder, self.now, self.seed, self.tabs = folder, 1000.0, seed, []
        self.registry = Tables(Store(folder, lambda: self.now))
        monkeypatch.setattr(registry, "for_server", lambda _: self.registry)
        monkeypatch.setattr(friends, "secret_seed", lambda: self.seed)

    def profile(self, person):
        return Profile(store=self.registry.store, browser=person)

    def open(self, person, page=page_for, /, **params):
        tab = Tab(page, self.profile(person), **params)
        self.tabs.append(tab)
        return tab

    def invite(self, person, **params):
        went = self.open(person, **params).press("invite").went[-1]
        return self.open(person, table=went.partition("table=")[2].partition("&")[0])

    def seat(self, *people, start=True, **params):
        """The first invites the others, and bots take the seats that are left."""
        params.setdefault("players", len(people))
        host = self.invite(people[0], **params)
        tabs = [host, *(self.open(person, table=host.address["table"]) for person in people[1:])]
        for tab, person in zip(tabs, people, strict=True):
            tab.press("nickname", person)
        if start:
            host.press("start")
        return tabs

    def wait(self, seconds, asleep=()):
        for _ in range(seconds):
            self.now += 1
            for tab in self.tabs:
                if not tab.loop.board.closed and tab not in asleep:
                    tab.answer(BotPlan).press("tick")
            self.registry.step()
            wait_until_told()

    def crash(self):
        """As after `kill -9`: nothing but the file is left."""
        for tab in self.tabs:
            if not tab.loop.board.closed:
                tab.close()
        self.registry.store.close()
        self.registry = Tables(Store(self.folder, lambda: self.now))

    def play_out(self, tabs):
        while not tabs[0].state.table.over:
            if mover := next((tab for tab in tabs if tab.state.my_turn), None):
                mover.take_turn()
            else:
                self.wait(1)
