"""All that one seat's browser receives, for two deals that differ only in cards that this seat never saw."""

import re
import sys

from playwright.sync_api import expect

from tests.browser.table_steps import action, card, expect_top, pile, play
from thegame.lab.browser import Server

# The real server, with a deal of the test's choosing, and with no name, code or absence left to chance.
RIGGED = """
import runpy, sys, types
from thegame.engine import game
from thegame.shared import tables
from thegame.shared.tables import hall
order = tuple(map(int, sys.argv.pop(1).split()))
game.shuffled = lambda seed: order
hall.secrets = types.SimpleNamespace(randbelow=lambda n: (n > 10**9) * (n - order[-1]), token_hex=lambda n: "ab" * n)
hall.SILENT_SECONDS = hall.RELOAD_SECONDS = tables.PULSE_SECONDS = 10**5
runpy.run_module("thegame", run_name="__main__")
"""
MADE_UP = re.compile(
    r"""[0-9a-f]{8}-[0-9a-f-]{27}|\b[0-9a-f]{32}\b|"(id|etag|\w+_id|\w+_etag)":"[\w-]+"|-\d+-\w{8}\.js"""
    r"""|"heard":"\w*"|\d{4}-\d\d-\d\dT[\d:.]+Z|"(timestamp|duration_ms)":[\d.]+|127\.0\.0\.1:\d+"""
)
"""marimo's names for things, the outbox's tickets, times and the port."""

SEEN = [10, 20, 30, 40, 50, 60, 70, 2, 99]
DRAWN = [11, 12]


def received(visitor, hidden):
    order = [*SEEN, *hidden[:5], *DRAWN, *hidden[5:]]
    frames, posts = [], []

    def settled():
        """The server ends its answer to each message of the page with `completed-run`, and has one of its own."""
        count = None
        while count != len(frames) or sum('"completed-run"' in each for each in frames) <= len(posts):
            count = len(frames)
            anna.wait_for_timeout(600)

    with Server(command=(sys.executable, "-c", RIGGED, " ".join(map(str, order)), "serve")) as server:
        anna = visitor(at=server)
        # Her own game's hint proves that the search is ready, so that the coach's words will not depend on timing.
        action(anna, "hint").click()
        expect(anna.get_by_text("Step 1 of 3")).to_be_visible()
        action(anna, "invite").click()
        link = anna.locator("[data-invite]").get_attribute("data-invite")
        boris = visitor(link.removeprefix(server.url), at=server)
        expect(anna).to_have_title(re.compile("2 of 2"))
        anna.on("websocket", lambda socket: socket.on("framereceived", lambda text: frames.append(str(text))))
        anna.on("response", lambda response: "/api/kernel/" in response.url and posts.append(response))
        anna.reload()
        for step in (
            lambda: action(anna, "start").wait_for(),
            lambda: (action(anna, "start").click(), card(anna, 10).wait_for()),
            lambda: card(anna, 10).click(),
            lambda: (pile(anna, "a").click(), expect_top(anna, "a", 10)),
            lambda: (boris.locator('[data-ask="keep-off b"]').click(), anna.locator(".tb-request").wait_for()),
            lambda: (action(anna, "hint").click(), anna.get_by_text("Step 1 of 3").wait_for()),
            lambda: card(anna, 20).click(),
            lambda: (pile(anna, "a").click(), expect_top(anna, "a", 20)),
            lambda: (action(anna, "end-turn").click(), card(anna, 12).wait_for()),
            lambda: (play(boris, "2b"), expect_top(anna, "b", 2)),
            lambda: (play(boris, "99c"), expect_top(anna, "c", 99)),
            lambda: (action(boris, "end-turn").click(), expect(anna).to_have_title(re.compile("^●"))),
        ):
            step()
            settled()
        kept = anna.evaluate("JSON.stringify([location.search, { ...localStorage }])")
        everything = {MADE_UP.sub("", each) for each in (*frames, kept, *(post.text() for post in posts))}
        anna.close(), boris.close()
    return everything


def test_a_seat_receives_the_same_whatever_the_hidden_cards_are(visitor):
    hidden = [number for number in range(2, 100) if number not in (*SEEN, *DRAWN)]
    one, other = received(visitor, hidden), received(visitor, hidden[::-1])
    assert all(any(part in each for each in one) for part in ('"card":12', '"datasets"', "Step 1 of 3", "table=abab"))
    assert [each[:400] for each in sorted(one ^ other)] == []
