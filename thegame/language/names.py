"""What things are called: cards and turns, people and bots, rule sets and their options."""

from collections.abc import Iterable
from itertools import groupby
from typing import Final

from thegame.engine.errors import phrase
from thegame.engine.notation import Record
from thegame.engine.rules import Outcome, Play, Rules, Turn
from thegame.engine.view import View
from thegame.language.translator import Translator

_MOST_LISTED: Final = 7


def play_words(say: Translator, play: Play) -> str:
    return say("{card} on {pile}", card=play.card, pile=play.pile)


def turn_words(say: Translator, turn: Turn) -> str:
    """`20, 30 on D; 7 on A`: the cards in playing order."""
    if not turn:
        return say("end the turn")
    runs = [(pile, [str(play.card) for play in run]) for pile, run in groupby(turn, key=lambda play: play.pile)]
    joint = "; " if len(runs) < len(turn) else ", "
    return joint.join(say("{card} on {pile}", card=", ".join(cards), pile=pile) for pile, cards in runs)


def card_list(say: Translator, cards: Iterable[int]) -> str:
    """`12, 14 and 21–25`. A long list is only counted."""
    cards = sorted(cards)
    items: list[str] = []
    for _, group in groupby(enumerate(cards), key=lambda numbered: numbered[1] - numbered[0]):
        run = [card for _, card in group]
        items += [f"{run[0]}–{run[-1]}"] if len(run) > 2 else map(str, run)
    if len(items) > _MOST_LISTED:
        return say.plural(
            "{n} card from {low} to {high}", "{n} cards from {low} to {high}", len(cards), low=cards[0], high=cards[-1]
        )
    return say.listing(items)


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


def options_words(say: Translator, rules: Rules) -> str:
    """What a table adds to its rule set, as a label; nothing for the plain game."""
    options = [
        rules.fire and say("On Fire"),
        rules.house_hand_size and say("hand of {size}", size=rules.house_hand_size),
        rules.house_minimum and say("minimum {least}", least=rules.house_minimum),
    ]
    return " · ".join(option for option in options if isinstance(option, str))


def deadlines(say: Translator, view: View) -> list[str]:
    """A sentence for each burning pile while the game goes on, the most urgent first."""
    if view.outcome:
        return []
    later = [pile for pile in view.burning if pile not in view.due]
    return [say("Pile {pile} is on fire: cover it in this turn.", pile=pile) for pile in view.due] + [
        say("Pile {pile} is on fire: cover it by the end of the next turn.", pile=pile) for pile in later
    ]


def burnt_words(say: Translator, outcome: Outcome) -> list[str]:
    """Why the game was lost, if it was lost to fire."""
    return [say("The fire on pile {pile} was not covered in time.", pile=pile) for pile in outcome.burnt]
