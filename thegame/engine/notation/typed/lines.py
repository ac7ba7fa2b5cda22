"""Tidying: a text as numbered lines, without quoting, fences, bullets and `#` remarks."""

import re
from typing import Final, NamedTuple

from thegame.engine.notation.text import LINE_END, visible
from thegame.engine.notation.tokens import DASH, LETTER, MOST_TOKENS, too_long
from thegame.engine.notation.typed.turns import ASIDE, BRACES

_FRAME: Final = re.compile(r"^[ \t]*+(?:>[> \t]*+|(?:```|~~~)(?:[a-z]*+$)?)++", re.MULTILINE)
_BULLET: Final = re.compile(rf"\A(?:(?:{DASH}|[*•·◦▪\uf0b7])\s++|[•·◦▪\uf0b7]|{DASH}(?=[^\W\d_]))")
_SILENCE: Final = re.compile(r"(?:\s++|#(?![0-9]{1,3}[.:)]?[ \t]++(?:- )?(?:[0-9]|[a-dA-D]:? ?[0-9]))[^\n]*+)*+")
# A `#` begins a remark, but not in a comment, nor as the sign of a number: `#2 9a`, `Deal #42`, `Club night #3`.
_NUMBER_SIGN: Final = rf"(?:(?<={LETTER}{{2}} )|(?<=seed: ))#(?=[0-9])"
_KEPT: Final = rf"{ASIDE}|[^\\{{#\n]|{_NUMBER_SIGN}|\\[^\n]?"
_PROSE: Final = re.compile(rf"#?(?:{_KEPT}|\{{(?:[^\\{{}}\n]|\\.)*+\}}|\{{)*+", re.IGNORECASE)
# Only in a turn may braces go on into the next line.
_TURN: Final = re.compile(rf"#?(?:{_KEPT}|{BRACES}|\{{[^\n]*+)*+", re.IGNORECASE | re.DOTALL)
# In a title or a name, only a `#` that stands alone begins a remark.
_OWN_WORDS: Final = re.compile(
    r"(?:title|intro|название|name-|played-by-)[\w-]{0,4}+ *+[:=](?:[^\n#]|(?<!\s)#|#(?! ++[^0-9]))*+", re.IGNORECASE
)
_TURN_START: Final = re.compile(
    r"(?i:[0-9\[{+]|[a-z]{2}\{|(?:turn|move|ход)[^\S\n]*+[0-9])"
    r"|(?:[A-ZА-Я]|(?![\w.-]++: ))[^{\n]{0,200}[0-9][a-dA-D][^{\n]{0,200}+\{"
)


class Line(NamedTuple):
    number: int
    content: str


def unframed(text: str) -> str:
    """With one kind of line end, and without the quote marks of a mail or a code fence. Every line keeps its number."""
    return _FRAME.sub("", visible(LINE_END.sub("\n", text))).rstrip("\x1a")


def lines(text: str) -> list[Line]:
    """The lines of an `unframed` text that say something."""
    found: list[Line] = []
    at, number = 0, 1
    while True:
        # In one stride, since a short link can inflate to a million lines that say nothing.
        silence = _SILENCE.match(text, at)
        start = silence.end() if silence else at
        at, number = start, number + text.count("\n", at, start)
        if at == len(text):
            return found
        match = _OWN_WORDS.match(text, at) or (_TURN if _TURN_START.match(text, at) else _PROSE).match(text, at)
        content = match[0] if match else ""
        found.append(Line(number, _BULLET.sub("", _unwrapped(content))))
        if len(found) > MOST_TOKENS:
            raise too_long().at(number)
        number += content.count("\n") + 1
        at = text.find("\n", at + len(content)) + 1 or len(text)


def _unwrapped(content: str) -> str:
    """A comment wrapped over several lines is one paragraph, until a blank line."""
    return " ".join(part.strip() or "\n" for part in content.strip().split("\n")).replace(" \n ", "\n\n")
