"""A record as text for a URL, and finding such a link in a pasted message.

A link's `g` is a version, a dot, and the file itself, compressed and in base 64.
"""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from itertools import islice
from typing import Final, NamedTuple
from urllib.parse import parse_qsl

from thegame.engine.errors import UnreadableText, phrase
from thegame.engine.game import Game
from thegame.engine.notation.exact import write
from thegame.engine.notation.header import newer_format
from thegame.engine.notation.record import Record
from thegame.engine.notation.text import MOST_BYTES

LINK_VERSION: Final = 1
LONGEST_LINK: Final = 6000

_MOST_WRAPS: Final = 200
_OURS: Final = {"g", "example", "page", "seed", "players", "rules", "fire", "lesson", "demo", "room", "table"}
# An address, or its `g` alone: zlib's first byte is an `e` in base 64.
_START: Final = re.compile(r"(?<!\S)(?:[^\s?]*+\?(?=[\w\n-]{1,20}=)|(?=[1-9]\.e[\w-]{9}))")
_OWN_DEAL: Final = re.compile(
    r"^\W{0,9}(?<![&?])(?:seed|deck|tops|hand|раздача|колода|рука) ?(?::|= )", re.IGNORECASE | re.MULTILINE
)
_WORD: Final = re.compile(r"(\s*+)(\S++)")
_CLOSING: Final = """.,;:!?)]>"'”»`"""


def to_link(record: Record | Game) -> str:
    """Text that needs no quoting in a URL. Raises `UnreadableText` if long comments take it past the limit."""
    packed = zlib.compress(write(record, spell_out_deck=False).encode(), level=9)
    link = f"{LINK_VERSION}.{urlsafe_b64encode(packed).decode().rstrip('=')}"
    _check_length(link)
    return link


def unpacked(link: str) -> bytes:
    """The file in a link's `g`."""
    _check_length(link)
    # Messengers wrap long links, and sentences end in a full stop.
    found = re.fullmatch(r"([1-9][0-9]{0,3})\.([A-Za-z0-9_-]*+)[=.,)]*", "".join(link.split()))
    if found and int(found[1]) > LINK_VERSION:
        raise newer_format(found[1])
    text = _inflated(found[2]) if found else None
    if text is None:
        raise UnreadableText(phrase("The link is damaged or cut short. Copy it again, whole."))
    return text


def _inflated(payload: str) -> bytes | None:
    unpacker = zlib.decompressobj()
    try:
        text = unpacker.decompress(urlsafe_b64decode(payload + "=="), MOST_BYTES + 1)
    except (ValueError, zlib.error):
        return None
    return text if unpacker.eof else None


def _check_length(link: str) -> None:
    if len(link) > LONGEST_LINK:
        raise UnreadableText(phrase("A link holds at most {most} characters. Use a file instead."), most=LONGEST_LINK)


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
    around = text[: start.start()] + "\n" * text.count("\n", start.start(), end) + text[end:].replace(query, "")
    return PastedLink(params, line, around)


def _params(query: str) -> dict[str, str]:
    return dict(parse_qsl(re.sub("&(?:amp;)+", "&", re.split(r"[#\]>)]", query)[0]).rstrip(_CLOSING)))


def _is_cut_short(query: str) -> bool:
    found = re.search(r"(?:^|[&;])g=([\w.-]*+)$", query)
    if found is None or len(query) > LONGEST_LINK:
        return False
    return _inflated(found[1].partition(".")[2].rstrip(".")) is None
