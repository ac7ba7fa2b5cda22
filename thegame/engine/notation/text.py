"""Text as people write it: a file's bytes however they were saved, and the titles and comments in a record."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Final

import chardet

from thegame.engine.errors import UnreadableText, phrase

MOST_BYTES: Final = 1024 * 1024

_ENCODINGS: Final = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251", "cp1252")
"""A game has few words to tell code pages by, so each further one would make the others misread more often."""
_ASCII_WORD: Final = re.compile(rb"(?<!\S)[!-~]++(?!\S)\s*+")
_FENCE: Final = re.compile(r"^```[a-z]*+(?=[ \r]*+$)", re.MULTILINE)
_DOCUMENT: Final = re.compile(r"PK\x03\x04|%PDF-|\s*+(?:\{\\rtf|<!doctype html|<html|<\?xml)", re.IGNORECASE)

LINE_END: Final = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
LANGUAGE: Final = "[a-z]{2}"

_UNPRINTABLE: Final = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufeff]")
# Joiners stay where they hold a picture or a word of another script together.
_INVISIBLE: Final = re.compile(
    "[\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]|(?<![^\0-\u04ff])[\u200c\u200d]+"
)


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
    # Our English keys would outvote a Russian title, and the Ctrl+Z that ends a DOS file would make it look binary.
    sample = _ASCII_WORD.sub(b"", data.rstrip(b"\x1a"))
    found = chardet.detect(sample, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, no_match_encoding="cp1251")
    if (encoding := found["encoding"]) is None:
        raise _not_text()
    return data.decode(encoding, errors="replace")


def _not_text() -> UnreadableText:
    return UnreadableText(
        phrase("This is not a text file. If it is a Word, RTF, PDF or HTML document, save it as plain text (.txt).")
    )


@dataclass(frozen=True)
class Text:
    """Words as their author wrote them, and translations by two-letter language code. False if there are none."""

    original: str = ""
    translations: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        translations = {code: tidy(words) for code, words in sorted(self.translations.items()) if tidy(words)}
        object.__setattr__(self, "original", tidy(self.original))
        object.__setattr__(self, "translations", translations)

    def __bool__(self) -> bool:
        return bool(self.original or self.translations)

    def __str__(self) -> str:
        return self.in_language("")

    def in_language(self, language: str) -> str:
        """The translation if there is one, and otherwise whatever there is."""
        return self.translations.get(language) or self.original or next(iter(self.translations.values()), "")

    def extended(self, more: Iterable[tuple[str, str]]) -> "Text":
        """The text with more words at its end. Each comes with its language, which is empty for the original."""
        parts = {language: [words] for language, words in {"": self.original, **self.translations}.items()}
        for words, language in more:
            parts.setdefault(language, []).append(words)
        joined = {language: " ".join(filter(None, words)) for language, words in parts.items()}
        return Text(joined.pop(""), joined)


def tidy(words: str) -> str:
    """Words as a file keeps them: one kind of line end, no control characters, no space at the ends."""
    return _UNPRINTABLE.sub("", LINE_END.sub("\n", words)).strip()


def visible(text: str) -> str:
    """Without the direction marks and other invisible signs that chats and editors slip into copied text."""
    return _INVISIBLE.sub("", text)


def escaped(words: str, special: str) -> str:
    """Words on one line, in a place that the character `special` would end."""
    return tidy(words).replace("\\", "\\\\").replace(special, "\\" + special).replace("\n", "\\n")


def unescaped(written: str) -> str:
    return tidy(re.sub(r"\\([#}\\n])", lambda escape: "\n" if escape[1] == "n" else escape[1], written))


def excerpt(written: str) -> str:
    """Enough of some input to find it by, for a message."""
    words = tidy(written)
    return words if len(words) <= 30 else words[:30] + "…"
