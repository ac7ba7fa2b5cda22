"""`serve` and `copy`. That the installed server really works is proved by .ci/check_install.py."""

import os
import runpy
import shlex
import socket
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from thegame.cli import main, serve
from thegame.ui import addresses, launching
from thegame.ui.launching import APP_FOLDER
from thegame.ui.visit import Visit


@pytest.fixture
def launched(monkeypatch, tmp_path):
    calls = []
    monkeypatch.setattr(serve, "run_tutor", lambda *arguments: calls.append(arguments))
    monkeypatch.setattr(serve, "Thread", lambda target, args, daemon: SimpleNamespace(start=lambda: target(*args)))
    monkeypatch.setattr(serve, "_is_ready", lambda *_: True)
    monkeypatch.setattr(serve.webbrowser, "open", lambda address: None)
    for name, value in {"DATA": str(tmp_path / "data"), "PUBLIC_URL": "", "MAX_VISITORS": "80"}.items():
        monkeypatch.setenv(f"THEGAME_{name}", value)
    return calls


def status(*arguments):
    with pytest.raises(SystemExit) as stop:
        main([*map(str, arguments)])
    return stop.value.code


def test_by_default_only_this_machine_is_served(launched):
    assert status("serve", "--headless") == 0
    assert (launched[0][0], launched[0][1][:2]) == (APP_FOLDER / "tutor.py", ["--host", "127.0.0.1"])


def test_a_server_for_the_network_opens_the_browser_at_localhost(launched, monkeypatch):
    opened = []
    monkeypatch.setattr(serve, "_free_port", lambda *_: 2718)
    monkeypatch.setattr(serve.webbrowser, "open", opened.append)
    assert (status("serve", "--host", "0.0.0.0"), opened) == (0, ["http://localhost:2718/"])


def test_another_address_than_last_time_is_explained_and_another_port_is_no_news(launched, monkeypatch, capsys):
    def said(port, own):
        monkeypatch.setattr(serve, "_free_port", lambda *_: port)
        monkeypatch.setattr(addresses, "own_addresses", lambda _: own)
        status("serve")
        return " ".join(capsys.readouterr().out.split())

    assert "this time" not in said(2718, ["192.168.1.5"]) + said(2719, ["192.168.1.5"]) + said(2719, [])
    assert "192.168.1.9 this time, not 192.168.1.5. On other devices" in said(2719, ["192.168.1.9"])


def test_a_taken_usual_port_gives_way_to_the_next(launched, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setattr(serve, "USUAL_PORTS", range(port, port + 20))
        assert status("serve") == 0
    assert port < int(launched[0][1][3]) < port + 20


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (" HTTPS://School.example:443/game ", "https://school.example/game/"),
        ("http://[::1]:8080", "http://[::1]:8080/"),
        ("http://школа.example/a/b/", "http://xn--80atdl2c.example/a/b/"),
        *(
            (bad, "")
            for bad in ("school.example", "ftp://a/", "http://a/?x", "http://a:b/", "http://a b/", "http://u@a/")
        ),
    ],
)
def test_a_public_address_is_read_as_browsers_write_it(launched, capsys, typed, read):
    assert status("serve", "--public-url", typed) == (0 if read else 1)
    assert os.environ["THEGAME_PUBLIC_URL"] == read
    assert read or "needs a whole address" in " ".join(capsys.readouterr().err.split())


def test_a_busy_port_is_named(launched, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert status("serve", "--port", port) == 1
    assert f"Port {port} is in use" in capsys.readouterr().err
    assert not launched


def test_a_folder_is_served_once_it_holds_a_copy(launched, tmp_path, capsys):
    assert status("serve", tmp_path) == 1
    assert "thegame copy" in " ".join(capsys.readouterr().err.split())
    assert (status("copy", tmp_path), status("serve", tmp_path)) == (0, 0)
    assert launched[0][0] == tmp_path / "tutor.py"


def test_copying_again_restores_what_was_deleted_and_keeps_what_was_edited(tmp_path):
    notebooks = tmp_path / "мой класс" / "notebooks"
    assert (status("copy", notebooks.parent), status("copy", notebooks.parent)) == (0, 1)
    (notebooks / "play.py").write_text("edited")
    (notebooks / "review.py").unlink()
    assert status("copy", notebooks.parent) == 0
    assert (notebooks / "play.py").read_text() == "edited"
    assert (notebooks / "review.py").read_bytes() == (APP_FOLDER / "notebooks" / "review.py").read_bytes()


def test_in_a_sandbox_the_tutor_says_how_to_start_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "thegame.ui.kit", None)
    outputs, _ = runpy.run_path(str(APP_FOLDER / "tutor.py"))["app"].run()
    assert "uv run marimo run tutor.py" in outputs[0].text


