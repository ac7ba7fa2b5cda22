"""What the people, the bots and the rule sets are called on the page."""

from typing import Final

from thegame.engine.errors import phrase
from thegame.language import Translator
from thegame.ui.play.state import PERSON, Table

_PLAYERS: Final = {
    PERSON: phrase("Person"),
    "expert": phrase("Expert bot"),
    "planner": phrase("Planner bot"),
    "greedy": phrase("Greedy bot"),
    "card": phrase("Strategy-card bot"),
}
_RULES: Final = {
    "standard": phrase("Standard rules"),
    "expert": phrase("Expert rules"),
    "expert-short": phrase("Expert rules, short hand"),
}


def player_kind(say: Translator, kind: str) -> str:
    return say(_PLAYERS[kind]) if kind in _PLAYERS else kind


def rules_name(say: Translator, name: str) -> str:
    return say(_RULES[name])


def seat_name(say: Translator, table: Table, seat: int) -> str:
    people = table.people
    if seat in people:
        return say("You") if len(people) == 1 else say("Player {seat}", seat=seat)
    return say("Partner") if people and table.game.rules.players == 2 else say("Bot {seat}", seat=seat)
