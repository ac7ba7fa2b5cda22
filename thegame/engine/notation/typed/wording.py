"""The header in people's own words: `2 players`, `Hand = 4, 12 and 35`, `В колоде 40 карт`."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache
from typing import Final, NamedTuple, TypeAlias

from thegame.engine.notation.tokens import DASH, LETTER, PILE_WORD

Entries: TypeAlias = list[tuple[str, str]]
"""Keys and values as a file spells them. A single pile's top has the key `pile a`."""

_LONGEST: Final = 2000
_COUNTS: Final = (
    "one|solo|solitaire|один|соло|в одиночку",
    "two|два|двое|двоих|вдво[её]м",
    "three|три|трое|троих|втро[её]м",
    "four|четыре|четверо|четверых|вчетвером",
    "five|пять|пятеро|пятерых|впятером",
)
_ON: Final = "on|yes|true|да|вкл|есть"
_ME: Final = "me|you|i|mine|я|вы|мой|ваш"
_COUNT: Final = f"(?:[0-9]{{1,2}}|{'|'.join(_COUNTS)})"
_NUMBER: Final = "[0-9]{1,3}+"
_SWITCH: Final = f"{_ON}|off|no|false|нет|выкл"
_SEAT: Final = f"(?:player |seat |игрок )?[1-9]|{_ME}"
_LIST: Final = (
    rf"[\[({{]*+(?:from |от )?{_NUMBER}(?:(?:[-\s,;/|&\[\](){{}}]|\.\.+|and|и|to|до|от)++{_NUMBER})*+[\])}}]*+"
)
_CARDS: Final = "(?:cards?|карт[аы]?)"
_DECK: Final = "(?:the )?(?:deck|draw pile|draw deck)"
_DECK_SIZE: Final = (
    f"deck[- ]?(?:size|count|left)|(?:cards )?(?:left |remaining )?in {_DECK}|{_DECK}"
    "|колода|размер колоды|(?:осталось )?(?:карт )?в колоде(?: осталось)?"
)
_STANDARD: Final = "(?:standard|normal|basic|regular|usual|обычн\\w+|стандарт\\w*|базов\\w+)"
_EXPERT: Final = "(?:expert|для экспертов|эксперт\\w*)"
_RULES: Final = rf"(?:{_STANDARD}|{_EXPERT})(?: rules| mode| правила)?(?:[-, ]+(?:short(?: hand)?|короткая рука))?"
_UP: Final = r"(?:up|ascending|rising|increasing|вверх|возрастающ\w+|восходящ\w+|по возрастанию|↑)"
_DOWN: Final = r"(?:down|descending|falling|decreasing|вниз|убывающ\w+|нисходящ\w+|по убыванию|↓)"
_PILES: Final = (
    "(?:tops|piles|stacks|top cards|pile tops|(?:on the )?table|стопки|верхние(?: карты)?|верх|на столе|стол)"
)
_LINK: Final = r"(?: ?(?:[:=,№#]|->|→|-(?= )|\b(?:is|are|was|were|has|have|at|shows?)\b))*+ ?"


class _Wording(NamedTuple):
    """A key, its names and the shape of its value. A name with `{}` in it says where the value stands."""

    key: str
    names: str
    value: str
    spelled: Callable[[str], str] = str


def _count(words: str) -> str:
    return next((str(n) for n, names in enumerate(_COUNTS, 1) if re.fullmatch(names, words)), words)


def _switch(word: str) -> str:
    return "on" if re.fullmatch(f"{_ON}|1", word) else "off"


def _seat(words: str) -> str:
    return words[-1] if words[-1].isdigit() else "1"


def _rules(words: str) -> str:
    short = "-short" if re.search("short|коротк", words) else ""
    return ("standard" if re.match(_STANDARD, words) else "expert") + short


def _people(names: str) -> str:
    return str(len(re.split("(?:,| and | и | & )+ ?", names)))


