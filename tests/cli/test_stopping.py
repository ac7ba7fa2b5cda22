"""A command that is stopped says little, and leaves no process behind."""

import os
import signal
import subprocess
import sys

import pytest

from thegame import __main__, cli

# The first deal is played in the command's own process, and ends. A worker announces itself, and never ends.
BOT = """
import os, time
from multiprocessing import parent_process

def play(view):
    if parent_process():
        print("playing", flush=True)
        time.sleep(3600)
    return view.legal[0] if view.owed else None
"""


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
@pytest.mark.parametrize("stop", ["SIGTERM", "SIGKILL", "SIGINT"])
def test_the_arenas_workers_end_with_it(tmp_path, stop):
    (tmp_path / "sleeper.py").write_text(BOT)
    line = [sys.executable, "-m", "thegame", "arena", "--bot", "sleeper:play", "--jobs", "2"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    # A shell starts its background jobs deaf to Ctrl+C, and that would be inherited.
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    arena = subprocess.Popen(line, cwd=tmp_path, start_new_session=True, **pipes)
    signal.signal(signal.SIGINT, usual)
    assert "playing" in arena.stdout.readline()
    # Ctrl+C reaches the whole group.
    (os.killpg if stop == "SIGINT" else os.kill)(arena.pid, signal.Signals[stop])
    try:
        # The pipes close only when the last worker has gone.
        _, errors = arena.communicate(timeout=300)
    except subprocess.TimeoutExpired:
        os.killpg(arena.pid, signal.SIGKILL)
        raise
    assert arena.returncode != 0
    assert stop == "SIGKILL" or errors.strip() in ("", "Aborted!")


def test_ctrl_c_while_the_command_loads_is_no_error(monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(cli, "tolerate_any_console", interrupted)
    with pytest.raises(SystemExit, match="1"):
        __main__.main()
