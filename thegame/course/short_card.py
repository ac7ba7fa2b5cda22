"""Five rules for a real table, and what they were measured to save. `research.habits.short_card` plays by them."""

import json
from functools import cache
from importlib.resources import files
from typing import Final, NamedTuple

from thegame.engine.errors import phrase

SHORT_CARD: Final = (
    phrase("Take a pile backwards whenever you can, even if you need two cards for it."),
    phrase(
        "If you cannot, play the card that is closest to its pile. Numbers that you remember as played do not count."
    ),
    phrase(
        "Look for cards 10 apart. If you want to play 35 on a rising pile and also hold 45 and 55, play 55, 45, 35. "
        "Any other cards of yours that fit on the way go first."
    ),
    phrase("Stop when you have played enough. In a team, go on while a card is 5 or less from its pile."),
    phrase(
        "Say “keep off” when you hold a pile's trick card or both of its next two numbers, and “careful” when you "
        "hold one of the two. If a partner says either, only go backwards there, unless you must play and every other"
        " card is more than 10 away."
    ),
)


class Saving(NamedTuple):
    """Mean cards left on the same deals, under the standard rules. `margin` is the 95% margin of the difference."""

    players: int
    games: int
    smallest_steps: float
    with_card: float
    margin: float


@cache
def saving(players: int) -> Saving:
    entries = json.loads((files(__package__) / "short_card.json").read_text(encoding="utf-8"))
    return next(Saving(**entry) for entry in entries if entry["players"] == players)
