"""Finding one of the tutor's links in a pasted message."""

import re
from itertools import islice
from typing import Final, NamedTuple
from urllib.parse import parse_qsl

from thegame.engine.errors import UnreadableText, phrase
from thegame.engine.notation.links import LONGEST_LINK, inflated

_MOST_WRAPS: Final = 200
_OURS: Final = {"g", "example", "page", "seed", "players", "rules", "fire", "lesson", "demo", "room", "table"}
# An address, or its `g` alone: zlib's first byte is an `e` in base 64.
_START: Final = re.compile(r"(?<!\S)(?:[^\s?]*+\?(?=[\w\n-]{1,20}=)|(?=[1-9]\.e[\w-]{9}))")
_OWN_DEAL: Final = re.compile(
    r"^\W{0,9}(?<![&?])(?:seed|deck|tops|hand|раздача|колода|рука) ?(?::|= )", re.IGNORECASE | re.MULTILINE
)
_WORD: Final = re.compile(r"(\s*+)(\S++)")
_CLOSING: Final = """.,;:!?)]>"'”»`"""


class PastedLink(NamedTuple):
    """One of the tutor's links in a text: its parameters, its line, and the text without it."""

    params: dict[str, str]
    line: int
    around: str


def link_in(text: str) -> PastedLink | None:
    """The link in a text, also if it is wrapped or among words. A text with a deal or a hand of its own has none."""
    start = _START.search(text) if len(text) <= 10 * LONGEST_LINK else None
    if start is None or _OWN_DEAL.search(text):
        return None
    query, end = "" if start[0] else "g=", start.end()
    for word in islice(_WORD.finditer(text.rstrip(), end), _MOST_WRAPS):
        wrapped = "\n" in word[1] and re.fullmatch(r"[\w%.-]*+[&=]\S*+|[0-9]++", word[2])
        if word[1] and not (wrapped or query.endswith(("&", "=")) or _is_cut_short(query)):
            break
        query, end = query + word[2], word.end()
    line, params = text.count("\n", 0, start.start()) + 1, _params(query)
    if _OURS.isdisjoint(params):
        raise UnreadableText(phrase("This link names no game or page of the tutor. Copy it again, whole."), line=line)
    if (other := _START.search(text, end)) and not text.startswith(query.rstrip(_CLOSING), other.end()):
        raise UnreadableText(
            phrase("A second link begins here. Open one at a time."), line=text.count("\n", 0, other.start()) + 1
        )
    return PastedLink(
        params,
        line,
        text[: start.start()] + "\n" * text.count("\n", start.start(), end) + text[end:].replace(query, ""),
    )


def _params(query: str) -> dict[str, str]:
    return dict(parse_qsl(re.sub("&(?:amp;)+", "&", re.split(r"[#\]>)]", query)[0]).rstrip(_CLOSING)))


def _is_cut_short(query: str) -> bool:
    found = re.search(r"(?:^|[&;])g=([\w.-]*+)$", query)
    return found is not None and len(query) <= LONGEST_LINK and inflated(found[1].partition(".")[2].rstrip(".")) is None
