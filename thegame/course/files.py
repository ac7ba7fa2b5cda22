"""The files of the course, read with messages that name the file, the place and the cause."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Any, Final

import msgspec
from msgspec import Meta

from thegame.engine.errors import GameError, UnreadableText, phrase
from thegame.engine.notation import Text
from thegame.engine.notation.header import newer_format
from thegame.engine.notation.text import LANGUAGE, LINE_END, MOST_BYTES, decoded, excerpt, visible

VERSION: Final = 2

_NEEDED: Final = object()
_TRANSLATED: Final = re.compile(f"(.+)-({LANGUAGE})")
_LONGEST_LINE: Final = 4000
_MOST_KEY_PARTS: Final = 4
_KEY_PART: Final = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\]|\\.)*+"|'[^']*+')[ \t]*+"""
_CURLY: Final = re.compile(r'^(\s*+[\w-]++\s*+=\s*+)(?=[“”„«]|"[^"]*+$)["“”„«]([^"]*)["“”»]\s*+$')
_CURLY_THREE: Final = re.compile(r'^(\s*+(?:[\w-]++\s*+=\s*+)?)(?!""")[“”„«»"]{3}\s*+$')
_ODD_SPACE: Final = re.compile(r"""("{3}.*|'{3}.*|"(?:[^"\\]|\\.)*+"|'[^']*+')|[^\S\t]""")
_REMARK_OR_TEXT: Final = re.compile(
    r"""#[^\n]*+|'{3}.*?'{3}|'[^'\n]*+'|("{3}(?:[^"\\]|\\.|"(?!""))*+"{3,5}|"(?:[^"\\\n]|\\.)*+")""", re.DOTALL
)
# TOML would read `\frac` as a form feed and `rac`, and `\neq` as a new line and `eq`.
_ESCAPE_OR_BACKSLASH: Final = re.compile(
    r"""(\\(?:["\\]|n(?!(?:e|eg|eq|ot|otin|u)\b)|[rt](?![a-z])|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|[ \t]*+\n))|\\"""
)
_DEEP_KEY: Final = re.compile(rf"(?:^|[\[{{,])(?:{_KEY_PART}\.){{{_MOST_KEY_PARTS},}}+{_KEY_PART}[=\]]")


class BrokenFile(GameError):
    """A fault in a file of the course: `cause`, under `key` of the numbered `part` if those are known."""

    def __init__(self, file: str, cause: GameError, part: int | None = None, key: str = "") -> None:
        if part and key:
            template = phrase("{file}, exercise {part}, “{key}”: {cause}")
        elif part:
            template = phrase("{file}, exercise {part}: {cause}")
        else:
            template = phrase("{file}, “{key}”: {cause}") if key else phrase("{file}: {cause}")
        super().__init__(template, file=file, part=part, key=key, cause=cause)


@dataclass(frozen=True)
class Section:
    """The entries of a file, or of one of its numbered parts."""

    file: str
    entries: Mapping[str, Any]
    part: int | None = None

    @classmethod
    def read(cls, file: str, source: str | bytes) -> "Section":
        try:
            entries = _parsed(source)
        except GameError as error:
            raise BrokenFile(file, error) from None
        section = cls(file, entries)
        if (version := section.whole("format", 1, 10**6, default=VERSION)) > VERSION:
            raise BrokenFile(file, newer_format(str(version)))
        return section

    @contextmanager
    def at(self, key: str) -> Iterator[None]:
        """Place whatever goes wrong inside under a key."""
        try:
            yield
        except BrokenFile:
            raise
        except GameError as error:
            raise BrokenFile(self.file, error, self.part, key) from None

    def allow(self, keys: Sequence[str], translated: Sequence[str] = ()) -> None:
        """Refuse any other key: it is most likely a misspelling."""
        for key in self.entries:
            found = _TRANSLATED.fullmatch(key)
            if key not in (*keys, *translated) and not (found and found[1] in translated):
                raise BrokenFile(self.file, _unknown(key, (*keys, *translated)), self.part)

    def get(self, key: str, kind: Any, expected: GameError, default: object = _NEEDED) -> Any:
        """An entry as a value of this type. A number may stand in quotation marks."""
        with self.at(key):
            if key not in self.entries:
                if default is _NEEDED:
                    raise _missing()
                return default
            try:
                return msgspec.convert(self.entries[key], kind, strict=False)
            except (msgspec.ValidationError, UnicodeError):
                raise expected from None

    def words(self, key: str, default: object = _NEEDED) -> str:
        return str(self.get(key, str, _expected_text(), default))

    def listed(self, key: str) -> list[str]:
        """A list of texts. One text alone is a list of one."""
        found = self.get(key, str | list[str], _expected_text(), [])
        return [found] if isinstance(found, str) else found

    def text(self, key: str, *, needed: bool = False) -> Text:
        """Words with their translations, such as `goal` and `goal-ru`."""
        named = ((name, _TRANSLATED.fullmatch(name)) for name in self.entries)
        translations = {found[2]: self.words(name) for name, found in named if found and found[1] == key}
        text = Text(self.words(key, ""), translations)
        if needed and not text:
            raise BrokenFile(self.file, _missing(), self.part, key)
        return text

    def whole(self, key: str, least: int, most: int, default: object = _NEEDED) -> int:
        expected = UnreadableText(phrase("Expected a whole number from {least} to {most}."), least=least, most=most)
        return int(self.get(key, Annotated[int, Meta(ge=least, le=most)], expected, default))

    def inner(self, key: str) -> "Section | None":
        """The entries under a key, if it is there."""
        entries = self.get(key, dict, UnreadableText(phrase("Expected entries in braces.")), None)
        return None if entries is None else Section(self.file, entries, self.part)

    def parts(self, key: str, most: int) -> list["Section"]:
        """The `[[key]]` sections: at least one."""
        value = self.entries.get(key)
        if not (isinstance(value, list) and 0 < len(value) <= most and all(type(each) is dict for each in value)):
            template = phrase("Expected 1 to {most} sections that each begin with the line [[{key}]].")
            raise BrokenFile(self.file, UnreadableText(template, most=most, key=key))
        return [Section(self.file, entries, part) for part, entries in enumerate(value, 1)]


