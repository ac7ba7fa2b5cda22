"""From bytes in any usual encoding to numbered lines without their `#` comments."""

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final, NamedTuple

from thegame.engine.errors import GameError, UnreadableText, phrase
from thegame.engine.notation.text import LINE_END
from thegame.engine.notation.tokens import BRACES, MOST_TOKENS

MOST_BYTES: Final = 1024 * 1024

_MARKED_ENCODINGS: Final = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)
# A `#` ends a line, but not inside braces. Only in a turn may braces go on into the next line.
_TURN: Final = re.compile(rf"(?:[^\\{{#\n]|{BRACES}|\{{.*|\\[^\n]?)*+", re.DOTALL)
_PROSE: Final = re.compile(r"(?:[^\\{#\n]|\{(?:[^\\{}\n]|\\.)*+\}|\{|\\.?)*+")
_SILENCE: Final = re.compile(r"(?:\s++|#[^\n]*+)*+")
_TURN_START: Final = re.compile(r"[^\S\n]*+(?:[0-9\[{+]|[a-z]{2}\{|(?:turn|ход)[^\S\n]*+[0-9])", re.IGNORECASE)


class Line(NamedTuple):
    number: int
    content: str


@contextmanager
def on_line(number: int | None) -> Iterator[None]:
    """Place whatever goes wrong inside on a line."""
    try:
        yield
    except GameError as error:
        raise (error if number is None or error.line else error.at(number)) from None


def lines(source: str | bytes) -> list[Line]:
    """The lines that say something."""
    text = LINE_END.sub("\n", decoded(source)).replace("\ufeff", "").replace("\u200b", "").rstrip("\x1a")
    found: list[Line] = []
    at, number = 0, 1
    while True:
        # In one stride, since a short link can inflate to a million lines that say nothing.
        silence = _SILENCE.match(text, at)
        start = silence.end() if silence else at
        at, number = start, number + text.count("\n", at, start)
        if at == len(text):
            return found
        match = (_TURN if _TURN_START.match(text, at) else _PROSE).match(text, at)
        content = match[0] if match else ""
        found.append(Line(number, _unwrapped(content)))
        if len(found) > MOST_TOKENS:
            raise too_long().at(number)
        number += content.count("\n") + 1
        at = text.find("\n", at + len(content)) + 1 or len(text)


def too_long() -> UnreadableText:
    return UnreadableText(phrase("A record may have at most {most} lines, and as many items."), most=MOST_TOKENS)


def _unwrapped(content: str) -> str:
    """A comment wrapped over several lines is one paragraph, until a blank line."""
    return " ".join(part.strip() or "\n" for part in content.strip().split("\n")).replace(" \n ", "\n\n")


def decoded(source: str | bytes) -> str:
    size = len(source) if isinstance(source, bytes) else len(source[: MOST_BYTES + 1].encode(errors="replace"))
    if size > MOST_BYTES:
        raise UnreadableText(phrase("The file is larger than 1 MB."))
    text = source if isinstance(source, str) else _from_bytes(source)
    if text is None or "\0" in text:
        raise UnreadableText(phrase("This is not a text file. Save the game as plain text."))
    return text


def _from_bytes(data: bytes) -> str | None:
    encodings = [name for marks, name in _MARKED_ENCODINGS if data.startswith(marks)]
    if not encodings and b"\0" in data:
        encodings = ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    for encoding in encodings or ["utf-8", "cp1251"]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        return text if ":" in text or b"\0" not in data else None
    return None
