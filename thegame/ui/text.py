"""Small pieces of a page. Whatever they are given stays text: no HTML, Markdown or LaTeX is read in it."""

from typing import Final, Literal

import marimo as mo
from markupsafe import Markup, escape

_MARKDOWN_SIGNS: Final = {ord(sign): f"&#{ord(sign)};" for sign in "\n\\`*_[]$|~:"}


def html(markup: Markup) -> mo.Html:
    """marimo sends a subclass of `str` to the browser as `{}`."""
    return mo.Html(str(markup))


def text(words: str, tag: str = "span", css: str = "") -> mo.Html:
    """The words exactly as typed, line breaks included."""
    return html(Markup('<{0} class="tg-text {1}">{2}</{0}>').format(tag, css, _literal(words)))


def notice(words: str, kind: Literal["info", "error"] = "info") -> mo.Html:
    """A boxed message, which a screen reader announces."""
    role = "alert" if kind == "error" else "status"
    return html(Markup('<div class="tg-notice tg-text {}" role="{}">{}</div>').format(kind, role, _literal(words)))


def _literal(words: str) -> Markup:
    """Escaped so that it also survives being placed inside `mo.md`."""
    return Markup(str(escape(words)).translate(_MARKDOWN_SIGNS))
