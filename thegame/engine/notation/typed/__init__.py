"""The forgiving reader, for what people type or edit.

It cuts a text into lines, and sorts them into the header and the turns, with a warning for each that is neither.
`wording` reads a header in people's own words, and `turns` reads their plays.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import takewhile
from typing import Final, NamedTuple

from thegame.engine.errors import GameError, UnreadableText, phrase
from thegame.engine.notation.exact import write
from thegame.engine.notation.header import KEYS, KEYS_OF_FORMAT_2, Header, entry, is_known, on_line
from thegame.engine.notation.record import Record
from thegame.engine.notation.replaying import Comment, Label, Piece, replayed
from thegame.engine.notation.text import LINE_END, MOST_BYTES, excerpt, unescaped, visible
from thegame.engine.notation.tokens import DASH, LETTER, MOST_TOKENS, read_piles, too_long
from thegame.engine.notation.typed.turns import ASIDE, BRACES, Pause, Token, mentions_play, tokens
from thegame.engine.notation.typed.wording import Entries, is_list, mentions_setting, plain, worded
from thegame.engine.rules import CARDS, Play, Request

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

_MOST_HEADINGS: Final = 3
_MOST_STRAYS: Final = 200
_FEWEST_IN_A_DECK: Final = 20
"""A bare list this long is meant as the deck, and is told what it lacks."""
_AS_TYPED: Final = re.compile("format|bots|(?:title|intro)(?:-..)?|(?:name|played-by)-[0-9]+")
_LEFT_OUT: Final = phrase("“{text}” was not understood, and is left out.")
# Whatever the value is, so that a wrong one is refused for what is wrong with it.
_SYNONYMS: Final = {
    "название": "title",
    "игроки": "players",
    "игроков": "players",
    "правила": "rules",
    "piles": "tops",
    "стопки": "tops",
    "рука": "hand",
    "раздача": "seed",
}
_NO_PLAYER: Final = re.compile(
    r"(?:better|best|hint|coach|advice|instead|or|not|note|comment|maybe|why|class|room"
    r"|лучше|совет|подсказка|тренер|или|не|может|почему|комментарий|класс|кабинет)\b"
)
_OPENS_A_TURN: Final = re.compile(r"\[\s*[0-9]|(?:[a-z]{2})?\{|\+\s*[0-9]|stuck\b|\.\.\.|…")


class Line(NamedTuple):
    number: int
    content: str


def read_typed(text: str, given: Iterable[Line] = ()) -> Record:
    """The record in an `unframed` text. `given` are further lines of its header, such as a link's parameters."""
    found, sorter = [*given, *_lines(text)], _Sorter()
    sorter.add(found)
    header, pieces = sorter.header, sorter.pieces
    if pieces and (label := pieces[0].label) and label.seat and "first" not in header.values:
        header.add("first", str(label.seat), pieces[0].line)
    try:
        record = replayed(header, pieces)
    except GameError as error:
        raise _with_likely_cause(error, header, pieces) from None
    if len(text) > MOST_BYTES // 8 or len(found) > MOST_TOKENS // 2:
        _lines(write(record))  # What opens must also save, and open again.
    return record


def _with_likely_cause(error: GameError, header: Header, pieces: list[Piece]) -> GameError:
    """That is a table taken for solo, or a line that was not understood."""
    # A hand of the wrong size, or a later turn with another hand's card.
    of_partners = error.facts.get("key") == "others" or ("seat" in error.facts and len(pieces) != 1)
    if of_partners and "players" not in header.values:
        note = phrase("With no “players:” line this is a solo game. Is a line such as “players: 2” missing?")
        error = error.with_note(GameError(note))
    for warning in header.listed_warnings()[:3]:
        error = error.with_note(warning)
    return error


def unframed(text: str) -> str:
    """With one kind of line end, and without the quote marks of a mail or a code fence. Every line keeps its number."""
    return _FRAME.sub("", visible(LINE_END.sub("\n", text))).rstrip("\x1a")


def _lines(text: str) -> list[Line]:
    """The lines of an `unframed` text that say something, without their bullets and `#` remarks."""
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


