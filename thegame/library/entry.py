"""One kept game, and the text in which the browser holds it."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from typing import Any, Final

from thegame.engine.errors import GameError, UnreadableText, phrase
from thegame.engine.notation import Record, Text, read, write
from thegame.engine.notation.header import newer_format
from thegame.engine.notation.record import split_turns
from thegame.engine.rules import CARDS, MOST_PLAYERS, RULE_SETS, Rules
from thegame.library.lines import setup_of, words_of

PREFIX: Final = "thegame/game/"
"""Each game has a key of its own, so that a move rewrites only that game."""
VERSION: Final = 1

_KINDS: Final = {
    "text": (str,),
    "setup": (str,),
    "players": (int,),
    "rules": (str,),
    "turns": (int,),
    "cards_left": (int,),
    "over": (bool,),
    "dealt": (bool,),
    "practice": (bool,),
    "worded": (bool,),
    "loss": (float, int, type(None)),
}


@dataclass(frozen=True)
class Entry:
    """A game's file, and enough about it to list it without playing it through."""

    text: str = field(repr=False)
    saved: datetime
    setup: str
    title: Text
    players: int
    rules: str
    turns: int
    cards_left: int
    over: bool
    dealt: bool
    """False for a position, or a game followed from real cards."""
    practice: bool
    worded: bool
    """Whether it has a title or a comment."""
    loss: float | None = None
    """The coach's estimate of the cards lost per turn, once it has gone through these very moves."""

    @classmethod
    def of(cls, record: Record, saved: datetime, loss: float | None = None, setup: str = "") -> "Entry":
        """`setup` saves working it out, where the caller has it."""
        view = record.view
        return cls(
            text=write(record),
            saved=saved,
            setup=setup or setup_of(record),
            title=record.title,
            players=view.rules.players,
            rules=view.rules.name,
            turns=len(split_turns(record.steps)),
            cards_left=view.cards_left,
            over=view.outcome is not None,
            dealt=record.game is not None,
            practice=record.practice,
            worded=bool(words_of(record)),
            loss=loss,
        )

    @property
    def record(self) -> Record:
        """Raises a `GameError` if the text has been damaged."""
        return replayed(self.text)

    @property
    def options(self) -> Rules | None:
        """The rules, if they may have On Fire or house rules. Only the file's header is read."""
        header = self.text.partition("\n\n")[0]
        with suppress(GameError):
            return read(header).rules if header.startswith("format: thegame 2") else None
        return None

    def to_json(self) -> dict[str, Any]:
        title = {"": self.title.original, **self.title.translations}
        own = {name: getattr(self, name) for name in _KINDS}
        return {"version": VERSION, "saved": self.saved.isoformat(timespec="seconds"), "title": title, **own}

    @classmethod
    def from_json(cls, found: Any) -> "Entry":
        try:
            if found["version"] > VERSION:
                raise newer_format(str(found["version"]))
            own, title = {name: found[name] for name in _KINDS}, dict(found["title"])
            saved = datetime.fromisoformat(found["saved"]).replace(tzinfo=None)
            entry = cls(saved=saved, title=Text(title.pop(""), title), **own)
            well_typed = all(type(own[name]) in kinds for name, kinds in _KINDS.items())
            counted = 1 <= entry.players <= MOST_PLAYERS and abs(entry.loss or 0) <= len(CARDS)
            if well_typed and counted and entry.rules in RULE_SETS and 0 <= entry.cards_left <= len(CARDS):
                return entry
        except UnreadableText:
            raise
        except (ValueError, TypeError, KeyError):
            pass
        raise UnreadableText(phrase("A saved game is damaged."))

    def stored(self) -> str:
        return json.dumps(self.to_json(), ensure_ascii=False)

    @classmethod
    def from_stored(cls, text: str | None) -> "Entry | None":
        """None for what this release cannot read, which is then left alone."""
        try:
            return cls.from_json(json.loads(text)) if text else None
        except (ValueError, RecursionError):
            return None


@lru_cache(maxsize=32)
def replayed(text: str) -> Record:
    return read(text)
