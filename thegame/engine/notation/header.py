"""The `key: value` lines of a record."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Final, TypeVar

from thegame.engine.errors import GameError, ImpossiblePosition, UnreadableText, phrase
from thegame.engine.game import Game, checked_deck, shuffled
from thegame.engine.notation.record import PlayedBy, Record
from thegame.engine.notation.text import LANGUAGE, Text, excerpt, unescaped
from thegame.engine.notation.tokens import DASH, read_cards, read_number, read_piles, read_requests
from thegame.engine.positions import Position, position
from thegame.engine.rules import PILES, Pile, Rules

VERSION: Final = 3
"""The newest format. Format 2 added On Fire, house rules and a partner who is stuck, and format 3 who played."""
KEY_OF_FORMAT_3: Final = re.compile("(name|played-by)-([1-9][0-9]{0,3})")

_GAME_KEYS: Final = ("seed", "deck")
_POSITION_KEYS: Final = ("tops", "hand", "unseen", "gone", "deck-size", "others", "played", "requests", "following")
KEYS: Final = (
    *("format", "title", "intro", "players", "rules", "talk", "first", "bots", "practice"),
    *_GAME_KEYS,
    *_POSITION_KEYS,
)
KEYS_OF_FORMAT_2: Final = ("fire", "hand-size", "minimum", "fire-due")
_PILE_KEYS: Final = tuple(f"pile {pile.letter}" for pile in PILES)
_WORDED_KEYS: Final = (*_PILE_KEYS, "fire lit")
"""What only `wording` gives: the tops one by one, and the piles lit in this turn. No file's key has a space."""
_TRANSLATED: Final = re.compile(f"(title|intro)-({LANGUAGE})")
_ENTRY: Final = re.compile(r"([^\W\d_][\w .\-]{0,39}+)\s*+[:=](.*)", re.DOTALL)
_SWITCH: Final = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}
_MOST_WARNINGS: Final = 20

T = TypeVar("T")


@contextmanager
def on_line(number: int | None) -> Iterator[None]:
    """Place whatever goes wrong inside on a line."""
    try:
        yield
    except GameError as error:
        raise (error if number is None or error.line else error.at(number)) from None


def entry(line: str) -> tuple[str, str] | None:
    """The key and the value, if the line has that shape."""
    found = _ENTRY.fullmatch(line)
    return (_hyphenated(found[1]), unescaped(found[2])) if found else None


def is_known(key: str) -> bool:
    return key in (*KEYS, *KEYS_OF_FORMAT_2, *_WORDED_KEYS) or _TRANSLATED.fullmatch(key) is not None


