"""From a file's bytes to its text, however it was saved."""

import re
from typing import Final

from charset_normalizer import from_bytes

from thegame.engine.errors import UnreadableText, phrase

MOST_BYTES: Final = 1024 * 1024

_ENCODINGS: Final = ["utf_8", "utf_16", "utf_32", "cp1251"]
_FENCE: Final = re.compile(r"^```[a-z]*+(?=[ \r]*+$)", re.MULTILINE)
_DOCUMENT: Final = re.compile(r"PK\x03\x04|%PDF-|\s*+(?:\{\\rtf|<!doctype html|<html|<\?xml)", re.IGNORECASE)


def decoded(source: str | bytes, most: int = MOST_BYTES) -> str:
    """Raises `UnreadableText` for what is too large, or is no plain text."""
    size = len(source) if isinstance(source, bytes) else len(source[: most + 1].encode(errors="replace"))
    if size > most:
        raise UnreadableText(phrase("The file is larger than {most} MB."), most=most // MOST_BYTES)
    text = source if isinstance(source, str) else _text(source)
    text = text.removeprefix("\ufeff")
    if _DOCUMENT.match(text):
        raise UnreadableText(
            phrase("This is a formatted document, such as Word, RTF, PDF or HTML. Save it as plain text (.txt).")
        )
    if "\0" in text:
        raise _not_text()
    return _FENCE.sub("", text) if text.lstrip().startswith("```") else text


def _text(data: bytes) -> str:
    # Our files have too few words for the library's statistics, which take some good UTF-8 for Windows-1251.
    # With a sample of one byte it takes the first encoding that fits: a byte order mark's, then UTF-8.
    found = from_bytes(data, steps=1, chunk_size=1, threshold=100, cp_isolation=_ENCODINGS, preemptive_behaviour=False)
    if (best := found.best()) is None:
        raise _not_text()
    return str(best)


def _not_text() -> UnreadableText:
    return UnreadableText(
        phrase("This is not a text file that the tutor reads. Save it as plain text (.txt) in UTF-8.")
    )
