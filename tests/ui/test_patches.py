"""Each use of marimo's internals, by its effect. Those of embedding are in tests/browser/test_embedding.py."""

import gc
import subprocess
import sys
import weakref

import marimo as mo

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
