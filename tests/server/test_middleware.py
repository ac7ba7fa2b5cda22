"""A real server, without browsers. Most of these fail if one of `patches.Served`'s uses of marimo stops working."""

import asyncio
import gzip
import os
import re
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from types import SimpleNamespace
from urllib.parse import unquote

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from research.browser import HOST, Server
from research.caller import PATIENCE, Caller
from thegame.ui import patches
from thegame.ui.addresses import PUBLIC_URL, secret_in, sits_at_this_machine
from thegame.ui.launching import APP_FOLDER, app_files
from thegame.ui.server import opens_a_visit
from thegame.ui.server.capacity import RETURN_SECONDS, STARTING_AT_ONCE, Capacity, Visitor
from thegame.ui.server.middleware import MOST_REQUEST_BYTES, Middleware
from thegame.ui.server.replies import Refusal

SERVE = (sys.executable, "-m", "thegame", "serve", "--max-visitors", "2", "--public-url", "https://school.example/game")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    # Its user wants a login for marimo's editor.
    (settings := tmp_path_factory.mktemp("settings") / "marimo").mkdir()
    (settings / "marimo.toml").write_text("[server]\ntoken = true\n")
    with Server(command=SERVE, variables={"XDG_CONFIG_HOME": str(settings.parent)}) as running:
        yield running
        assert "Traceback" not in running.log, running.log


def get(server, path, **headers):
    with closing(HTTPConnection(HOST, server.port, timeout=PATIENCE)) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return SimpleNamespace(status=response.status, headers=response.headers, body=response.read())