def read_file(file: Path) -> bytes:
    """A file's bytes, cut just past the limit, so that reading them refuses a larger one."""
    try:
        with file.open("rb") as opened:
            return opened.read(MOST_BYTES + 1)
    except OSError:
        raise BrokenFile(file.name, UnreadableText(phrase("It is missing, or cannot be read."))) from None


def is_former(*words: str) -> bool:
    """Whether a release had these words in a lesson or an example, which have since been rewritten.

    People keep copies of both and edit them, and only this tells our old words there from theirs.
    """
    return fingerprint(*words) in _former()


def fingerprint(*words: str) -> str:
    """What `former.txt` lists: for one language of a lesson's text, or for all languages of an example's comment."""
    return sha256("\n".join(words).encode(errors="replace")).hexdigest()[:8]


@cache
def _former() -> frozenset[str]:
    return frozenset(Path(__file__).with_name("former.txt").read_text(encoding="utf-8").split())


def source_text(source: str | bytes) -> str:
    """A file as TOML asks for it, whatever has become of its line ends, spaces, quotation marks and backslashes."""
    lines, in_text = LINE_END.sub("\n", visible(decoded(source))).split("\n"), False
    for number, line in enumerate(lines):
        if len(line) > _LONGEST_LINE:
            raise UnreadableText(
                phrase("A line may have at most {most} characters."), most=_LONGEST_LINE, line=number + 1
            )
        if not in_text or _CURLY_THREE.fullmatch(line.strip()):
            line = _CURLY.sub(r'\1"\2"', _CURLY_THREE.sub(r'\1"""', line))
            lines[number] = line = _ODD_SPACE.sub(lambda found: found[1] or " ", line)
        in_text ^= not line.startswith("#") and (line.count('"""') + line.count("'''")) % 2 == 1
    return _REMARK_OR_TEXT.sub(_with_backslashes_as_typed, "\n".join(lines))


def _with_backslashes_as_typed(found: re.Match[str]) -> str:
    return _ESCAPE_OR_BACKSLASH.sub(lambda sign: sign[1] or "\\\\", found[0]) if found[1] else found[0]


def _parsed(source: str | bytes) -> dict[str, Any]:
    lines = source_text(source).split("\n")
    for number, line in enumerate(lines, 1):
        # The parser takes quadratic time and memory over a long dotted key.
        if line.count(".") >= _MOST_KEY_PARTS and _DEEP_KEY.search(line):
            raise UnreadableText(
                phrase("A key may have at most {most} dotted parts."), most=_MOST_KEY_PARTS, line=number
            )
    try:
        entries = tomllib.loads("\n".join(lines))
    except (ValueError, RecursionError) as error:
        place = re.search(r"at line ([0-9]+)", str(error))
        number = int(place[1]) if place else len(lines)
        raise UnreadableText(_cause(str(error), lines[number - 1]), line=number) from None
    if not entries:
        raise UnreadableText(phrase("The file is empty. Start from a saved lesson, and change that."))
    return entries


def _cause(complaint: str, line: str) -> str:
    """The parser's complaint about a line, as what its author must do."""
    quotes = len(re.findall(r'(?<!\\)"', line))
    if "overwrite" in complaint or "twice" in complaint:
        return phrase("This key was already given.")
    if quotes == 1 and re.match(r'[\w-]+ = "', line):
        return phrase("The text is not closed on its line. If it goes on below, put three quotation marks at each end.")
    if "after a statement" in complaint and quotes > 2:
        return phrase('The text has straight quotation marks inside it. Use “curly” ones there, or write \\".')
    if "end of document" in complaint and "Unterminated" in complaint:
        return phrase("A text that begins with three quotation marks must also end with three.")
    if line.startswith("["):
        return phrase("A section begins with its name in brackets, such as [[exercise]], on a line of its own.")
    return phrase('Expected key = "text", with straight quotation marks at both ends of the text.')


def _expected_text() -> UnreadableText:
    return UnreadableText(phrase("Expected text in quotation marks."))


def _missing() -> UnreadableText:
    return UnreadableText(phrase("This entry is missing."))


def _unknown(key: str, known: Sequence[str]) -> UnreadableText:
    if close := get_close_matches(key.lower()[:40], known, 1):
        return UnreadableText(phrase("Unknown key “{key}”. Did you mean “{known}”?"), key=excerpt(key), known=close[0])
    return UnreadableText(
        phrase("Unknown key “{key}”. The keys are: {known}."), key=excerpt(key), known=", ".join(known)
    )
