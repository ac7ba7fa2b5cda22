"""Each use of marimo's internals, by its effect. Those of embedding are in tests/browser/test_embedding.py."""

import gc
import subprocess
import sys
import weakref

import marimo as mo
import pytest

from thegame.ui.kit import Chart

# In a process of its own, so that the first count is of marimo as it comes.
COUNT_CALLS = """
import sys
from marimo._config.manager import get_default_config_manager
from thegame.ui.patches import cache_settings_fields

def calls():
    get_default_config_manager(current_path=None).get_config().to_dict()
    seen = []
    sys.setprofile(lambda frame, event, _: event == "call" and seen.append(1))
    settings = get_default_config_manager(current_path=None).get_config().to_dict()
    sys.setprofile(None)
    return len(seen), settings

before, after = calls(), cache_settings_fields() or calls()
print(before[0], after[0], before[1] == after[1])
"""


@pytest.mark.slow
def test_settings_are_read_with_a_fraction_of_the_work():
    before, after, same = subprocess.check_output([sys.executable, "-c", COUNT_CALLS], text=True).split()
    assert (int(after) < int(before) / 2, same) == (True, "True")


def test_a_widget_that_was_displayed_is_freed_once_it_is_closed():
    widget = Chart()
    assert "marimo-anywidget" in mo.as_html(widget).text
    alive = weakref.ref(widget)
    widget.close()
    del widget
    gc.collect()
    assert alive() is None


SERVING = """
import sys
from marimo._config.manager import ScriptConfigReader, get_default_config_manager
from marimo._entrypoints.registry import EntryPointRegistry
from marimo._messaging.notification_utils import CellNotificationUtils
from thegame.ui import patches

def work():
    seen, sent = [], []
    stream = type("Stream", (), {"write": staticmethod(sent.append)})
    for _ in range(2):
        seen.clear()
        sys.setprofile(lambda frame, event, _: event == "call" and seen.append(1))
        themes = [manager.with_partial(ScriptConfigReader(name)).get_config().display.theme for name in sys.argv[1:]]
        EntryPointRegistry("marimo.cell.executor").names()
        sys.setprofile(None)
    for cell in ("Hbol", "c9bf9e57-1685-4c89-bafb-ff5af830be8aHbol"):
        CellNotificationUtils.broadcast_status(cell_id=cell, status="idle", stream=stream)
    print(len(seen), len(sent), *themes)

manager = get_default_config_manager(current_path=None)
work(), patches.read_settings_once(), patches.mute_embedded_statuses(), work()
"""


@pytest.mark.slow
def test_a_server_reads_each_notebooks_settings_once_and_says_nothing_of_embedded_cells(tmp_path):
    for theme in ("dark", "system"):
        (tmp_path / f"{theme}.py").write_text(f'# /// script\n# [tool.marimo.display]\n# theme = "{theme}"\n# ///\n')
    said = subprocess.check_output([sys.executable, "-c", SERVING, "dark.py", "system.py"], text=True, cwd=tmp_path)
    (calls, *before), (fewer, *after) = map(str.split, said.splitlines())
    assert (int(fewer) < 200 < int(calls), before, after) == (True, ["2", "dark", "system"], ["1", "dark", "system"])
