import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from threading import Event

import pytest

from tests.ui.tabs import wait_until_told
from thegame.language import translator
from thegame.store.database import FILE, VERSION, Store, data_folder
from thegame.store.listeners import Listeners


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
        "import os, pathlib, sys; from thegame.store.database import Store\n"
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
    assert "do not stop the server" in translator().error(store.trouble)
    assert on_disk(tmp_path) == before


def full_disk(store):
    store._database.execute("PRAGMA max_page_count = 1")
    return lambda: store._database.execute("PRAGMA max_page_count = 100000")


def held_lock(store):
    store._database.execute("PRAGMA busy_timeout = 0")
    other = sqlite3.connect(store.folder / FILE)
    other.execute("BEGIN IMMEDIATE")
    return other.close


@pytest.mark.parametrize("fail", [full_disk, held_lock])
def test_what_waited_through_a_failure_is_saved_after_it(tmp_path, fail):
    store, long = Store(tmp_path), "x" * 100_000
    store.write("room", "closed", {"code": 1}, 60)
    store.write("room", "a", {"old": 1, "gone": 2}, 60)
    mend = fail(store)
    store.write("room", "a", {"long": long, "gone": None}, 60)
    store.erase("room", "closed")
    store.replace("ann", {"game": (None, "first")})
    store.replace("ann", {"game": ("first", "second")})
    store.save()

    def holds_all(store):
        found = list(store.expiries("room")), store.read("room", "a"), store.texts("ann")
        return found == (["a"], {"old": 1, "long": long}, {"game": "second"})

    assert store.trouble and holds_all(store)
    mend()
    store.save()
    assert store.trouble is None and holds_all(Store(tmp_path))


def test_a_folder_that_comes_back_is_used(tmp_path):
    store = Store(inside_a_file(tmp_path))
    store.replace("ann", {"game": (None, "kept")})
    (tmp_path / "file").unlink()
    store.save()
    assert Store(store.folder).texts("ann") == {"game": "kept"}


@pytest.mark.parametrize("damage", ["'{cut'", "CAST(x'ff00' AS TEXT)", "x'ff'"])
def test_a_damaged_row_stays_and_stops_nothing(tmp_path, damage):
    store = Store(tmp_path)
    store.write("room", "a", {"bad": 1, "good": 2}, 60)
    store._database.execute(f"UPDATE parts SET json = {damage} WHERE name = 'bad'")
    assert store.read("room", "a") == {"good": 2}
    store.write("room", "a", {"more": 3}, 60)
    assert store.trouble is None and Store(tmp_path).read("room", "a") == {"good": 2, "more": 3}
    assert store._database.execute("SELECT count(*) FROM parts").fetchone() == (3,)


def test_two_servers_see_the_same_texts_and_overwrite_none(tmp_path):
    one, other = Store(tmp_path), Store(tmp_path)
    before = one.replace("ann", {"game": (None, "start")})
    assert one.texts("ann") is before and other.texts("ann") == before and other.texts("bob") == {}
    mend = held_lock(one)
    one.replace("ann", {"game": ("start", "waited")})
    mend()
    other.replace("ann", {"game": ("start", "quick")})
    one.save()
    other.replace("ann", {"game": ("start", "late")})
    assert sorted(one.texts("ann").values()) == ["late", "quick", "waited"]


@pytest.mark.slow
def test_a_second_server_has_records_of_its_own_and_the_next_takes_them_over(tmp_path):
    def server(script):
        start = (
            "import pathlib, sys; from thegame.store.database import Store; store = Store(pathlib.Path(sys.argv[1]))"
        )
        command = [sys.executable, "-uc", f"{start}; {script}; print(list(store.expiries('room'))); input()", tmp_path]
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    with server("store.write('room', 'a', {'step': 1}, 600)") as first:
        assert first.stdout.readline() == "['a']\n"
        writes = "store.erase('room', 'a'); store.write('room', 'b', {'step': 2}, 600)"
        assert server(writes).communicate("\n")[0] == "['b']\n"
        first.kill()
    store = Store(tmp_path)
    assert [store.read("room", key) for key in store.expiries("room")] == [{"step": 1}, {"step": 2}]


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
