"""Team play in words."""

from collections.abc import Sequence

from thegame.coach.teamwork import Tell
from thegame.engine.rules import Strength
from thegame.language.cards import either
from thegame.language.translator import Translator


def tell_words(say: Translator, tell: Tell, names: Sequence[str] = ()) -> str:
    chance = say.percent(tell.chance)
    facts = {
        "name": names[tell.seat - 1] if names else say("Player {seat}", seat=tell.seat),
        "pile": tell.pile,
        "cards": either(say, tell.cards),
        "chance": say("about {cost}", cost=chance) if 0.005 < tell.chance < 0.995 else chance,
        "flat": say.percent(tell.flat),
    }
    if tell.strength == Strength.KEEP_OFF:
        return say("{name} says “keep off” {pile}: the chance that they hold {cards} is {chance}, not {flat}.", **facts)
    if tell.strength == Strength.CAREFUL:
        return say(
            "{name} says “careful” on {pile}: the chance that they hold {cards} is {chance}, not {flat}.", **facts
        )
    return say("{name} is silent on {pile}: the chance that they hold {cards} is {chance}, not {flat}.", **facts)
