"""What the people, the bots and the rule sets are called."""

from typing import Final

from thegame.engine.errors import phrase
from thegame.engine.notation import Record
from thegame.language.translator import Translator
from thegame.language.variants import options_words

PERSON: Final = "person"

_PLAYERS: Final = {
    PERSON: phrase("Person"),
    "expert": phrase("Expert bot (strongest)"),
    "card2": phrase("Advanced-card bot (very good)"),
    "card": phrase("Strategy-card bot (good)"),
    "planner": phrase("Planner bot (fair)"),
    "greedy": phrase("Greedy bot (beginner)"),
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


def record_words(say: Translator, record: Record) -> str:
    """What a text was read as, so that its author can tell a misreading."""
    rules, turns = record.rules, len(record.turns)
    facts = [
        say.plural("{n} player", "{n} players", rules.players),
        rules_name(say, rules.name),
        options_words(say, rules),
    ]
    if record.position:
        facts.append(say.plural("{n} card in the deck", "{n} cards in the deck", record.position.deck_size))
    if turns or record.game:
        facts.append(say.plural("{n} turn", "{n} turns", turns))
    listed = " · ".join(filter(None, facts))
    return (
        say("Read as a game: {facts}", facts=listed)
        if record.game
        else say("Read as a position: {facts}", facts=listed)
    )


def seat_names(say: Translator, record: Record) -> list[str]:
    """As the people at the table call each seat."""
    people = [seat for seat in record.rules.seats if seat not in record.bots]

    def name(seat: int) -> str:
        if seat in people:
            return say("You") if len(people) == 1 else say("Player {seat}", seat=seat)
        return say("Partner") if people and record.rules.players == 2 else say("Bot {seat}", seat=seat)

    return list(map(name, record.rules.seats))
