"""From a file's bytes to its text, however it was saved."""

import codecs
import re
from contextlib import suppress
from typing import Final

from thegame.engine.errors import UnreadableText, phrase

MOST_BYTES: Final = 1024 * 1024

_MARKED_ENCODINGS: Final = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)
_CODE_PAGES: Final = ("cp1251", "cp1252", "cp866", "mac-roman", "cp850")
# In the wrong code page, Russian words fall apart and Western ones get a stray letter.
_PLAUSIBLE: Final = re.compile(
    r"(?<=[А-яЁё])[А-яЁё]|(?<=[A-Za-z])[ß-öø-ü]|(?<!\w)[À-Ü](?=[a-z])|[ß-öø-ü](?=[a-z])"
    r"|(?<=\w)[’”»…]|[“«№](?=\w)| [–—] |(?<=[:0-9])\xa0"
)
_FENCE: Final = re.compile(r"^```[a-z]*+(?=[ \r]*+$)", re.MULTILINE)
_DOCUMENT: Final = re.compile(r"PK\x03\x04|%PDF-|\s*+(?:\{\\rtf|<!doctype html|<html|<\?xml)", re.IGNORECASE)


def decoded(source: str | bytes, most: int = MOST_BYTES) -> str:
    """Raises `UnreadableText` for what is too large, or is no plain text."""
    start = source[:100] if isinstance(source, str) else source[:100].removeprefix(codecs.BOM_UTF8).decode("latin-1")
    if _DOCUMENT.match(start):
        raise UnreadableText(
            phrase("This is a formatted document, such as Word, RTF, PDF or HTML. Save it as plain text (.txt).")
        )
    size = len(source) if isinstance(source, bytes) else len(source[: most + 1].encode(errors="replace"))
    if size > most:
        raise UnreadableText(phrase("The file is larger than {most} MB."), most=most // MOST_BYTES)
    text = source if isinstance(source, str) else _from_bytes(source)
    if text is None or "\0" in text:
        raise UnreadableText(phrase("This is not a text file. Save it as plain text (.txt)."))
    text = text.removeprefix("\ufeff")
    return _FENCE.sub("", text) if text.lstrip().startswith("```") else text


def _from_bytes(data: bytes) -> str | None:
    wide = next((name for marks, name in _MARKED_ENCODINGS if data.startswith(marks)), None)
    if not wide and b"\0" in data:
        wide = "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    with suppress(UnicodeDecodeError):
        text = data.decode(wide or "utf-8")
        return None if wide and text.strip("\ufeff") and not re.search("[0-9:=]", text) else text
    if wide:
        return None
    readings = (data.decode(name, "replace") for name in _CODE_PAGES)
    return max(readings, key=lambda text: len(_PLAUSIBLE.findall(text)))
