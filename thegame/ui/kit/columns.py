"""Where things go on a page."""

from collections.abc import Sequence
from html import escape
from typing import Final

import marimo as mo

from thegame.ui.visit import Visit

_NOTHING: Final = "<span></span>"
"""Stands in for what is absent: marimo would draw every widget after a missing element anew."""


def note(visit: Visit, markdown: str) -> mo.Html | None:
    """Words for whoever reads the notebook in `marimo edit`. The tutor's page leaves them out."""
    return mo.md(markdown) if visit.editing else None


def bullets(sentences: Sequence[str]) -> mo.Html | None:
    """A list of plain sentences, which may hold players' names; None if there are none."""
    items = "".join(f"<li>{escape(sentence)}</li>" for sentence in sentences)
    return mo.Html(f'<div class="tg-prose"><ul>{items}</ul></div>') if items else None


def columns(*stacks: object, side: bool = False) -> mo.Html:
    """Things side by side, or one under the other on a narrow screen. A list is a column, and None is left out.

    With `side`, the last column is as narrow as the panel beside the card table.
    """
    drawn = (
        "".join(_NOTHING if part is None else f"<div>{mo.as_html(part).text}</div>" for part in parts)
        for parts in (stack if isinstance(stack, list) else [stack] for stack in stacks)
    )
    inner = "".join(f'<div class="tg-column">{column}</div>' for column in drawn)
    return mo.Html(f'<div class="tg-columns{" side" * side}">{inner}</div>')