_PLAYERS: Final = (
    "(?:(?:number|no|num) (?:of )?)?players|player count|people|(?:(?:количество|число|кол-во) )?игрок(?:ов|и)"
)
# Where two fit, the one that reads more of the line wins, and then the earlier.
_WORDINGS: Final = (
    _Wording("players", _PLAYERS, _COUNT, _count),
    _Wording(
        "players", rf"(?:{_PLAYERS}){_LINK}{{}}(?: players?| people| игрок\w*| человека?| ?\([^()]*\))", _COUNT, _count
    ),
    _Wording(
        "players",
        r"(?:(?:a )?game for |for |нас )?{}[- ]?(?:players?(?: game)?|people|игрок(?:а|ов)?|человека?)",
        _COUNT,
        _count,
    ),
    _Wording("players", "{}(?: game| игра)?", "solo|соло|в одиночку|вдво[её]м|втро[её]м|вчетвером|впятером", _count),
    _Wording("players", "(?:игра |партия )?на {}", "двоих|троих|четверых|пятерых", _count),
    _Wording("players", rf"(?:{_PLAYERS}) ?: ?{{}}\.?$", f"{LETTER}+(?:(?:, and|,| and| и| &) {LETTER}+)+", _people),
    _Wording("rules", "rules|rule ?set|правила", _RULES, _rules),
    _Wording("rules", "(?:правила )?{}", _RULES, _rules),
    _Wording("mode", "(?:game )?mode|variant|difficulty|режим|вариант|сложность", _RULES, _rules),
    _Wording("seed", "(?:random )?seed|deal(?: number| no)?|раздача|номер раздачи|сид|зерно", "[0-9]{1,30}"),
    _Wording("fire", "(?:on )?fire|в огне|огонь", f"{_SWITCH}|[01]", _switch),
    _Wording("", "(?:hand size|minimum per turn|карт в руке|минимум за ход): {}", "usual|как обычно"),
    _Wording("fire", "{}", "on fire|в огне", lambda _: "on"),
    _Wording("fire lit", "(?:piles set on fire in this turn|стопки, подожж[её]нные в этом ходу)[^:]*", "[^;]+"),
    _Wording("talk", "talk|requests|просьбы", _SWITCH, _switch),
    _Wording("hand-size", "hand[- ]size|hand of|карт в руке|размер руки", "[0-9]"),
    _Wording("minimum", "minimum(?: per turn)?|минимум(?: за ход)?", "[0-9]"),
    _Wording("first", "first(?: player)?|(?:who )?starts|starting player|начинает|первый(?: игрок)?", _SEAT, _seat),
    _Wording("first", "(?:who is )?to[- ]move|whose turn|чей ход|ходит", _SEAT, _seat),
    _Wording("first", "{}(?: is)? (?:to move|starts|начинает)", _SEAT, _seat),
    _Wording("first", "{} (?:turn|move|ход)", "my|мой", _seat),
    _Wording("played", "played(?: in)?(?: this turn)?|сыграно(?: за этот ход| в этом ходу)?", "[0-9]"),
    _Wording("deck-size", f"(?:{_DECK_SIZE}){_LINK}{{}}(?: {_CARDS})?(?: left| remaining)?", _NUMBER),
    _Wording("deck-size", f"{{}} (?:{_CARDS} )?(?:(?:left )?in {_DECK}|в колоде)", _NUMBER),
    _Wording("deck", "deck(?: order)?|колода|порядок карт", _LIST),
    _Wording(
        "hand",
        r"(?:my |your )?hand(?: \([^()]*\)| of seat 1)?|(?:my )?cards|(?:cards )?in (?:my )?hand|i have|i hold",
        _LIST,
    ),
    _Wording("hand", "(?:моя |ваша )?рука|(?:мои )?карты|(?:у меня |карты )?(?:на руках|на руке|в руке)|у меня", _LIST),
    _Wording("gone", "gone|(?:already |cards )?played(?: cards| so far)?|discard(?:ed|s)?", _LIST),
    _Wording("gone", r"(?:уже |какие )?сыгран\w+(?: карты)?|вышли|вышедшие(?: карты)?|сброс", _LIST),
    _Wording("gone", r"played cards; the tops go without saying|какие сыграны \([^()]*\)", _LIST),
    _Wording("unseen", "unseen(?: cards)?|не вышли|невидимые(?: карты)?", _LIST),
    _Wording("others", "others|(?:sizes of the )?other hands(?:, in playing order)?", _LIST),
    _Wording("others", "(?:сколько карт )?у остальных(?:, в порядке ходов)?", _LIST),
    _Wording("tops", _PILES, rf"[\[(]?[↑↓]?(?:{_NUMBER}(?:[-\s,;/|()\[\]]|{_UP}|{_DOWN}|and|и)*+){{4}}(?![0-9])"),
    _Wording("tops", _PILES, f"(?:{_NUMBER}(?: on | на |[- ])?[a-d][ ,;]*+){{4}}"),
    _Wording("up", f"(?:{PILE_WORD}s? )?{_UP}(?: {PILE_WORD}s?)?", f"{_NUMBER}(?:[ ,;/]|and|и)++{_NUMBER}"),
    _Wording("down", f"(?:{PILE_WORD}s? )?{_DOWN}(?: {PILE_WORD}s?)?", f"{_NUMBER}(?:[ ,;/]|and|и)++{_NUMBER}"),
    *(
        _Wording(
            f"pile {letters[0]}", rf"(?:{PILE_WORD} )?[{letters}](?: ?\(?(?:{_UP}|{_DOWN})\)?)?-?|{name}\b", _NUMBER
        )
        for letters, name in (("aа", f"{_UP} ?1"), ("bб", f"{_UP} ?2"), ("cс", f"{_DOWN} ?1"), ("dдг", f"{_DOWN} ?2"))
    ),
    _Wording("", f"(?:{_PILES}|(?:the )?(?:moves|turns|plays|position)|ходы|позиция):?{{}}", ""),
)
_BETWEEN: Final = re.compile(r"(?:[\s,;.|·{}()]|\b(?:and|the|и)\b)*+")
_SETTING: Final = re.compile(
    r"\b(?:players?|solo|experts?|fire|minimum|per turn|rules|hands?|игрок\w*|соло|эксперт\w*|огне|минимум|правил\w*"
    r"|mode|hard|starts|talk\w*|requests?|режим|начина\w+|просьб\w*|огн[её]м|[0-9]++(?:[ ,]++[0-9]++){2}"
    r"|за ход|в?(?:дво|тро|четвер|пятер)(?:[её]м|ом|[иы]х|[ео]))\b",
    re.IGNORECASE,
)


