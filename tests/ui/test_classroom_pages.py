"""The classroom's pages without a browser: what their widgets would send to one."""

import json
import re
import socket
import time
from base64 import b64encode
from itertools import product
from types import SimpleNamespace

import psutil
import pytest
import vl_convert

from thegame.charts.drawing import Drawing
from thegame.classroom.demos import DEMOS, Pairs, Trust
from thegame.classroom.rooms import Rooms
from thegame.classroom.tasks import Guess
from thegame.ui.addresses import addresses_for_others
from thegame.ui.classroom import desk, pupil
from thegame.ui.classroom.contest import Contest
from thegame.ui.classroom.presenter import Presenter
from thegame.ui.classroom.voting import Voting
from thegame.ui.visit import Visit

ANSWERS = {
    1: r"42\.6%|0\.426",
    2: r"58\.9%|0\.589",
    3: r"51\.1%|0\.511",
    4: r"[Mm]edian(:| is) 4",
    5: r"29\.2%|0\.292",
    6: r"17\.7",
}


@pytest.fixture(autouse=True)
def rooms(monkeypatch):
    rooms = Rooms()
    monkeypatch.setattr(desk, "ROOMS", rooms)
    monkeypatch.setattr(pupil, "ROOMS", rooms)
    return rooms


def press(panel, action, value="", *fields):
    panel.receive({"action": action, "value": str(value), "fields": list(fields)})


def arrive(heading, stored=None):
    press(heading, "recall", "http://school.test/", *((stored or {}).get(name) or "" for name in heading.recall))


def teacher(kind, stored=None, **params):
    presenter = Presenter(Visit(params), kind)
    arrive(presenter.heading, stored)
    return presenter


def sent(presenter):
    panels = (presenter.heading, presenter.stage, presenter.remote)
    return "".join(panel.html for panel in panels) + json.dumps([presenter.chart.content, presenter.heading.keep])


def open_room(heading):
    press(heading, "room")
    return re.search(r'data-room="(\d+)"', heading.html)[1]


class Device:
    def __init__(self, code, stored=None):
        self.board = pupil.Pupil(Visit({"room": code})).board
        for key, ticket in (stored or {}).items():
            self.send("recall", key, data=b64encode(ticket.encode()).decode())
        self.send("tick")

    def send(self, action, value="", **facts):
        self.board.receive({"action": action, "value": value, "revision": self.board.frame["revision"], **facts})
        return json.dumps(self.board.frame, ensure_ascii=False)


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize("number", DEMOS)
def test_the_answer_is_not_sent_until_it_is_revealed(number):
    presenter = teacher(DEMOS[number])
    device = Device(open_room(presenter.heading))
    for step, forwards in ((0, 0), (1, 0), (2, 0), (4, 0), (3, 1), (3, 1)):
        press(presenter.heading, "step", step)
        for _ in range(forwards):
            press(presenter.remote, "next")
        assert not re.search(ANSWERS[number], sent(presenter) + device.send("tick"))
        assert "✓" not in sent(presenter)
    press(presenter.remote, "next")
    assert re.search(ANSWERS[number], presenter.stage.html)
    assert re.search(ANSWERS[number], json.dumps(presenter.chart.content))


@pytest.mark.parametrize("kind", DEMOS.values())
def test_every_step_at_both_ends_of_every_slider(kind):
    presenter = teacher(kind, lang="ru", projector="1")
    for action, value in (("deal", 10), ("tick", ""), ("reveal", ""), ("next", "")):
        press(presenter.remote, action, value)
    for ends in product(*((slider.values[0], slider.values[-1]) for slider in kind.SLIDERS.values())):
        presenter.ask(kind(*ends))
        for step in range(5):
            press(presenter.heading, "step", step)
            assert not re.search(r"NaN|Infinity", json.dumps(presenter.chart.content))
            assert not re.search(r"[a-z]{3}", re.sub(r"<[^>]*>", "", presenter.stage.html + presenter.remote.html))


@pytest.mark.parametrize("kind", DEMOS.values())
def test_the_axes_stay_as_deals_come_in_and_vega_draws_them(kind):
    presenter = teacher(kind)
    press(presenter.heading, "step", 2)
    spec = presenter.chart.specs["wide"]
    for action, value in (("deal", 1000), ("tick", ""), ("reveal", "")):
        press(presenter.remote, action, value)
        assert presenter.chart.specs["wide"] == spec
    chart = Drawing(spec, **presenter.chart.content["wide"]).to_dict("light")
    assert re.search(ANSWERS[kind.NUMBER], vl_convert.vegalite_to_svg({**chart, "width": 900}))