@dataclass
class _Sorter:
    header: Header = field(default_factory=Header)
    pieces: list[Piece] = field(default_factory=list)
    _headings: list[Line] = field(default_factory=list)
    _room: int = MOST_TOKENS
    _number: int = 0
    _unknown_keys: int = 0

    def add(self, found: list[Line]) -> None:
        written = _written_header(found)
        for line in found[:written]:
            with on_line(line.number):
                self._keyed(*entry(line.content) or ("", ""), line)
        for line, following in _joined(found[written:]):
            with on_line(line.number):
                self._sort(line, following)
                if len(self.header.warnings) + self._unknown_keys > _MOST_STRAYS + written:
                    raise UnreadableText(phrase("Too much of this text is neither a game nor a position."))
        for line in self._headings:
            self.header.add(
                "heading" if "title" in self.header.values else "title", unescaped(line.content), line.number
            )

    def _sort(self, line: Line, following: str) -> None:
        """The first reading that fits: our own words, people's words, a key of ours, turns, any key, prose."""
        key, value = entry(line.content) or ("", "")
        key = _SYNONYMS.get(key, key)
        if _AS_TYPED.fullmatch(key):
            return self._keyed(key, value, line)
        entries, rest = worded(line.content)
        if entries and not self._are_plays(entries):
            # Turns may follow on the same line, or an aside.
            turns = rest.startswith("1.") or (not any(key for key, _ in entries) and mentions_play(rest))
            aside = key and rest.endswith(")") and plain(line.content).endswith(f"({rest}")
            if not rest or turns or aside:
                self._worded(entries, line)
                return self._sort(Line(line.number, f"({rest}" if aside else rest), following) if rest else None
        if is_list(line.content) and len(re.findall("[0-9]+", line.content)) >= _FEWEST_IN_A_DECK:
            return self._keyed("deck", line.content, line)
        if is_known(key) and not (key == "played" and mentions_play(value)):
            return self._keyed(key, value, line)
        if self._turns(line, following):
            return None
        if key == "в" and value.isdigit():
            read_piles(key)  # It raises, with the reason.
        if key and entries and entries[0][0] in ("hand", "deck", "gone", "unseen"):
            return self._keyed(entries[0][0], value, line)  # The header will name what is wrong with the list.
        heads = not (self.header.values or self.pieces) and len(self._headings) < _MOST_HEADINGS
        if key and not (heads and " " in re.split("[:=]", line.content)[0].strip() and not _intended(key)):
            return self._keyed(key, value, line)
        return self._prose(line, heads, doubtful=bool(entries or value[:1].isdigit()))

    def _are_plays(self, entries: Entries) -> bool:
        """`A9 B12` gives the tops of a position that lacks them, and otherwise plays."""
        given = self.header.values.keys()
        return entries[0][0].startswith("pile ") and not given.isdisjoint(("seed", "deck", "tops", entries[0][0]))

    def _worded(self, entries: Entries, line: Line) -> None:
        for key, value in entries:
            if key == "mode":
                self._warn(line, phrase("“{text}” was taken for the rules."))
            elif key == "gone" and value.isdigit():
                self._warn(line, phrase("“{text}” was taken for one played card, and not for a count."))
            if key:
                self._keyed("rules" if key == "mode" else key, value, line)

    def _keyed(self, key: str, value: str, line: Line) -> None:
        if self.pieces and key in ("seed", "deck", "hand") and key in self.header.values:
            raise UnreadableText(phrase("A second game begins here. Open one game at a time."))
        _check_spelling(key, value)
        self.header.add(key, value, line.number)
        self._unknown_keys += not is_known(key)

    def _prose(self, line: Line, heads: bool, doubtful: bool) -> None:
        if found := re.fullmatch("([a-z-]+) [0-9][0-9 ,;-]*", plain(line.content)):
            _check_spelling(found[1])
        if not re.search(r"\w", line.content):
            return
        if heads:
            self._headings.append(line)
        if not heads or doubtful or mentions_setting(line.content) or mentions_play(line.content):
            heading = phrase("“{text}” was taken for a heading, and has no effect.")
            self._warn(line, heading if heads else _LEFT_OUT)

    def _turns(self, line: Line, following: str) -> bool:
        """Take the line for turns, if it is any. One that only begins like a turn is refused."""
        items: list[Token] = []
        opens = _OPENS_A_TURN.match(line.content) is not None
        if _NO_PLAYER.match(plain(line.content)):
            return False
        try:
            for item in tokens(line.content, self._number + 1):
                items.append(item)
                if len(items) > self._room:
                    raise too_long()
        except GameError as error:
            begun = self.header.values or self.pieces
            numbered = any(isinstance(item, Label) and item.number is not None for item in items[:1])
            playing = any(isinstance(item, Play | Request) for item in items)
            misnamed = error.facts.get("letter") == "в" or re.match(r"[0-9]+[^\W\d]\b", line.content)
            if opens or playing or "most" in error.facts or (begun and (numbered or misnamed)):
                raise
            return False
        labels = [item for item in items if isinstance(item, Label)]
        if not (opens or any(not isinstance(item, Label | Pause | Comment | GameError) for item in items)):
            # A label alone heads the next line, or is the number of a turn without cards.
            unnumbered = all(label.number is None for label in labels)
            if not labels or (unnumbered and not (mentions_play(following) and not entry(following))):
                return False
        self._room -= sum(not isinstance(item, Label | Pause) for item in items)
        self._number = next((label.number for label in reversed(labels) if label.number), self._number)
        self.header.warnings += [item.at(line.number) for item in items if isinstance(item, GameError)]
        self.pieces += _pieces(line.number, items)
        return True

    def _warn(self, line: Line, template: str) -> None:
        self.header.warnings.append(UnreadableText(template, line=line.number, text=excerpt(line.content)))


