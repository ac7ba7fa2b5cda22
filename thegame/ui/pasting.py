"""Telling a pasted link from a game's text."""

import re
from collections.abc import Mapping
from typing import Final
from urllib.parse import parse_qsl, urlencode

from thegame.engine.errors import GameError, phrase

_OURS: Final = {"g", "example", "page", "seed", "players", "rules", "fire", "lesson", "demo", "room", "table"}
"""A link with none of these parameters is not the tutor's."""


def pasted_link(text: str) -> dict[str, str] | None:
    """The parameters of one of the tutor's links, or of its `g` alone. None if the text is no link."""
    # Messengers wrap long links, and sentences end in a full stop.
    joined = "".join(text.split()).strip("<>.,()\"'")
    if re.match(r"\s*[0-9]+\.[A-Za-z]", text):
        return {"g": joined}
    if not re.match(r"\s*(?:[<(\"']?https?://|[^\s?{#]*\?[\w-]+=)", text):
        return None
    params = dict(parse_qsl(joined.partition("?")[2].partition("#")[0]))
    if _OURS.isdisjoint(params):
        raise GameError(phrase("This link names no game or page of the tutor. Copy it again, whole."))
    return params


def own_link(params: Mapping[str, str], visit: Mapping[str, str]) -> str:
    """A pasted link as an address of this tutor, in the visit's language and theme."""
    return f"?{urlencode({**params, **{name: visit[name] for name in ('lang', 'theme') if name in visit}})}"