def test_copying_again_updates_what_is_outdated_but_never_an_edit(tmp_path, monkeypatch, capsys):
    package, mine = tmp_path / "package", tmp_path / "mine"
    status("copy", package)
    monkeypatch.setattr(launching, "APP_FOLDER", package)
    monkeypatch.setattr(launching, "NOTEBOOKS", package / "notebooks")
    status("copy", mine)
    play, review, learn = (Path("notebooks", f"{name}.py") for name in ("play", "review", "learn"))
    for file in (play, learn):
        (mine / file).write_text("my edit")
    for file in (play, review):
        (package / file).write_text("the next version")
    assert launching.outdated(mine) == [play, review]
    assert status("copy", mine) == 0 and "play.py is from an older version" in " ".join(capsys.readouterr().out.split())
    assert [(mine / file).read_text() for file in (play, review, learn)] == ["my edit", "the next version", "my edit"]
    assert launching.outdated(mine) == [play]


def test_a_port_is_in_use_even_where_the_system_would_share_it(launched, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(socket, "create_server", lambda *_, **__: socket.socket())
        assert status("serve", "--host", "0.0.0.0", "--port", taken.getsockname()[1]) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="quotes as a POSIX shell does")
@pytest.mark.parametrize(
    ("started", "variables", "command"),
    [
        ("/env/marimo run tutor.py", {"UV": "uv", "UV_RUN_RECURSION_DEPTH": "1"}, "uv run thegame serve"),
        ("/env/thegame serve mine", {"UV": "uv", "UV_RUN_RECURSION_DEPTH": "1"}, "uv run thegame serve mine"),
        ("/env/marimo run tutor.py --token-password x", {}, "marimo run tutor.py --token-password x"),
        ("/env/marimo run --token-password x tutor.py", {}, "marimo run --token-password x tutor.py"),
        ("/env/marimo run tutor.py -p 80 --host=::1", {"THEGAME_DATA": "d"}, "THEGAME_DATA=d python -m thegame serve"),
        ("/env/thegame serve 'my class' --data d", {"THEGAME_DATA": "/d"}, "thegame serve 'my class' --data d"),
        ("/env/thegame serve", {"UV": "uv"}, "/env/thegame serve"),
        ("-m thegame serve --port 3", {}, "python -m thegame serve"),
        ("/env/marimo edit tutor.py", {}, "python -m thegame serve"),
        ("-c 'the kernel of an editor'", {}, "python -m thegame serve"),
    ],
)
def test_the_command_for_the_network_is_the_one_that_started_the_server(monkeypatch, started, variables, command):
    monkeypatch.setattr(sys, "orig_argv", ["/env/python", *shlex.split(started)])
    monkeypatch.setattr(sys, "executable", "/env/python")
    monkeypatch.setattr(launching.shutil, "which", lambda name: f"/env/{name}")
    for name in ("UV", "UV_RUN_RECURSION_DEPTH", "THEGAME_DATA"):
        monkeypatch.delenv(name, raising=False)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert launching.network_command(2719, APP_FOLDER) == f"{command} --host 0.0.0.0 --port 2719"
    assert Visit(home="http://localhost:2718/", local=True).network_command() == f"{command} --host 0.0.0.0"


def test_a_copy_names_commands_that_a_user_of_uv_can_paste(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("UV_RUN_RECURSION_DEPTH", "1")
    monkeypatch.chdir(tmp_path)
    assert status("copy", "mine") == 0
    printed = capsys.readouterr().out
    assert "uv run marimo edit mine\n" in printed and "uv run thegame serve mine\n" in printed