def plain(line: str) -> str:
    """A line in one spelling: lower case, single spaces, no emphasis or quotation marks."""
    line = unicodedata.normalize("NFKC", line[: _LONGEST + 1].replace("№", "#")).lower()
    line = re.sub(r'^\[(.*")\]$', r"\1", line)
    return " ".join(re.sub(DASH, "-", re.sub("""[*`"“”„«»']""", "", line)).replace("_", " ").split())


def is_list(line: str) -> bool:
    """Whether a line has nothing but cards, and so may go on from the line before."""
    found = re.fullmatch(
        rf"[\])}}]|(?:and |и )?{_LIST}(?:[,;]| and| и)?|(?:and |и )?(?![0-9]+\.){_LIST}\.", plain(line)
    )
    return found is not None


def mentions_setting(line: str) -> bool:
    """Whether a heading may have been meant to say something about the table."""
    return _SETTING.search(line) is not None


def worded(line: str) -> tuple[Entries, str]:
    """The entries with which a line begins, and the rest of it in `plain` spelling."""
    entries: Entries = []
    text, at = plain(line), 0
    while len(text) <= _LONGEST and len(entries) < len(_WORDINGS):
        at = between.end() if (between := _BETWEEN.match(text, at)) else at
        fitting = [(found, wording) for pattern, wording in _patterns() if (found := pattern.match(text, at))]
        if not fitting:
            break
        found, wording = max(fitting, key=lambda each: each[0].end())
        entries += _spread(wording.key, wording.spelled(found["value"]))
        at = found.end()
    return entries, text[at:]


@cache
def _patterns() -> list[tuple[re.Pattern[str], _Wording]]:
    def pattern(wording: _Wording) -> str:
        shape = wording.names if "{}" in wording.names else f"(?:{wording.names}){_LINK}{{}}"
        return shape.replace("{}", f"(?P<value>{wording.value})") + r"(?:(?<!\w)|(?!\w))"

    return [(re.compile(pattern(wording)), wording) for wording in _WORDINGS]


def _spread(key: str, value: str) -> Iterator[tuple[str, str]]:
    """Several tops become one entry for each pile."""
    if key not in ("tops", "up", "down"):
        yield key, value
        return
    letters = re.findall(r"(?<![a-z])[a-d](?![a-z])", value)
    rising = [bool(up) for up in re.findall(f"({_UP})|{_DOWN}", value)]
    rising = [up for up in rising for _ in range(4 // len(rising))]
    if rising.count(True) == 2 == rising.count(False):
        piles = {True: iter("ab"), False: iter("cd")}
        letters = [next(piles[up]) for up in rising]
    numbers = re.findall("[0-9]+", value)
    yield from zip(
        (f"pile {letter}" for letter in letters or ("cd" if key == "down" else "abcd")), numbers, strict=False
    )
