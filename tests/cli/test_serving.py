"""`serve` and `copy`. That the installed server really works is proved by .ci/check_install.py."""

import socket

import pytest

from thegame.cli import main, serve
from thegame.ui.launching import APP_FOLDER


@pytest.fixture
def launched(monkeypatch):
    calls = []
    monkeypatch.setattr(serve, "run_tutor", lambda *arguments: calls.append(arguments))
    return calls


def status(*arguments):
    with pytest.raises(SystemExit) as stop:
        main([*map(str, arguments)])
    return stop.value.code


def test_by_default_only_this_machine_is_served(launched):
    assert status("serve", "--headless") == 0
    assert launched == [(APP_FOLDER / "tutor.py", ["--host", "127.0.0.1", "--headless"])]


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
