import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from threading import Event

import pytest

from thegame.language import translator
from thegame.shared.listeners import Listeners, wait_until_told
from thegame.shared.store import FILE, VERSION, Store, data_folder


def on_disk(folder):
    return b"".join(file.read_bytes() for file in folder.iterdir())


def test_parts_are_replaced_and_removed_one_by_one(tmp_path):
    store = Store(tmp_path / "new" / "folder")
    store.write("room", "a", {"z": [1], "y": {"ё": 2}, "x": 3}, 60)
    store.write("room", "a", {"z": [4], "x": None}, 60)
    store.write("table", "a", {"z": 0}, 60)
    assert list(store.read("room", "a").items()) == [("z", [4]), ("y", {"ё": 2})]
    assert store.read("room", "b") == {}
    assert list(store.expiries("table")) == ["a"]
    assert store.trouble is None


def test_a_killed_process_loses_nothing(tmp_path):
    script = (
        "import os, pathlib, sys; from thegame.shared.store import Store\n"
        "store = Store(pathlib.Path(sys.argv[1])); store.write('room', 'a', {'step': 3}, 600); os.kill(os.getpid(), 9)"
    )
    assert subprocess.run([sys.executable, "-c", script, tmp_path], check=False).returncode in (-signal.Signals(9), 9)
    assert Store(tmp_path).read("room", "a") == {"step": 3}


def test_a_record_is_wiped_from_the_disk_a_lifetime_after_its_last_change(tmp_path):
    now = [0]
    store = Store(tmp_path, lambda: now[0])
    store.write("room", "old", {"answer": "forty-two"}, 100)
    store.write("room", "used", {"answer": "seventeen"}, 100)
    now[0] = 90
    store.write("room", "used", {}, 100)
    now[0] = 101
    assert store.read("room", "old") == {}
    assert store.expiries("room") == {"used": 190}
    store.sweep()
    assert b"seventeen" in on_disk(tmp_path) and b"forty-two" not in on_disk(tmp_path)
    store.erase("room", "used")
    assert b"seventeen" not in on_disk(tmp_path)


def newer(folder):
    with closing(sqlite3.connect(folder / FILE)) as database:
        database.execute(f"PRAGMA user_version = {VERSION + 1}")
    return folder


def damaged(folder):
    (folder / FILE).write_bytes(b"not a database" * 100)
    return folder


def inside_a_file(folder):
    (folder / "file").touch()
    return folder / "file" / "data"


@pytest.mark.parametrize("spoil", [newer, damaged, inside_a_file])
def test_an_unusable_folder_is_left_alone_and_memory_serves(tmp_path, spoil):
    folder = spoil(tmp_path)
    before = on_disk(tmp_path)
    store = Store(folder)
    store.write("room", "a", {"step": 1}, 60)
    assert store.read("room", "a") == {"step": 1}
    assert "a restart of the server would erase" in translator().error(store.trouble)
    assert on_disk(tmp_path) == before


def test_a_disk_that_fills_up_is_reported(tmp_path):
    store = Store(tmp_path)
    store._database.execute("PRAGMA max_page_count = 1")
    store.write("room", "a", {"long": "x" * 100_000}, 60)
    assert "full" in translator().error(store.trouble)


def test_the_folder_can_be_chosen(monkeypatch):
    monkeypatch.setenv("THEGAME_DATA", "~/class")
    assert data_folder() == Path.home() / "class"


def test_listeners_hear_a_burst_once_and_not_after_leaving():
    listeners, heard, left, go_on = Listeners(), [], set(), Event()
    listeners.add(go_on.wait, lambda: False, "slow")
    for name in "ab":
        listeners.add(lambda name=name: heard.append(name), lambda name=name: name in left, name)
    for _ in range(5):
        listeners.tell()
    go_on.set()
    wait_until_told()
    listeners.tell("b")
    left.add("a")
    wait_until_told()
    listeners.tell()
    wait_until_told()
    assert heard == ["a", "b", "b", "b"]
    assert listeners.names == {"slow", "b"}