def _intended(key: str, value: str = "") -> str | None:
    """The known key of which this one looks like a misspelling."""
    # Format 1 kept such keys as `file`, so one is taken for a later key only if its value suits that.
    keys = KEYS + KEYS_OF_FORMAT_2 if re.fullmatch("on|off|[1-8]", value.lower()) else KEYS
    if re.search("[0-9]", key):
        return None  # As in `Player 1: Ann`.
    close = get_close_matches(key, [known for known in keys if abs(len(known) - len(key)) <= 2], 1, 0.75)
    return close[0] if close else None


def _check_spelling(key: str, value: str = "") -> None:
    if not is_known(key) and (known := _intended(key, value)):
        raise UnreadableText(phrase("Unknown key “{key}”. Did you mean “{known}”?"), key=key, known=known)


def _written_header(found: list[Line]) -> int:
    """How many lines are a header as `write` gives it. A key that it kept as unknown must stay so, whatever it says."""

    def as_written(numbered: tuple[int, Line]) -> bool:
        (number, line), pair = numbered, entry(numbered[1].content)
        return line.number == number and pair is not None and line.content.startswith(f"{pair[0]}:")

    keys = [line.content.partition(":")[0] for _, line in takewhile(as_written, enumerate(found, 1))]
    whole = keys[:1] == ["format"] and "players" in keys and "rules" in keys
    # A list that goes on in the next line was typed.
    return len(keys) if whole and not any(is_list(line.content) for line in found[len(keys) :][:1]) else 0


def _joined(found: list[Line]) -> Iterator[tuple[Line, str]]:
    """Each line with the list that goes on below it, and the text of the next."""
    rows = [re.split(r"[.)\s,;]+", line.content, maxsplit=1) for line in found]
    if [row[:-1] for row in rows] == [[str(card - 1)] for card in CARDS]:  # A deck as a numbered list.
        found = [Line(found[0].number, " ".join(row[1] for row in rows))]
    at = 0
    while at < len(found):
        line, end = found[at], at + 1
        if end < len(found) and is_list(found[end].content) and _goes_on(line.content, found[end].content):
            while end < len(found) and is_list(found[end].content):
                end += 1
            line = Line(line.number, " ".join(each.content for each in found[at:end]))
        yield line, found[end].content if end < len(found) else ""
        at = end


def _goes_on(content: str, numbers: str) -> bool:
    if not worded(f"{content} {numbers}")[1]:
        return True
    return is_list(content) or content.endswith((":", "=", "[", ",")) or content.lower().startswith("tops")


def _pieces(line: int, items: list[Token]) -> list[Piece]:
    pieces = [Piece(line, None, [])]
    for item in items:
        last = pieces[-1]
        if isinstance(item, Label) and not last.tokens and not (last.label and last.label.number and item.number):
            parts = zip(item, last.label or item, strict=True)
            pieces[-1] = last._replace(label=Label._make(new or old for new, old in parts))
        elif isinstance(item, Label) or (isinstance(item, Pause) and last.tokens):
            pieces.append(Piece(line, item if isinstance(item, Label) else None, [], mid_line=True))
        elif not isinstance(item, Pause | GameError):
            last.tokens.append(item)
    return [piece for piece in pieces if piece.label or piece.tokens]
