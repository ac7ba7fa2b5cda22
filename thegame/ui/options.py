"""A table's rules as the parameters of an address."""

from collections.abc import Mapping
from typing import Final

from thegame.engine.errors import ImpossiblePosition, phrase
from thegame.engine.rules import Rules
from thegame.ui.numbers import whole_number

PARAMETERS: Final = ("players", "rules", "fire", "hand-size", "minimum")


def rules_of(params: Mapping[str, str]) -> Rules:
    """A parameter that is missing or blank has its default: two players, by the standard rules."""
    players, name, fire, hand_size, minimum = (params.get(each, "").strip()[:40] for each in PARAMETERS)
    if players and whole_number(players) is None:
        raise ImpossiblePosition(phrase("The game is for 1 to 5 players, not {players}."), players=players)
    return Rules(
        int(players or 2),
        name.lower() or "standard",
        fire=is_on(fire),
        house_hand_size=_house_rule(hand_size, phrase("A hand holds 4 to 8 cards, not {given}.")),
        house_minimum=_house_rule(minimum, phrase("The minimum is 1 to 4 cards a turn, not {given}.")),
    )


def is_on(switch: str) -> bool:
    if (word := switch.strip().lower()) not in ("", "0", "off", "no", "false", "1", "on", "yes", "true"):
        raise ImpossiblePosition(phrase("Expected on or off, but found “{text}”."), text=switch[:40])
    return word in ("1", "on", "yes", "true")


def _house_rule(text: str, refusal: str) -> int | None:
    if text and whole_number(text) is None:
        raise ImpossiblePosition(refusal, given=text)
    return int(text) if text else None
