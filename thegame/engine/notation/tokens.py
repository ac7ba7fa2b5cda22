"""Numbers, cards, piles and requests, as a header's values and the pages' fields give them."""

import re
from typing import Final

from thegame.engine.errors import UnreadableText, phrase
from thegame.engine.notation.text import excerpt, visible
from thegame.engine.rules import CARDS, Pile, Request, Strength

MOST_TOKENS: Final = 5000
DASH: Final = "[-‐‑‒–—−]"
LETTER: Final = r"[^\W\d_]"
PILE_WORD: Final = r"(?:pile|stack|стопк[аеуи])"
_CYRILLIC_PILES: Final = {"а": "a", "б": "b", "с": "c", "д": "d", "г": "d"}
"""Not `в`, which looks like B but is the third letter."""

END: Final = f"(?!{LETTER})"
CARD: Final = "[0-9]{1,3}+(?![0-9])"
GAP: Final = r"[\s,;]"
_STRENGTHS: Final = {"careful": Strength.CAREFUL, "осторожно": Strength.CAREFUL, "clear": Strength.CLEAR}
_REQUEST: Final = re.compile(
    rf"{GAP}*+({CARD}){GAP}*+({'|'.join(_STRENGTHS)}|keep(?:{DASH}|[\s_])*+off|не\s++трога(?:й|ть))"
    rf"{GAP}*+({LETTER}){END}{GAP}*+",
    re.IGNORECASE,
)


def too_long() -> UnreadableText:
    return UnreadableText(phrase("A record may have at most {most} lines, and as many items."), most=MOST_TOKENS)


def read_requests(text: str) -> tuple[Request, ...]:
    """Requests such as `2 keep-off b, 3 careful c`."""
    requests, at = list[Request](), 0
    while at < len(text):
        found = _REQUEST.match(text, at)
        if found is None:
            raise UnreadableText(
                phrase("“{text}” is not a request: write a player, then careful, keep-off or clear, then a pile."),
                text=excerpt(text[at:]),
            )
        strength = _STRENGTHS.get(found[2].casefold(), Strength.KEEP_OFF)
        requests.append(Request(int(found[1]), strength, read_pile(found[3])))
        if len(requests) > MOST_TOKENS:
            raise too_long()
        at = found.end()
    return tuple(requests)


def read_number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,30}", text):
        raise UnreadableText(phrase("Expected a whole number, 0 or more, but found “{text}”."), text=excerpt(text))
    return int(text)


def read_piles(text: str) -> tuple[Pile, ...]:
    """Pile letters, such as `a c`. Nothing, a dash or `none` means none."""
    words = re.findall(r"[^\s,;]+", re.sub(rf"\b(?:none|нет|and|и)\b|{DASH}", " ", text, flags=re.IGNORECASE))
    return tuple(read_pile(excerpt(word)) for word in words)


def read_cards(text: str) -> tuple[int, ...]:
    """Numbers and ranges, such as `4, 10-15`, in the order given."""
    cards: list[int] = []
    text = visible(text)
    words = re.sub(r"""[\[\](){}/|&"']|\b(?:and|и|from|от|none|нет)\b|(?<!\.)\.$""", " ", text, flags=re.IGNORECASE)
    joined = re.sub(rf" ?(?:{DASH}|\.\.\.?|…|\bto\b|\bдо\b) ?", "-", " ".join(words.split()))
    for item in re.findall(r"[^ ,;]+", joined) if joined != "-" else []:
        ends = re.fullmatch("([0-9]{1,3})-([0-9]{1,3})", item)
        first, last = (int(ends[1]), int(ends[2])) if ends else (read_number(item),) * 2
        cards += range(first, last + 1) if first <= last else range(first, last - 1, -1)
        if len(cards) > len(CARDS):
            break  # Some card is repeated or unknown by now, and the caller will name it.
    return tuple(cards)


def read_pile(letter: str) -> Pile:
    if (latin := _CYRILLIC_PILES.get(letter.lower(), letter).upper()) in Pile.__members__:
        return Pile[latin]
    if re.fullmatch("[а-яё]", letter.lower()):
        raise UnreadableText(
            phrase(
                "The Cyrillic “{letter}” names no pile for certain: “в”, for one, looks like B but is the third "
                "letter. Write a Latin a, b, c or d."
            ),
            letter=letter,
        )
    raise UnreadableText(phrase("There is no pile {pile}: the piles are A, B, C and D."), pile=letter)