def eventually(condition, seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def refusal_of(server, session="s_test", **options):
    """The code with which a socket is closed before it has been told anything."""
    with connect(f"ws://{HOST}:{server.port}/ws?session_id={session}", proxy=None, **options) as page:
        with pytest.raises(ConnectionClosed) as closed:
            page.recv(PATIENCE)
        return closed.value.rcvd.code


@pytest.fixture(autouse=True)
def emptied(request):
    yield
    if "server" in request.fixturenames:
        eventually(lambda: b":0" in get(request.getfixturevalue("server"), "/api/status/connections").body)


def test_past_the_bound_a_newcomer_is_told_at_once_and_those_inside_play_on_and_reload(server):
    with Caller(server, "seed=42") as anna:
        with Caller(server) as boris:
            full = get(server, "/", **{"Accept-Language": "ru"})
            assert (full.status, "Свободных мест нет" in full.body.decode(), len(full.body) < 3000) == (503, True, True)
            assert refusal_of(server) == Refusal.FULL
            assert "--max-visitors" in server.log
            anna.send("play", card=9, pile="a")
            assert anna.frame["table"]["piles"][0]["top"] == 9
        eventually(lambda: get(server, "/").status == 200)
        with Caller(server), Caller(server, ticket=boris.ticket) as back:
            assert back.frame["table"]["hand"]


def test_a_closed_page_ends_its_visit_at_once_and_a_late_move_gets_no_traceback(server):
    with Caller(server) as anna:
        threads = psutil.Process(server.pid).num_threads()
    eventually(lambda: psutil.Process(server.pid).num_threads() < threads, seconds=60)
    with pytest.raises(HTTPException, match="410"):
        anna.send("undo")


def test_another_browser_cannot_resume_a_visit_or_act_in_it(server):
    with Caller(server) as anna, Caller(server) as boris:
        with pytest.raises(InvalidStatus):
            refusal_of(server, anna.session)
        boris._headers["Marimo-Session-Id"] = anna.session
        with pytest.raises(HTTPException, match="410"):
            boris.send("undo")


def test_the_public_address_is_let_in_and_used_in_invitations_and_another_site_is_not(server):
    with Caller(server, origin="https://school.example") as anna:
        anna.send("invite")
        with Caller(server, anna.sent_to[0][1:], anna.ticket) as lobby:
            assert "https://school.example/game/?table=" in str(lobby.frame)
    eventually(lambda: get(server, "/").status == 200)
    assert refusal_of(server, origin="https://other.example") == Refusal.ADDRESS
    assert "https://other.example" in server.log and "--public-url" in server.log


def test_the_sub_path_may_be_passed_on_or_cut_off(server):
    assert get(server, "/game?lang=ru").headers["location"] == "/game/?lang=ru"
    assert [get(server, path).status for path in ("/game/", "/", "/game/health")] == [200] * 3


def test_scripts_come_whole_to_browsers_with_and_without_compression(server):
    script = re.search(r'src="\.(/assets/[^"]+)"', get(server, "/").body.decode())[1]
    packed = get(server, script, **{"Accept-Encoding": "gzip"})
    assert gzip.decompress(packed.body) == get(server, script).body and "immutable" in packed.headers["cache-control"]
    assert get(server, "/assets/none.js").status == 404


def test_a_host_name_that_was_not_given_is_refused_with_the_cure(server):
    for path in ("/", "/health", "/assets/none.js"):
        refused = get(server, path, Host=f"other.example:{server.port}")
        assert refused.status == 403 and b"--public-url" in refused.body
    with socket.create_connection((HOST, server.port)) as direct, pytest.raises(InvalidStatus):
        connect("ws://other.example/ws?session_id=s_other", sock=direct, origin="http://other.example").__enter__()
    for host in ("school.example", f"localhost:{server.port}", f"[::1]:{server.port}"):
        assert get(server, "/", Host=host).status == 200


def test_the_page_does_not_tell_where_the_tutor_is(server):
    assert APP_FOLDER.as_posix() not in unquote(get(server, "/").body.decode())


def test_the_cookie_is_kept_from_scripts_and_other_paths_and_keeps_its_value(server):
    known = f"thegame-browser={'5' * 32}"
    for path in ("/", "/game/"):
        parts = set(get(server, path, Host="school.example", Cookie=known).headers["set-cookie"].split("; "))
        assert {known, "HttpOnly", "Secure", "Path=/game/"} <= parts
    assert secret_in({"cookie": f"a=1; {known}; thegame-browser={'6' * 32}"}) == "5" * 32


def test_a_request_is_bounded_in_chunks_and_on_the_socket(server):
    with Caller(server) as boris, closing(HTTPConnection(HOST, server.port, timeout=PATIENCE)) as connection:
        chunks = iter([b" " * MOST_REQUEST_BYTES, b" "])
        connection.request("POST", "/api/kernel/set_model_value", chunks, boris._headers)
        assert connection.getresponse().status == 413
    with Caller(server) as anna, pytest.raises(ConnectionClosed, match="1009"):
        anna.socket.send(" " * 2**20)
        anna.wait_for(lambda: False)


def test_a_link_that_is_too_long_gets_our_message_at_any_length(server):
    with Caller(server, "g=1." + "%D0%AF" * 2000 + "e" * 9000) as anna:
        assert "A link holds at most" in str(anna.frame)
    endless = get(server, "/?g=1." + "e" * 500_000)
    assert endless.status == 414 and b"A link holds at most" in endless.body


BROWSER = {"host": "localhost:2718", "origin": "http://localhost:2718", "connection": "Upgrade"}


@pytest.mark.parametrize(
    ("peer", "headers", "local"),
    [
        ("127.0.0.1", {}, True),
        ("::1", {"host": "[::1]:2718", "origin": "http://[::1]:2718", "connection": "keep-alive, Upgrade"}, True),
        ("192.168.1.7", {}, False),
        ("127.0.0.1", {"host": "school.example", "origin": "http://school.example"}, False),
        ("127.0.0.1", {"host": "localhost:8080", "origin": "http://localhost:8080"}, False),
        ("127.0.0.1", {"origin": "https://school.example"}, False),
        ("127.0.0.1", {"x-forwarded-for": "127.0.0.1"}, False),
        ("127.0.0.1", {"connection": "upgrade"}, False),
    ],
)
def test_only_a_browser_that_comes_straight_from_this_machine_is_local(monkeypatch, peer, headers, local):
    monkeypatch.setenv(PUBLIC_URL, "")
    assert sits_at_this_machine(peer, 2718, BROWSER | headers) is local
    monkeypatch.setenv(PUBLIC_URL, "https://school.example/")
    assert not sits_at_this_machine(peer, 2718, BROWSER | headers)


def test_only_notebooks_that_open_a_visit_get_our_server(tmp_path):
    for code in ("open_visits = 3", "def open_visit(): ...\nopen_visit()", "import thegame  # open_visit()", "def ("):
        (tmp_path / "app.py").write_text(code)
        assert not opens_a_visit(tmp_path / "app.py")
    pages = [APP_FOLDER / file for file in app_files() if b"open_visit" in (APP_FOLDER / file).read_bytes()]
    assert len(pages) > 10 and all(map(opens_a_visit, pages))


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs a terminal")
def test_plain_marimo_run_is_warm_before_any_visitor_and_stops_at_ctrl_c_without_asking(tmp_path, monkeypatch):
    ran = tmp_path / "ran"
    (notebook := tmp_path / "page.py").write_text(
        "import marimo\napp = marimo.App()\n@app.cell\ndef _():\n    from thegame.ui import kit\n    kit.open_visit()\n"
    )
    (tmp_path / "charts.py").write_text(f"ranges = chances = lambda *_: open({str(ran)!r}, 'w').close()")
    keyboard, terminal = os.openpty()
    monkeypatch.setattr(subprocess, "DEVNULL", terminal)
    with Server(notebook) as running:
        assert ran.exists()
        os.kill(running.pid, signal.SIGINT)
        with suppress(psutil.NoSuchProcess):
            psutil.Process(running.pid).wait(60)
        assert "Are you sure" not in running.log
    os.close(keyboard), os.close(terminal)


def test_an_editor_is_left_alone():
    assert patches.served(SimpleNamespace(state=SimpleNamespace(session_manager=SimpleNamespace(mode="edit")))) is None


def test_places_are_kept_for_those_who_were_inside_but_not_without_end():
    now = [0]
    places = Capacity(2, expected=lambda browser: browser == "seated", clock=lambda: now[0])
    anna, boris, carl = (Visitor(name, name) for name in ("anna", "boris", "carl"))
    assert [places.enter(each) for each in (anna, boris, carl, Visitor("anna", "tab 2"))] == [True, True, False, False]
    places.leave(anna)
    assert places.enter(carl) and places.enter(Visitor("seated", "s")) and not places.enter(Visitor("seated", "t"))
    now[0] = RETURN_SECONDS + 1
    assert not places.has_room_for("anna") and not places.has_room_for("") and places.has_room_for("boris")
    assert [places.enter(boris) for _ in range(2)] == [True, False]


def in_own_loop(work):
    """After a browser test, Playwright's loop runs in this thread."""
    with ThreadPoolExecutor(1) as pool:
        pool.submit(asyncio.run, work).result()


def sockets_to(marimo, ended):
    """Our middleware before a stand-in for marimo. The result opens a socket whose page has already said goodbye."""
    sessions = set()

    async def app(scope, _receive, send):
        await send({"type": "websocket.accept"})
        sessions.add(scope["query_string"].decode().removeprefix("session_id="))
        await marimo(send)

    class StandIn(patches.Served):
        has_session, end_session, allowed_names = sessions.__contains__, ended.append, set

    async def goodbye():
        return {"type": "websocket.disconnect", "code": 1001}

    (middleware := Middleware(StandIn(None, app, APP_FOLDER, "", HOST, 80))).warm.set()
    scope = {"type": "websocket", "path": "/ws", "headers": []}
    return lambda name: middleware(
        {**scope, "query_string": f"session_id={name}".encode()}, goodbye, lambda _: asyncio.sleep(0)
    )


def test_a_visit_ends_at_once_even_if_marimo_never_reads_the_goodbye():
    ended = []
    in_own_loop(sockets_to(lambda _: asyncio.sleep(0), ended)("anna"))
    assert ended == ["anna"]


def test_a_crowd_of_pages_starts_a_few_at_a_time():
    starting, seen, ended = [], [], []

    async def marimo(send):
        starting.append(send)
        seen.append(len(starting))
        await asyncio.sleep(0.001)
        starting.remove(send)
        await send({"type": "websocket.send", "text": '{"op":"completed-run"}'})

    async def crowd():
        await asyncio.gather(*map(sockets_to(marimo, ended), range(30)))

    in_own_loop(crowd())
    assert (max(seen), len(ended)) == (STARTING_AT_ONCE, 30)