@dataclass
class Header:
    """The entries read so far, the line of each, and the warnings about the whole text."""

    values: dict[str, str] = field(default_factory=dict)
    places: dict[str, int] = field(default_factory=dict)
    warnings: list[GameError] = field(default_factory=list)

    def add(self, key: str, value: str, line: int) -> None:
        if key == "requests" and value.lower() in _SWITCH:
            key = "talk"
        if key == "format":
            _check_format(value)
        if key in self.values and self.values[key] != value:
            if is_known(key):
                template = phrase("“{key}” was already given on line {earlier}.")
                raise UnreadableText(template, key=key, earlier=self.places[key])
            value = f"{self.values[key]}\n{value}".strip()
        self.values[key], self.places[key] = value, line
        if key in _PILE_KEYS and all(each in self.values for each in _PILE_KEYS):
            self.add("tops", " ".join(self.values[each] for each in _PILE_KEYS), line)

    def get(self, key: str, parse: Callable[[str], T], default: T) -> T:
        if key not in self.values:
            return default
        with on_line(self.places[key]):
            return parse(self.values[key])

    def switch(self, key: str, default: bool = False) -> bool:
        return self.get(key, _read_switch, default)

    def described(self, record: Record) -> Record:
        """The record with all that the header says beside its deal or position."""
        played_by = {number: self.get(key, _read_played_by, PlayedBy()) for number, key in self._numbered("played-by")}
        return replace(
            record,
            title=self._text("title"),
            intro=self._text("intro"),
            bots=self.get("bots", lambda value: _read_bots(value, record.rules), {}),
            practice=self.switch("practice"),
            extras={key: value for key, value in self.values.items() if not self.knows(key)},
            names={seat: self.values[key] for seat, key in self._numbered("name")},
            played_by=played_by,
        )

    def listed_warnings(self) -> tuple[GameError, ...]:
        """With those of unknown keys: by line, each sentence once, and not too many to read."""
        template = phrase("Unknown key “{key}”: it is kept, but has no effect.")
        unknown = (key for key in self.values if not self.knows(key) and key not in ("heading", "hot-seat"))
        found = self.warnings + [UnreadableText(template, line=self.places[key], key=key) for key in unknown]
        first: dict[str, GameError] = {}
        for warning in sorted(found, key=lambda warning: warning.line or 0):
            first.setdefault(str(warning) if warning.facts else warning.template, warning)
        kept = list(first.values())
        if rest := kept[_MOST_WARNINGS:]:
            template = phrase("More warnings follow from here: {count}.")
            kept[_MOST_WARNINGS:] = [UnreadableText(template, line=rest[0].line or 1, count=len(rest))]
        return tuple(kept)

    def knows(self, key: str) -> bool:
        return is_known(key) or (self.values.get("format", "").endswith("3") and bool(KEY_OF_FORMAT_3.fullmatch(key)))

    def _text(self, key: str) -> Text:
        named = ((_TRANSLATED.fullmatch(name), words) for name, words in self.values.items())
        return Text(self.values.get(key, ""), {name[2]: words for name, words in named if name and name[1] == key})

    def _numbered(self, stem: str) -> list[tuple[int, str]]:
        found = (KEY_OF_FORMAT_3.fullmatch(key) for key in self.values if self.knows(key))
        return [(int(key[2]), key[0]) for key in found if key and key[1] == stem]

    def start(self) -> Game | Position:
        """The deal or the position from which the turns go on."""
        rules = self._rules()
        dealt = [key for key in _GAME_KEYS if key in self.values]
        described = [key for key in (*_POSITION_KEYS, "fire-due", *_WORDED_KEYS) if key in self.values]
        if dealt and described:
            template = phrase("“{dealt}” belongs to a game and “{described}” to a position: a file is one of the two.")
            line = max(self.places[dealt[0]], self.places[described[0]])
            raise UnreadableText(template, line=line, dealt=dealt[0], described=described[0])
        if not dealt and not described:
            template = phrase(
                "A game needs its deal, such as “seed: 42”, or “deck:” and all 98 cards. A position needs lines such "
                "as “tops: 12 30 88 71”, “hand: 15 25 33 …” and “deck-size: 50”."
            )
            raise UnreadableText(template, line=1)
        return self._game(rules) if dealt else self._position(rules)

    def _rules(self) -> Rules:
        players = self.get("players", lambda value: Rules(read_number(value)).players, 1)
        name = self.get("rules", lambda value: Rules(name=excerpt(_hyphenated(value))).name, "standard")
        return Rules(
            players,
            name,
            self.switch("talk", default=True),
            fire=self.switch("fire"),
            house_hand_size=self.get(
                "hand-size", lambda value: Rules(house_hand_size=read_number(value)).hand_size, None
            ),
            house_minimum=self.get("minimum", lambda value: Rules(house_minimum=read_number(value)).minimum(), None),
        )

    def _game(self, rules: Rules) -> Game:
        seed: int | None = self.get("seed", _read_seed, None)
        deck: tuple[int, ...] | None = self.get("deck", lambda value: checked_deck(read_cards(value)), None)
        first = self.get("first", read_number, 1)
        with on_line(self.places.get("deck" if first in rules.seats else "first")):
            return Game.deal(rules, seed, deck=deck, first=first)

    def _position(self, rules: Rules) -> Position:
        last = max(self.places.values())
        if 0 < len(missing := [pile for pile in PILES if _PILE_KEYS[pile] not in self.values]) < len(PILES):
            template = phrase("The top of pile {pile} is missing. Give all four, as in “tops: 12 30 88 71”.")
            raise UnreadableText(template, line=last, pile=missing[0])
        for key, example in (("tops", "12 30 88 71"), ("hand", "15 25 33 …")):
            if key not in self.values:
                template = phrase("A position needs a “{key}:” line, such as “{key}: {example}”.")
                raise UnreadableText(template, line=last, key=key, example=example)
        tops: tuple[int, ...] = self.get("tops", read_cards, ())
        lit: tuple[Pile, ...] | None = self.get("fire lit", read_piles, None)
        due = None if lit is None or len(tops) != len(PILES) else tuple(set(rules.burning(tops)) ^ set(lit))
        try:
            return position(
                rules,
                tops=tops,
                hand=self.get("hand", read_cards, ()),
                unseen=self.get("unseen", read_cards, None),
                gone=self.get("gone", read_cards, None),
                deck_size=self.get("deck-size", read_number, None),
                others=self.get("others", read_cards, None),
                played=self.get("played", read_number, 0),
                requests=self.get("requests", read_requests, ()),
                mover=self.get("first", read_number, 1),
                due=self.get("fire-due", read_piles, due),
            )
        except GameError as error:
            raise error.at(error.line or self.places.get(error.facts["key"], last)) from None


def _hyphenated(words: str) -> str:
    return re.sub(rf"(?:[\s_]|{DASH})+", "-", words.strip().replace("İ", "I").lower())


def _check_format(value: str) -> None:
    found = re.fullmatch(r"(?:the-?game-?)?([1-9][0-9]{0,8})", _hyphenated(value))
    if found is None:
        raise UnreadableText(phrase("Unknown format “{text}”: expected one such as “thegame 1”."), text=excerpt(value))
    if int(found[1]) > VERSION:
        raise newer_format(found[1])


def newer_format(version: str) -> UnreadableText:
    return UnreadableText(phrase("Format {version} is newer than this tutor reads. Update the tutor."), version=version)


def _read_seed(value: str) -> int:
    shuffled(seed := read_number(value))
    return seed


def _read_switch(value: str) -> bool:
    if value.lower() not in _SWITCH:
        raise UnreadableText(phrase("Expected on or off, but found “{text}”."), text=excerpt(value))
    return _SWITCH[value.lower()]


def _read_played_by(value: str) -> PlayedBy:
    kind, _, name = value.partition(" ")
    if kind.lower() not in ("bot", "person"):
        template = phrase("Write who played as in “bot expert” or “person Ann”, not “{text}”.")
        raise UnreadableText(template, text=excerpt(value))
    return PlayedBy(name, bot=kind.lower() == "bot")


def _read_bots(value: str, rules: Rules) -> dict[int, str]:
    # A name is a plain word, so that no file or link can name code to import.
    item = r"([0-9])[\s,;]*+([a-z][a-z0-9-]{0,19}+)?"
    if not re.fullmatch(rf"(?:{item}[\s,;]*+)*+", value.lower()):
        raise UnreadableText(phrase("Write bots as in “2 expert, 3 planner”, not “{text}”."), text=excerpt(value))
    bots = {int(seat): name or "expert" for seat, name in re.findall(item, value.lower())}
    if strangers := set(bots).difference(rules.seats):
        raise ImpossiblePosition(phrase("There is no player {seat} at this table."), seat=min(strangers))
    return bots
