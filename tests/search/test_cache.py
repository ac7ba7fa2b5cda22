"""Compiled code on a disk that is damaged, read-only or full."""

import errno
import shutil
from pathlib import Path

import pytest

from thegame.search.kernel import compiler
from thegame.search.kernel.compiler import compiled


def twice(number):
    return 2 * number


@pytest.fixture
def folders(monkeypatch, tmp_path):
    both = [tmp_path / "mine", tmp_path / "package"]
    monkeypatch.setattr(compiler, "_folders", lambda: both)
    return both


def is_compiled_anew():
    """As in a new process."""
    function = compiled(twice)
    assert function(21) == 42
    return not function.stats.cache_hits


@pytest.mark.parametrize(
    "damage",
    [lambda code: b"", lambda code: code[:-9], lambda code: code[:999] + bytes([code[999] ^ 1]) + code[1000:]],
    ids=["empty", "cut short", "one bit"],
)
def test_a_damaged_file_is_replaced(folders, damage):
    assert is_compiled_anew()
    (file,) = folders[0].iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert (is_compiled_anew(), is_compiled_anew()) == (True, False)


def test_a_folder_that_cannot_be_made_gives_way_to_the_next(folders):
    folders[0].touch()
    assert (is_compiled_anew(), is_compiled_anew()) == (True, False)


def test_a_full_disk_costs_only_time(folders, monkeypatch):
    def fill(file, content):
        file.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill)
    assert (is_compiled_anew(), is_compiled_anew()) == (True, True)
    assert [*folders[0].iterdir(), *folders[1].iterdir()] == []


def test_code_with_bounds_checks_is_kept_apart(monkeypatch):
    monkeypatch.setenv("NUMBA_BOUNDSCHECK", "0")
    unchecked = compiler._version.__wrapped__()
    monkeypatch.setenv("NUMBA_BOUNDSCHECK", "1")
    assert compiler._version.__wrapped__() != unchecked


def test_another_process_is_asked_to_compile_only_what_is_missing_and_can_be_kept(folders):
    assert compiler.is_empty()
    assert is_compiled_anew() and not compiler.is_empty()
    for folder in folders:
        shutil.rmtree(folder, ignore_errors=True)
        folder.touch()
    assert not compiler.is_empty()
