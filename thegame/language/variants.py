"""Words for On Fire and house rules."""

from thegame.engine.rules import Outcome, Rules
from thegame.engine.view import View
from thegame.language.translator import Translator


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
