"""The items of a turn and of a header value, however people type them, in English or Russian."""

import re
from collections.abc import Iterator
from typing import Final, NamedTuple, TypeAlias

from thegame.engine.errors import UnreadableText, phrase
from thegame.engine.following import STUCK, Draw, Stuck
from thegame.engine.notation.text import LANGUAGE, excerpt, unescaped
from thegame.engine.rules import CARDS, Pile, Play, Request, Strength, Turn

MOST_TOKENS: Final = 5000
_MOST_SIGNS: Final = 4 * MOST_TOKENS
DASH: Final = "[-‐‑‒–—−]"
BRACES: Final = r"\{(?:[^\\}]|\\.)*+\}"
LETTER: Final = r"[^\W\d_]"
PILE_WORD: Final = r"(?:pile|stack|стопк[аеуи])"
_CYRILLIC_PILES: Final = {"а": "a", "б": "b", "с": "c", "д": "d", "г": "d"}
"""Not `в`, which looks like B but is the third letter."""

_END: Final = f"(?!{LETTER})"
_CARD: Final = "[0-9]{1,3}+(?![0-9])"
_GAP: Final = r"[\s,;]"
_STRENGTHS: Final = {"careful": Strength.CAREFUL, "осторожно": Strength.CAREFUL, "clear": Strength.CLEAR}
_REQUEST: Final = re.compile(
    rf"{_GAP}*+({_CARD}){_GAP}*+({'|'.join(_STRENGTHS)}|keep(?:{DASH}|[\s_])*+off|не\s++трога(?:й|ть))"
    rf"{_GAP}*+({LETTER}){_END}{_GAP}*+",
    re.IGNORECASE,
)
_ONTO: Final = (
    rf"(?:onto|on|to|in|at|на|в(?=\s++(?:{PILE_WORD}|[a-d]\b))){_END}"
    rf"|(?:{DASH}|=){{0,5}}+>|<{DASH}{{0,5}}+|[→←⇒➔➜⟶➡:=@]"
)
_PLAY: Final = rf"{_CARD}\s*+(?:{_ONTO}|{DASH})?\s*+(?:{PILE_WORD}\s*+)?[a-dа-дс]{_END}|(?<!\w)[a-d]:?\s?{_CARD}"
_VERB: Final = rf"(?:play(?:s|ed)?|puts?|laid|сыгра(?:ла?|ли|ть|йте)|игра(?:ю|ет)|положила?|кладу|клад[её]т){_END}"
_THEN: Final = rf"(?:and|then|next|finally|и|(?:а\s++)?(?:потом|затем)){_END}"
_TURN_WORD: Final = "(?:turn|move|round|ход|раунд)"
_PUNCTUATION: Final = r"""[\s,&*_`"“”„«»'\[\]↑↓\ufe0f]"""
# The order matters: an earlier kind wins.
_ITEM: Final = re.compile(
    rf"""(?P<card>{_CARD})
       | (?P<language>{LANGUAGE})?(?P<comment>{BRACES})
       | \[(?P<requests>\s*+{_CARD}{_GAP}*+(?!{_ONTO}|{_THEN}){LETTER}{{2}}[^\]]*+)\]
       | (?P<mark>[!?]{{1,2}}(?![!?]))
       | (?P<drawn>\+\s*+{_CARD}(?!\w|\s++(?:{_ONTO}))
           | \(?(?:drew|draws?|drawn|took|взяла?|беру|добрала?|добор):?(?:(?:[\s,+]|{_THEN})*+{_CARD}(?![\w.]\s*+\d)
             {_END})++\)?)
       | (?P<stuck>stuck{_END})
       | (?P<unended>\.\.\.+|…)
       | (?P<onto>{_ONTO})
       | (?:\((?=[a-d]\)))?(?P<pile>[a-d]){_END}\)?
       | (?P<aside>\([^()]*+\)|//.*)
       | (?P<pause>[;./|]|end\s(?:of\s|the\s|your\s|my\s)?turn|конец\sхода|закон\w++\sход)
       | {_PUNCTUATION} | {DASH} | \+ | {_THEN} | {_VERB} | (?:{PILE_WORD}|cards?|the|карт[ауы]){_END}
       | (?P<letter>{LETTER}){_END}""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
_NUMBER: Final = re.compile(
    rf"""(?:{_TURN_WORD}|t)\s*+[№\#]?\s*+({_CARD})(?![a-d]\b|\s++(?:on|to|на)\b)(?:[:)]|\.(?!\.))?
       | ({_CARD})(?:st|nd|rd|th|-?ы?й)?\s*+{_TURN_WORD}\b(?!\s*+\d+[:.]\s):?
       | [\#№]\s*+({_CARD})[:.)]? | \(({_CARD})\) | \[({_CARD})\]
       | ([0-9]{{1,4}})\s*+(?:\)|\.(?!\.)|:(?![a-d]\b))(?:(?![0-9])|(?={_PLAY}))""",
    re.IGNORECASE | re.VERBOSE,
)
# As in a table's first column, which a printout follows with the seat.
_BARE_NUMBER: Final = re.compile(
    rf"({_CARD})[?!]*+(?:\s++([1-5])(?=\s++{_CARD}[a-d]))?(?:\s*+(?:{DASH}|\||[,;/](?=\s*+{_CARD}[a-d]))\s*+|\s++)"
    rf"(?={_PLAY}|\[|{LETTER}{{2,30}}:)",
    re.IGNORECASE,
)
_NAME: Final = re.compile(
    rf"""\(?(?:player|seat|bot|p|игрок|бот)\s*+[№\#]?(?P<seat>[1-9])(?!\w)\)?:?
       | \((?P<bracketed>{LETTER}[\w\ '’-]{{0,29}})\)\s*+:
       | (?!{_THEN}|{_VERB}|{PILE_WORD}|[a-dа-дс]{_END}|{_ONTO}|(?:cards?|the|drew|draws?|stuck)\b)
         (?P<name>{LETTER}(?:[\w'’]|-(?={LETTER})){{0,29}}+(?:\ (?!{_VERB}){LETTER}{{2,30}}+(?=[*_]*+:))?)
         (?:\ ?\(\w\))?[*_]*+
         (?:\s*+:|\s++{DASH}\s|\s++{_VERB}:?|\s*+[\t|]|(?P<unmarked>(?=\s++(?:{_PLAY}))))
         (?=(?:{_PUNCTUATION}|{_VERB}|{PILE_WORD}){{0,20}}+(?:$|[0-9]|[a-d]{_END}))""",
    re.IGNORECASE | re.VERBOSE,
)
_WORD: Final = re.compile(rf"a\s++{LETTER}{{2}}|(?![a-dA-D]){LETTER}(?![0-9])")
"""A single letter that names no pile, as in `a long jump`."""
_SOME_PLAY: Final = re.compile(_PLAY, re.IGNORECASE)


class Mark(NamedTuple):
    sign: str


class Comment(NamedTuple):
    words: str
    language: str = ""


class Unended(NamedTuple):
    """The `...` of a turn that goes on."""


class Pause(NamedTuple):
    """A sign such as `;`, which may stand between two plays or between two turns."""


class Label(NamedTuple):
    """What heads a turn: its number, and its player by seat or by name."""

    number: int | None = None
    seat: int | None = None
    name: str = ""


Token: TypeAlias = Play | Request | Draw | Stuck | Mark | Comment | Unended | Pause | Label | UnreadableText
"""An `UnreadableText` among them is a warning."""


def too_long() -> UnreadableText:
    return UnreadableText(phrase("A record may have at most {most} lines, and as many items."), most=MOST_TOKENS)


def mentions_play(text: str) -> bool:
    return _SOME_PLAY.search(text) is not None


def tokens(line: str, next_number: int | None = None) -> Iterator[Token]:
    """The items of a line, in order. A number with nothing to mark it heads a turn only if it is `next_number`."""
    cards: list[int] = []  # They wait for their pile, as in `9, 12 on A`.
    pile: Pile | None = None  # It came first, as in `A: 9, 12`.
    unused = ""  # That pile's letter, until it gets a card.
    at, joined, begun = 0, False, False
    for _ in range(_MOST_SIGNS):
        if at == len(line):
            break
        if not cards and not unused and (head := _label(line, at, None if begun else next_number, begun)):
            label, at = head
            pile = None
            yield label
            continue
        found = _ITEM.match(line, at)
        if found is None or (not cards and _WORD.match(line, at) and found.lastgroup in ("pile", "letter")):
            if cards or unused or not begun or re.search("[0-9{]", line[at:]):
                raise _unknown(str(cards[0]) if cards and not joined else unused or line[at:])
            yield from _remark(line[at:].strip("[]"))
            return
        at, kind = found.end(), found.lastgroup
        if kind == "card" and pile is not None:
            yield Play(int(found[0]), pile)
            unused, begun = "", True
        elif kind == "card":
            cards.append(int(found[0]))
        elif kind in ("pile", "letter"):
            letter = found[kind]
            named = _pile(letter)
            if unused or (len(cards) > 1 and not joined):
                raise _unknown(unused or str(cards[0]))
            if not letter.isascii():
                yield UnreadableText(
                    phrase("Cyrillic pile letters were read as Latin: а as A, б as B, с as C, г and д as D.")
                )
            yield from (Play(card, named) for card in cards)
            pile, unused = (None, "") if cards else (named, letter)
            cards, joined, begun = [], False, begun or bool(cards)
        elif kind == "onto":
            joined = bool(cards)
        elif kind and (kind == "aside" or not (cards or unused)):
            yield from _other(found, kind)
        elif kind and found[0] != "/":
            raise _unknown(unused or str(cards[0]))
    else:
        raise too_long()
    if cards or unused:
        raise _unknown(unused or str(cards[0]))


def _label(line: str, at: int, next_number: int | None, begun: bool) -> tuple[Label, int] | None:
    """The label that begins here, and where it ends. After a play, one must have something to head."""
    if (found := _NUMBER.match(line, at)) and (found.end() < len(line) or not begun):
        return Label(int(found[found.lastindex or 0])), found.end()
    if (found := _BARE_NUMBER.match(line, at)) and int(found[1]) == next_number and not line[:at].strip("| \t"):
        return Label(next_number, int(found[2]) if found[2] else None), found.end()
    if (found := _NAME.match(line, at)) and (found["unmarked"] is None or (line[at].isupper() and not begun)):
        name = found["name"] or found["bracketed"] or ""
        nameless = re.search(rf"\b{_TURN_WORD}\b", name.lower())  # As in “Third turn:”.
        return Label(None, int(found["seat"]) if found["seat"] else None, "" if nameless else name), found.end()
    return None


def _other(found: re.Match[str], kind: str) -> Iterator[Token]:
    match kind:
        case "comment":
            yield Comment(unescaped(found[kind][1:-1]), (found["language"] or "").lower())
        case "requests":
            yield from read_requests(found[kind])
        case "mark":
            yield Mark(found[0])
        case "drawn":
            yield Draw(tuple(map(int, re.findall("[0-9]+", found[0]))))
        case "aside":
            words = found[0].strip("()/ ")
            yield from _remark(words) if mentions_play(words) else [Comment(words)]
        case _:
            yield STUCK if kind == "stuck" else Unended() if kind == "unended" else Pause()


def _remark(words: str) -> Iterator[Token]:
    yield Comment(words)
    if re.search(r"\w", words):
        yield UnreadableText(phrase("“{text}” was kept as a comment, and not played."), text=excerpt(words))


def read_turn(text: str) -> Turn:
    """Cards as in a file, such as `20d 30d`. Nothing at all means: stop."""
    plays = []
    for token in tokens(text):
        if isinstance(token, Play):
            plays.append(token)
        elif isinstance(token, Request | Draw | Stuck | Label):
            raise _unknown(STUCK.value if token is STUCK else text if isinstance(token, Label) else str(token))
        elif isinstance(token, UnreadableText) and "text" in token.facts:
            raise _unknown(token.facts["text"])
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
        yield Request(int(found[1]), _STRENGTHS.get(found[2].casefold(), Strength.KEEP_OFF), _pile(found[3]))
        at = found.end()


def read_number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,30}", text):
        raise UnreadableText(phrase("Expected a whole number, 0 or more, but found “{text}”."), text=excerpt(text))
    return int(text)


def read_piles(text: str) -> tuple[Pile, ...]:
    """Pile letters, such as `a c`. Nothing, a dash or `none` means none."""
    words = re.findall(r"[^\s,;]+", re.sub(rf"\b(?:none|нет|and|и)\b|{DASH}", " ", text, flags=re.IGNORECASE))
    return tuple(_pile(excerpt(word)) for word in words)


def read_cards(text: str) -> tuple[int, ...]:
    """Numbers and ranges, such as `4, 10-15`, in the order given."""
    cards: list[int] = []
    words = re.sub(r"""[\[\](){}/|&"']|\b(?:and|и|from|от|none|нет)\b|(?<!\.)\.$""", " ", text, flags=re.IGNORECASE)
    joined = re.sub(rf" ?(?:{DASH}|\.\.\.?|…|\bto\b|\bдо\b) ?", "-", " ".join(words.split()))
    for item in re.findall(r"[^ ,;]+", joined) if joined != "-" else []:
        ends = re.fullmatch("([0-9]{1,3})-([0-9]{1,3})", item)
        first, last = (int(ends[1]), int(ends[2])) if ends else (read_number(item),) * 2
        cards += range(first, last + 1) if first <= last else range(first, last - 1, -1)
        if len(cards) > len(CARDS):
            break  # Some card is repeated or unknown by now, and the caller will name it.
    return tuple(cards)


def _pile(letter: str) -> Pile:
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


def _unknown(rest: str) -> UnreadableText:
    if rest.startswith("{"):
        return UnreadableText(phrase("A comment is opened but never closed."))
    word = excerpt("".join(rest.split(maxsplit=1)[:1])) or ascii(rest[:1])
    return UnreadableText(
        phrase("Cannot read “{text}”: a play is a card and a pile from A to D, such as 9a or “9 on A”."), text=word
    )
