"""Team play in words."""

from collections.abc import Sequence
from typing import Final

from thegame.coach import Review
from thegame.coach.teamwork import Overruled, Tell, Unasked
from thegame.engine.rules import Strength
from thegame.language.cards import either, play_words
from thegame.language.coaching import cost
from thegame.language.translator import Translator

MOST_REMARKS: Final = 3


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


def team_remarks(say: Translator, review: Review) -> list[tuple[int, str]]:
    """The costliest requests overruled and the gravest left unmade, each with its turn's number, in playing order."""
    overruled = [(each.number, _overruled(say, each)) for each in review.overruled[:MOST_REMARKS]]
    return sorted(overruled + [(each.number, _unasked(say, each)) for each in review.unasked[:MOST_REMARKS]])


def team_summary(say: Translator, review: Review) -> str:
    """Empty for a table without talk."""
    rules = review.record.rules
    if rules.players == 1 or not rules.requests or not review.own_turns:
        return ""
    if not review.unasked and not review.overruled:
        return say("Team play: no missed request spoilt a card, and none was overruled at a cost.")
    return say(
        "Team play. Requests that were needed but not made: {unasked}. Overruled at a cost: {overruled}.",
        unasked=len(review.unasked),
        overruled=len(review.overruled),
    )


def _overruled(say: Translator, found: Overruled) -> str:
    facts = {"number": found.number, "pile": found.pile, "cost": cost(say, found.turn.verdict, brief=True)}
    if found.strength == Strength.KEEP_OFF:
        return say("Turn {number} overruled “keep off” on {pile}. On average it {cost}.", **facts)
    return say("Turn {number} jumped on {pile} despite “careful”. On average it {cost}.", **facts)


def _unasked(say: Translator, found: Unasked) -> str:
    advised, pile = found.advised, found.play.pile
    facts = {"number": found.number, "pile": pile, "play": play_words(say, found.play)}
    facts["cards"] = say.listing(advised.cards)
    if advised.trick:
        return say(
            "Turn {number}: ask to keep off {pile}. You had a backward trick there with {cards}, until {play}.", **facts
        )
    if advised.request.strength == Strength.KEEP_OFF:
        return say("Turn {number}: ask to keep off {pile}. Your {cards} were next in line, until {play}.", **facts)
    return say("Turn {number}: ask for care on {pile}. Your {cards} was one of its next two, until {play}.", **facts)
