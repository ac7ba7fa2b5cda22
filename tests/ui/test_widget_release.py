import gc
import weakref

import marimo as mo

from thegame.ui.chart import ChartView


def test_a_widget_that_was_displayed_is_freed_once_it_is_closed():
    widget = ChartView()
    assert "marimo-anywidget" in mo.as_html(widget).text
    alive = weakref.ref(widget)
    widget.close()
    del widget
    gc.collect()
    assert alive() is None
