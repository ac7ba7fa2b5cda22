"""A record as text for a URL: a version, a dot, and the file itself, compressed and in base 64."""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Final

from thegame.engine.errors import UnreadableText, phrase
from thegame.engine.game import Game
from thegame.engine.notation.decoding import MOST_BYTES
from thegame.engine.notation.exact import write
from thegame.engine.notation.header import newer_format
from thegame.engine.notation.record import Record

LINK_VERSION: Final = 1
LONGEST_LINK: Final = 6000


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
    text = inflated(found[2]) if found else None
    if text is None:
        raise UnreadableText(phrase("The link is damaged or cut short. Copy it again, whole."))
    return text


def inflated(payload: str) -> bytes | None:
    unpacker = zlib.decompressobj()
    try:
        text = unpacker.decompress(urlsafe_b64decode(payload + "=="), MOST_BYTES + 1)
    except (ValueError, zlib.error):
        return None
    return text if unpacker.eof else None


def _check_length(link: str) -> None:
    if len(link) > LONGEST_LINK:
        raise UnreadableText(phrase("A link holds at most {most} characters. Use a file instead."), most=LONGEST_LINK)
