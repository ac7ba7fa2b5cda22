"""What a player can tell about the partners' hands, in words."""

from collections.abc import Sequence

from thegame.coach.requests import Tell
from thegame.engine.rules import Strength
from thegame.language.tracking import runs
from thegame.language.translator import Translator
from thegame.search.holdings import Sign, SignKind


def seat_name(say: Translator, seat: int, names: Sequence[str]) -> str:
    return names[seat - 1] if names else say("Player {seat}", seat=seat)


def sign_words(say: Translator, sign: Sign, names: Sequence[str] = ()) -> str:
    name, cards, pile, top, card = seat_name(say, sign.seat, names), runs(sign.cards), sign.pile, sign.top, sign.play
    match sign.kind:
        case SignKind.ASKED:
            return say(
                "{name} has made a request about pile {pile}, so is more likely to hold {cards}.",
                name=name,
                pile=pile,
                cards=cards,
            )
        case SignKind.SILENT:
            return say(
                "{name} has made no request, and would have made one with any of {cards} in hand.",
                name=name,
                cards=cards,
            )
        case SignKind.JUMPED_OVER if sign.none > 0.5:
            return say(
                "{name} jumped from {top} to {card}, so probably does not hold {cards}.",
                name=name, top=top, card=card, cards=cards,
            )  # fmt: skip
        case SignKind.JUMPED_OVER:
            return say(
                "{name} jumped from {top} to {card}, so is less likely to hold {cards}.",
                name=name, top=top, card=card, cards=cards,
            )  # fmt: skip
        case SignKind.TRICK_LEFT:
            return say(
                "{name} left {top} on pile {pile}, so is less likely to hold its trick card, {cards}.",
                name=name, top=top, pile=pile, cards=cards,
            )  # fmt: skip
        case SignKind.SMALLER_STEP:
            return say(
                "{name} went from {top} to {card}, so is less likely to hold a smaller step: {cards}.",
                name=name, top=top, card=card, cards=cards,
            )  # fmt: skip
    return say(
        "Cards far from every pile stay in a hand, so {name} is likelier to hold {cards}.", name=name, cards=cards
    )


def _either(say: Translator, cards: Sequence[int]) -> str:
    """`12, 14 or 15`."""
    *others, last = map(str, cards)
    return say("{cards} or {card}", cards=", ".join(others), card=last) if others else last


def tell_words(say: Translator, tell: Tell, names: Sequence[str] = ()) -> str:
    chance = say.percent(tell.chance)
    facts = {
        "name": seat_name(say, tell.seat, names),
        "pile": tell.pile,
        "cards": _either(say, tell.cards),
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
