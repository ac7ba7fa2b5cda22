import socket
from types import SimpleNamespace

import psutil
import pytest

from thegame.ui.addresses import addresses_for_others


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
