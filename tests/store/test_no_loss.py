"""Whatever is done in whichever tab, the library loses no move and no comment."""

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from tests.ui.tabs import Profile, Tab
from thegame import END_TURN, Game, Play, Rules
from thegame.engine.notation import Record, to_link
from thegame.ui.play.page import PlayPage
from thegame.ui.review.page import ReviewPage
from thegame.ui.seat import BotPlan

ANY = st.integers(0, 50)
MOST_TABS = 3
DEALS = [Record.of(Game.deal(Rules(), 42)), Record.of(Game.deal(Rules(2), 42), bots={2: "greedy"})]


def one(items, index):
    return items[index % len(items)]


class Browsing(RuleBasedStateMachine):
    """Tabs hear of each other only at `settle`, so they act on stale knowledge for as long as chance has it."""

    @initialize(deal=st.sampled_from(DEALS))
    def begin(self, deal):
        self.profile, self.history, self.lines, self.comments = Profile(late=True), [], set(), set()
        self.open(PlayPage, g=to_link(deal))
        for _ in range(3):
            self.move(0, 0)

    def open(self, page, /, **params):
        if len(self.profile.tabs) == MOST_TABS:
            self.profile.tabs[0].close()
        self.note(Tab(page, self.profile, **params))

    def note(self, tab):
        assert tab.state.error is None
        self.history.append((type(tab.loop.page), tab.address))
        if (game := tab.loop.page.record(tab.state).game) and any(isinstance(step, Play) for step in game.steps):
            self.lines.add((game.rules, game.steps))

    def tabs(self, page):
        return [tab for tab in self.profile.tabs if isinstance(tab.loop.page, page)]

    @precondition(lambda self: self.tabs(PlayPage))
    @rule(tab=ANY, choice=st.integers(0, 2))
    def move(self, tab, choice):
        tab = one(self.tabs(PlayPage), tab)
        view = tab.state.view
        if tab.state.table.moving_bot:
            tab.press("pause", "off").answer(BotPlan).press("tick")
        elif view.owed and view.legal:
            tab.lay(str(one(sorted(view.legal, key=lambda play: len(view.passed(play))), choice)))
        else:
            tab.press("end-turn")
        self.note(tab)

    @precondition(lambda self: self.tabs(PlayPage))
    @rule(tab=ANY)
    def take_back_a_draw(self, tab):
        tab = one(self.tabs(PlayPage), tab)
        # Undo within a turn, or in practice, is meant to remove a move.
        if tab.state.table.game.steps[-1:] == (END_TURN,) and not tab.state.table.record.practice:
            self.note(tab.press("undo"))

    @precondition(lambda self: self.tabs(ReviewPage))
    @rule(tab=ANY, turn=ANY, long=st.booleans())
    def comment(self, tab, turn, long):
        tab = one(self.tabs(ReviewPage), tab)
        if turns := (record := tab.state.replay.record).turns:
            number, words = one(turns, turn).number, f"<{len(self.comments)}>"
            # Too much for a link, and it does not compress.
            padding = "".join(chr(0x4E00 + (7919 * n * n + len(self.comments)) % 20011) for n in range(2500 * long))
            before = str(record.comments.get(number, ""))
            self.note(tab.press(f"comment-{number}", before + words + padding * (len(before) < 5000)))
            self.comments.add(words)

    @rule(tab=ANY)
    def reload(self, tab):
        self.note(one(self.profile.tabs, tab).reloaded())

    @rule(earlier=ANY)
    def go_back_or_open_a_second_tab(self, earlier):
        page, address = one(self.history[::-1], earlier)
        self.open(page, **address)

    @rule(earlier=ANY, page=st.sampled_from([PlayPage, ReviewPage, ReviewPage]), own=st.booleans())
    def follow_a_link(self, earlier, page, own):
        _, address = one(self.history[::-1], earlier)
        self.open(page, **{name: address[name] for name in ("g", "game")[: 1 + own] if name in address})

    @precondition(lambda self: self.tabs(ReviewPage))
    @rule(tab=ANY, turn=st.integers(1, 3))
    def branch(self, tab, turn):
        if (tab := one(self.tabs(ReviewPage), tab).press("turn", turn).press("branch")).went:
            self.note(tab.followed(PlayPage))
            self.profile.tabs[0].close()

    @rule(deal=st.sampled_from(DEALS), resume=st.booleans())
    def deal_again(self, deal, resume):
        self.open(PlayPage, g=to_link(deal))
        if resume:
            self.note(self.profile.tabs[-1].press("resume"))

    @rule()
    def settle(self):
        self.profile.catch_up()
        entries = self.profile.library.entries.values()
        games = [entry.record.game for entry in entries]
        for rules, steps in self.lines:
            assert any(game.rules == rules and game.steps[: len(steps)] == steps for game in games), steps
        assert not [words for words in self.comments if not any(words in entry.text for entry in entries)]

    def teardown(self):
        if hasattr(self, "profile"):
            self.settle()
            for tab in list(self.profile.tabs):
                tab.close()


TestBrowsing = pytest.mark.slow(Browsing.TestCase)
TestBrowsing.settings = settings(
    max_examples=40, stateful_step_count=25, deadline=None, derandomize=True, database=None
)
