"""The page: state, widgets, and all that touches marimo."""
