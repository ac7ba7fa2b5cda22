"""The items of a turn line and of a header value, however people type them."""

import re
from collections.abc import Iterator
from typing import Final, NamedTuple, TypeAlias

from thegame.engine.errors import UnreadableText, phrase
from thegame.engine.following import STUCK, Draw, Stuck
from thegame.engine.notation.text import LANGUAGE, excerpt, unescaped
from thegame.engine.rules import CARDS, Pile, Play, Request, Strength, Turn

MOST_TOKENS: Final = 5000
DASH: Final = "[-‐‑‒–—−]"
BRACES: Final = r"\{(?:[^\\}]|\\.)*+\}"

_GAP: Final = r"[\s,;]"
_REQUEST: Final = re.compile(
    rf"{_GAP}*+([0-9]{{1,3}}){_GAP}*+(careful|clear|keep(?:{DASH}|[\s_])*+off){_GAP}*+([^\W\d_])(?![^\W\d_]){_GAP}*+",
    re.IGNORECASE,
)
_TOKEN: Final = re.compile(
    rf"""(?P<card>[0-9]{{1,3}})\s*+{DASH}?\s*+(?P<pile>[^\W\d_])(?![^\W\d_])
       | (?P<mark>[!?]{{1,2}}(?![!?]))
       | \[(?P<requests>[^\]]*+)\]
       | (?P<language>{LANGUAGE})?(?P<comment>{BRACES})
       | \+\s*+(?P<drawn>[0-9]{{1,3}})(?!\w)
       | (?P<stuck>stuck(?![^\W\d_]))
       | (?P<unended>\.\.\.+|…)
       | (?P<gap>{_GAP}++|\.\s*+$)""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)


class Mark(NamedTuple):
    sign: str


class Comment(NamedTuple):
    words: str
    language: str


class Unended(NamedTuple):
    """The `...` of a turn that goes on."""


Token: TypeAlias = Play | Request | Draw | Stuck | Mark | Comment | Unended


def tokens(line: str) -> Iterator[Token]:
    """The items of one turn, in order."""
    at = 0
    while at < len(line):
        found = _TOKEN.match(line, at)
        if found is None:
            raise _unknown(line[at:])
        at = found.end()
        if found["card"]:
            yield Play(int(found["card"]), _pile(found["pile"]))
        elif found["mark"]:
            yield Mark(found["mark"])
        elif found["requests"] is not None:
            yield from read_requests(found["requests"])
        elif found["comment"]:
            yield Comment(unescaped(found["comment"][1:-1]), (found["language"] or "").lower())
        elif found["drawn"]:
            yield Draw((int(found["drawn"]),))
        elif found["stuck"]:
            yield STUCK
        elif found["unended"]:
            yield Unended()


def read_turn(text: str) -> Turn:
    """Cards as in a file, such as `20d 30d`. Nothing at all means: stop."""
    plays = []
    for token in tokens(text):
        if isinstance(token, Play):
            plays.append(token)
        elif isinstance(token, Request | Draw):
            raise _unknown(str(token))
        elif token is STUCK:
            raise _unknown(STUCK.value)
    return tuple(plays)


def read_requests(text: str) -> Iterator[Request]:
    """Requests such as `2 keep-off b, 3 careful c`."""
    at = 0
    while at < len(text):
        found = _REQUEST.match(text, at)
        if found is None:
            raise UnreadableText(
                phrase("“{text}” is not a request: write a seat, then careful, keep-off or clear, then a pile."),
                text=excerpt(text[at:]),
            )
        word = found[2].casefold()
        strength = Strength(word) if word in tuple(Strength) else Strength.KEEP_OFF
        yield Request(int(found[1]), strength, _pile(found[3]))
        at = found.end()


def read_number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,30}", text):
        raise UnreadableText(phrase("Expected a whole number, 0 or more, but found “{text}”."), text=excerpt(text))
    return int(text)


def read_piles(text: str) -> tuple[Pile, ...]:
    """Pile letters, such as `a c`. Nothing, a dash or `none` means none."""
    words = re.findall(r"[^\s,;]+", re.sub(f"none|{DASH}", " ", text, flags=re.IGNORECASE))
    return tuple(_pile(excerpt(word)) for word in words)


def read_cards(text: str) -> tuple[int, ...]:
    """Numbers and ranges, such as `4, 10-15`, in the order given."""
    cards: list[int] = []
    joined = re.sub(rf" ?(?:{DASH}|\.\.\.?|…) ?", "-", " ".join(text.split()))
    for item in re.findall(r"[^ ,;]+", joined) if joined != "-" else []:
        ends = re.fullmatch("([0-9]{1,3})-([0-9]{1,3})", item)
        first, last = (int(ends[1]), int(ends[2])) if ends else (read_number(item),) * 2
        cards += range(first, last + 1) if first <= last else range(first, last - 1, -1)
        if len(cards) > len(CARDS):
            break  # Some card is repeated or unknown by now, and the caller will name it.
    return tuple(cards)


def _pile(letter: str) -> Pile:
    if letter.upper() in Pile.__members__:
        return Pile[letter.upper()]
    if re.fullmatch("[а-яё]", letter.lower()):
        raise UnreadableText(
            phrase(
                "“{letter}” is a Cyrillic letter, and those are ambiguous as piles: “в” looks like B but is the "
                "third letter. Write a Latin a, b, c or d."
            ),
            letter=letter,
        )
    raise UnreadableText(phrase("There is no pile {pile}: the piles are A, B, C and D."), pile=letter)


def _unknown(rest: str) -> UnreadableText:
    if rest.startswith("{"):
        return UnreadableText(phrase("A comment is opened but never closed."))
    word = excerpt(rest.split(maxsplit=1)[0]) or ascii(rest[0])
    return UnreadableText(phrase("Cannot read “{text}”: a play is a card and a pile, such as 9a."), text=word)
