"""From a file's bytes to its text, however it was saved."""

import re
from typing import Final

import chardet

from thegame.engine.errors import UnreadableText, phrase

MOST_BYTES: Final = 1024 * 1024

_ENCODINGS: Final = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251", "cp1252", "cp866")
"""A game has few words to tell code pages by, so each further one would make the others misread more often."""
_FENCE: Final = re.compile(r"^```[a-z]*+(?=[ \r]*+$)", re.MULTILINE)
_DOCUMENT: Final = re.compile(r"PK\x03\x04|%PDF-|\s*+(?:\{\\rtf|<!doctype html|<html|<\?xml)", re.IGNORECASE)


def decoded(source: str | bytes, most: int = MOST_BYTES) -> str:
    """Raises `UnreadableText` for what is too large, or is no plain text."""
    size = len(source) if isinstance(source, bytes) else len(source[: most + 1].encode(errors="replace"))
    if size > most:
        raise UnreadableText(phrase("The file is larger than {most} MB."), most=most // MOST_BYTES)
    text = (source if isinstance(source, str) else _text(source)).removeprefix("\ufeff")
    if "\0" in text or _DOCUMENT.match(text):
        raise _not_text()
    return _FENCE.sub("", text) if text.lstrip().startswith("```") else text


def _text(data: bytes) -> str:
    # DOS ends a file with Ctrl+Z, which would make a short one look binary.
    encoding = chardet.detect(data.rstrip(b"\x1a"), max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise _not_text()
    return data.decode(encoding, errors="replace")


def _not_text() -> UnreadableText:
    return UnreadableText(
        phrase("This is not a text file. If it is a Word, RTF, PDF or HTML document, save it as plain text (.txt).")
    )
