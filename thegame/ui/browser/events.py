"""What the browser reports."""

from base64 import b64decode
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import timedelta, timezone, tzinfo
from typing import Final
from zoneinfo import ZoneInfo

from thegame.engine.notation.decoding import MOST_BYTES
from thegame.engine.rules import CARDS, PILES, Pile

_PILES: Final = {pile.letter: pile for pile in PILES}


@dataclass(frozen=True, slots=True)
class Event:
    """One click or key.

    The table's own actions are `select`, `play`, `undo`, `end-turn`, `ask`, `tick` and `close`; any other comes from
    a block. `revision` is that of the scene which the visitor saw.
    """

    action: str
    value: str = ""
    card: int | None = None
    pile: Pile | None = None
    revision: int = 0
    data: bytes = b""
    id: str = ""
    """The same when the browser sends the event again."""

    @classmethod
    def read(cls, message: Mapping[str, object]) -> "Event":
        """The event in a message. Whatever is of the wrong kind counts as missing."""
        action, value, card, pile, revision = map(message.get, ("action", "value", "card", "pile", "revision"))
        return cls(
            action=action if isinstance(action, str) else "",
            # One past every limit, so that whoever reads it can refuse it, and nothing is cut silently.
            value=value[: MOST_BYTES + 1] if isinstance(value, str) else "",
            card=card if type(card) is int and card in CARDS else None,
            pile=_PILES.get(pile) if isinstance(pile, str) else None,
            revision=revision if type(revision) is int else -1,
            data=_decoded(message.get("data")),
            id=str(message.get("ticket", ""))[:40],
        )


@dataclass(frozen=True)
class Hello:
    """A page's first message: the visitor's time zone, and what earlier releases left in this browser, by key."""

    zone: tzinfo | None = None
    texts: Mapping[str, str] = field(default_factory=dict, repr=False)

    @classmethod
    def read(cls, message: Mapping[str, object]) -> "Hello":
        """Whatever is of the wrong kind counts as missing."""
        name, minutes, texts = map(message.get, ("zone", "minutes", "texts"))
        zone: tzinfo | None
        try:
            zone = ZoneInfo(str(name)[:60])
        except (KeyError, ValueError, OSError):
            # Windows has no list of zones.
            zone = timezone(timedelta(minutes=minutes)) if type(minutes) is int and abs(minutes) < 24 * 60 else None
        held = texts.items() if isinstance(texts, dict) else ()
        return cls(zone, {_whole(key): _whole(text) for key, text in held if isinstance(text, str)})


def _whole(text: str) -> str:
    """JavaScript allows half a character, and UTF-8 does not."""
    return text.encode(errors="replace").decode()


def _decoded(data: object) -> bytes:
    try:
        return b64decode(data) if isinstance(data, str) else b""
    except ValueError:
        return b""
