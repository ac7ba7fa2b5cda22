"""People's own words in a record: titles and comments, their translations, and their escapes."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Final

LINE_END: Final = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
LANGUAGE: Final = "[a-z]{2}"

_UNPRINTABLE: Final = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufeff]")
# Joiners stay where they hold a picture or a word of another script together.
_INVISIBLE: Final = re.compile(
    "[\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]|(?<![^\0-\u04ff])[\u200c\u200d]+"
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
