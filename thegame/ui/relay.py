"""Rerun cells from a thread or a widget's handler, where `mo.state` reaches no embedded notebook."""

from itertools import count
from typing import Any

import marimo as mo
from traitlets import Int

from thegame.ui.widget import Widget


class Relay(Widget):
    """The browser echoes each post, and marimo takes the echo for a control that changed. The value stays here."""

    _esm = """
    export default {
      render({ model }) {
        const echo = () => {
          if (model.get("echoed") === model.get("posted")) return;
          model.set("echoed", model.get("posted"));
          model.save_changes();
        };
        model.on("change:posted", echo);
        echo();
        return () => model.off("change:posted", echo);
      },
    };
    """

    posted = Int(0).tag(sync=True)
    echoed = Int(0).tag(sync=True)

    def __init__(self, initial: Any) -> None:
        super().__init__()
        self.latest = initial
        self._posts = count(1)

    def post(self, value: Any) -> None:
        """Set `latest`, and rerun the cells that read it."""
        self.latest = value
        self.posted = next(self._posts)


def relay(initial: Any = None) -> mo.ui.anywidget:
    """A `Relay` to keep in a global and to show once; it draws nothing."""
    return mo.ui.anywidget(Relay(initial))