def test_a_tally_outlives_a_slider_a_mistake_and_a_reload_but_not_starting_over():
    presenter = teacher(Pairs)
    press(presenter.heading, "step", 1)
    press(presenter.remote, "tally", "", "13", "17")
    presenter.ask(Pairs(hand=6))
    assert "13 of 30" not in sent(presenter)
    assert "is kept (Cards in the hand: 8)" in sent(presenter)
    presenter.ask(Pairs(hand=8))
    press(presenter.remote, "tally", "", "<b>", "17")
    assert "“&lt;b&gt;” is not a whole number" in sent(presenter)

    reloaded = teacher(Pairs, presenter.heading.keep)
    assert "13 of 30" in reloaded.stage.html
    next_demo = teacher(Trust, presenter.heading.keep)
    press(next_demo.heading, "step", 1)
    assert "13 of 30 (43%), off by 0.7 points" in next_demo.stage.html

    for action in ("reveal", "start-over"):
        press(reloaded.heading, action)
    assert reloaded.stage.html + reloaded.remote.html == (fresh := teacher(Pairs)).stage.html + fresh.remote.html
    press(reloaded.heading, "step", 1)
    assert "13 of 30" not in sent(reloaded)


def test_a_pupils_page_cannot_do_what_the_teachers_can(rooms):
    presenter = teacher(Pairs)
    code = open_room(presenter.heading)
    device = Device(code)
    device.send("guess", "30")
    for action in ("reveal", "next", "start-over", "close-room", "results", "vote", "deal"):
        assert "42.6" not in device.send(action, "1")
    assert rooms.find(code).key not in device.send("tick") + json.dumps(device.board.keep)
    Device(code, device.board.keep).send("guess", "35")
    assert rooms.find(code).results().keys() == {Guess(Pairs())}
    assert rooms.find(code).values(Guess(Pairs())) == [0.35]

    press(teacher(Pairs, presenter.heading.keep).heading, "close-room")
    assert "This room has closed" in device.send("tick")
    assert "No room is open" in Device(code).send("tick")


def test_the_class_votes_on_a_turn_and_it_is_played():
    voting = Voting(Visit())
    heading, remote = voting.parts[0], voting.remote
    arrive(heading)
    code = open_room(heading)
    until(lambda: 'data-action="choose"' in remote.html)
    assert "✓" not in remote.html
    device = Device(code)
    hinted = [pile["hinted"] for pile in json.loads(device.send("vote", "1"))["table"]["piles"]]
    press(heading, "tick")
    assert "1 vote<" in remote.html
    press(remote, "next")
    assert "✓" in remote.html
    press(remote, "next")
    tops = [pile["top"] for pile in voting.board.frame["table"]["piles"]]
    assert tops == [
        marks[-1]["card"] if marks else start for marks, start in zip(hinted, (1, 1, 100, 100), strict=True)
    ]


def test_the_class_plays_one_deal_beside_the_bots():
    contest = Contest(Visit())
    heading = contest.parts[0]
    arrive(heading)
    code = open_room(heading)
    device, other = Device(code), Device(code)
    assert device.board.frame["table"] == other.board.frame["table"]
    while (table := device.board.frame["table"])["playable"]:
        plays = [
            {"card": card["card"], "pile": pile}
            for card in table["hand"]
            for pile, preview in zip("abcd", card.get("previews", ()), strict=False)
            if preview["kind"] != "misfit"
        ]
        device.send("play", **plays[-1]) if plays else device.send("end-turn")
    left = re.search(r"Cards left: (\d+)", Device(code, device.board.keep).send("tick"))[1]
    press(heading, "tick")
    assert contest.chart.content["wide"]["description"] == f"The class: {left}"
    press(contest.remote, "next")
    until(lambda: contest.chart.content["wide"]["description"].count("bot: ") == 3)


@pytest.mark.parametrize(
    ("page", "bound", "addresses"),
    [
        ("http://localhost:2718/", "127.0.0.1", []),
        ("http://localhost:2718/", "0.0.0.0", ["http://192.168.1.5:2718/", "http://172.17.0.1:2718/"]),
        ("http://0.0.0.0:2718/", "172.17.0.1", ["http://172.17.0.1:2718/"]),
        ("https://maths.school.test/tutor/", "127.0.0.1", ["https://maths.school.test/tutor/"]),
    ],
)
def test_pupils_are_given_an_address_that_works_off_this_machine(monkeypatch, page, bound, addresses):
    cards = {"lo": "127.0.0.1", "bridge": "172.17.0.1", "wifi": "192.168.1.5", "unplugged": "10.0.0.2"}
    listening = SimpleNamespace(status=psutil.CONN_LISTEN, laddr=SimpleNamespace(ip=bound, port=2718))
    monkeypatch.setattr(psutil.Process, "net_connections", lambda *_: [listening])
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {name: SimpleNamespace(isup=name != "unplugged") for name in cards}
    )
    monkeypatch.setattr(
        psutil,
        "net_if_addrs",
        lambda: {name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in cards.items()},
    )
    assert addresses_for_others(page) == addresses
