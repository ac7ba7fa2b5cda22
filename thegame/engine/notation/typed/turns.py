"""The items of a turn, however people type them, in English or Russian."""

import re
from collections.abc import Iterator
from typing import Final, NamedTuple, TypeAlias

from thegame.engine.errors import UnreadableText, phrase
from thegame.engine.notation.replaying import Comment, GradeMark, Label, TurnItem, Unended
from thegame.engine.notation.text import LANGUAGE, excerpt, unescaped, visible
from thegame.engine.notation.tokens import (
    CARD,
    DASH,
    END,
    GAP,
    LETTER,
    MOST_TOKENS,
    PILE_WORD,
    read_pile,
    read_requests,
    too_long,
)
from thegame.engine.positions import STUCK, Draw, Stuck
from thegame.engine.rules import Pile, Play, Request, Turn

_MOST_SIGNS: Final = 4 * MOST_TOKENS
_DEEPEST: Final = 5


def _nested_brackets(depth: int) -> str:
    return rf"\((?:[^()\n]{'|' + _nested_brackets(depth - 1) if depth > 1 else ''})*+\)"


ASIDE: Final = rf"{_nested_brackets(_DEEPEST)}|//[^\n]*+"
# Only a comment whose inner braces pair up may wrap. One that runs into the next comment has lost its `}`.
BRACES: Final = r"(?:\{(?:[^\\{}]|\\.|\{(?:[^\\{}]|\\.)*+\})*+\}|\{(?:[^\\}\n]|\\.)*+\})"
_ONTO: Final = (
    rf"(?:onto|on|to|in|at|на|в(?=\s++(?:{PILE_WORD}|[a-d]\b))){END}"
    rf"|(?:{DASH}|=){{0,5}}+>|<{DASH}{{0,5}}+|[→←⇒➔➜⟶➡:=@]"
)
_PLAY: Final = rf"{CARD}\s*+(?:{_ONTO}|{DASH})?\s*+(?:{PILE_WORD}\s*+)?[a-dа-дс]{END}|(?<!\w)[a-d]:?\s?{CARD}"
_VERB: Final = rf"(?:play(?:s|ed)?|puts?|laid|сыгра(?:ла?|ли|ть|йте)|игра(?:ю|ет)|положила?|кладу|клад[её]т){END}"
_THEN: Final = rf"(?:and|then|next|finally|и|(?:а\s++)?(?:потом|затем)){END}"
_TURN_WORD: Final = "(?:turn|move|round|ход|раунд)"
_PUNCTUATION: Final = r"""[\s,&*_`"“”„«»'\[\]↑↓\ufe0f]"""
# The order matters: an earlier kind wins.
_ITEM: Final = re.compile(
    rf"""(?P<card>{CARD})
       | (?P<language>{LANGUAGE})?(?P<comment>{BRACES})
       | \[(?P<requests>\s*+{CARD}{GAP}*+(?!{_ONTO}|{_THEN}){LETTER}{{2}}[^\]]*+)\]
       | (?P<mark>[!?]{{1,2}}(?![!?]))
       | (?P<drawn>\+\s*+{CARD}(?!\w|\s++(?:{_ONTO}))
           | \(?(?:drew|draws?|drawn|took|взяла?|беру|добрала?|добор):?(?:(?:[\s,+]|{_THEN})*+{CARD}(?![\w.]\s*+\d)
             {END})++\)?)
       | (?P<stuck>stuck{END})
       | (?P<unended>\.\.\.+|…)
       | (?P<onto>{_ONTO})
       | (?:\((?=[a-d]\)))?(?P<pile>[a-d]){END}\)?
       | (?P<aside>{ASIDE})
       | (?P<pause>[;./|]|end\s(?:of\s|the\s|your\s|my\s)?turn|конец\sхода|закон\w++\sход)
       | {_PUNCTUATION} | {DASH} | \+ | {_THEN} | {_VERB} | (?:{PILE_WORD}|cards?|the|карт[ауы]){END}
       | (?P<letter>{LETTER}){END}""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
_NUMBER: Final = re.compile(
    rf"""(?:{_TURN_WORD}|t)\s*+[№\#]?\s*+({CARD})(?![a-d]\b|\s++(?:on|to|на)\b)(?:[:)]|\.(?!\.))?
       | ({CARD})(?:st|nd|rd|th|-?ы?й)?\s*+{_TURN_WORD}\b(?!\s*+\d+[:.]\s):?
       | [\#№]\s*+({CARD})[:.)]? | \(({CARD})\) | \[({CARD})\]
       | ([0-9]{{1,4}})\s*+(?:\)|\.(?!\.)|:(?![a-d]\b))(?:(?![0-9])|(?={_PLAY}))""",
    re.IGNORECASE | re.VERBOSE,
)
# As in a table's first column, which a printout follows with the seat.
_BARE_NUMBER: Final = re.compile(
    rf"({CARD})[?!]*+(?:\s++([1-5])(?=\s++{CARD}[a-d]))?(?:\s*+(?:{DASH}|\||[,;/](?=\s*+{CARD}[a-d]))\s*+|\s++)"
    rf"(?={_PLAY}|\[|{LETTER}{{2,30}}:)",
    re.IGNORECASE,
)
_NAME: Final = re.compile(
    rf"""\(?(?:player|seat|bot|p|игрок|бот)\s*+[№\#]?(?P<seat>[1-9])(?!\w)\)?:?
       | \((?P<bracketed>{LETTER}[\w\ '’-]{{0,29}})\)\s*+:
       | (?!{_THEN}|{_VERB}|{PILE_WORD}|[a-dа-дс]{END}|{_ONTO}|(?:cards?|the|drew|draws?|stuck)\b)
         (?P<name>{LETTER}(?:[\w'’]|-(?={LETTER})){{0,29}}+(?:\ (?!{_VERB}){LETTER}{{2,30}}+(?=[*_]*+:))?)
         (?:\ ?\(\w\))?[*_]*+
         (?:\s*+:|\s++{DASH}\s|\s++{_VERB}:?|\s*+[\t|]|(?P<unmarked>(?=\s++(?:{_PLAY}))))
         (?=(?:{_PUNCTUATION}|{_VERB}|{PILE_WORD}){{0,20}}+(?:$|[0-9]|[a-d]{END}))""",
    re.IGNORECASE | re.VERBOSE,
)
_WORD: Final = re.compile(rf"a\s++{LETTER}{{2}}|(?![a-dA-D]){LETTER}(?![0-9])")
"""A single letter that names no pile, as in `a long jump`."""
_SOME_PLAY: Final = re.compile(_PLAY, re.IGNORECASE)


class Pause(NamedTuple):
    """A sign such as `;`, which may stand between two plays or between two turns."""


Token: TypeAlias = TurnItem | Pause | Label | UnreadableText
"""An `UnreadableText` among them is a warning."""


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
            named = read_pile(letter)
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
            words = found[kind][1:-1]
            if words.count("{") > words.count("}") and mentions_play(swallowed := words.partition("{")[0]):
                template = phrase("“{text}” was kept as a comment, and not played. Is a closing brace missing?")
                yield UnreadableText(template, text=excerpt(swallowed))
            yield Comment(unescaped(words), (found["language"] or "").lower())
        case "requests":
            yield from read_requests(found[kind])
        case "mark":
            yield GradeMark(found[0])
        case "drawn":
            yield Draw(tuple(map(int, re.findall("[0-9]+", found[0]))))
        case "aside":
            words = (found[0][1:-1] if found[0][0] == "(" else found[0].lstrip("/")).strip()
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
    for token in tokens(visible(text)):
        if isinstance(token, Play):
            plays.append(token)
        elif isinstance(token, Request | Draw | Stuck | Label):
            raise _unknown(STUCK.value if token is STUCK else text if isinstance(token, Label) else str(token))
        elif isinstance(token, UnreadableText) and "text" in token.facts:
            raise _unknown(token.facts["text"])
    return tuple(plays)


def _unknown(rest: str) -> UnreadableText:
    if rest.startswith("{"):
        return UnreadableText(phrase("A comment is opened but never closed."))
    word = excerpt("".join(rest.split(maxsplit=1)[:1])) or ascii(rest[:1])
    return UnreadableText(
        phrase("Cannot read “{text}”: a play is a card and a pile from A to D, such as 9a or “9 on A”."), text=word
    )
