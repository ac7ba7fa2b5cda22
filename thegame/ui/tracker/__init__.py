"""The table's two charts, for any page that has a `View`."""

from thegame.ui.tracker.widgets import Tracker

__all__ = ["Tracker"]
