"""Habits in words: their names, their counts, and what went wrong in one turn."""

from typing import Final

from thegame.coach.facts import TurnFacts
from thegame.coach.habits import Chance, Count, Habit, free_cards_left, split_pairs
from thegame.engine.errors import phrase
from thegame.engine.rules import Strength
from thegame.language.names import turn_words
from thegame.language.reasons import twice_words
from thegame.language.translator import Translator

_NAMES: Final = {
    Habit.STEPS: phrase("Taking small steps"),
    Habit.PAIRS: phrase("Pairs 10 apart"),
    Habit.REQUESTS: phrase("Asking and listening"),
    Habit.COUNTING: phrase("Counting the played cards"),
    Habit.STOPPING: phrase("Stopping in time"),
    Habit.ENDING: phrase("Slowing down at the end"),
}


def habit_name(say: Translator, habit: Habit) -> str:
    return say(_NAMES[habit])


def count_words(say: Translator, count: Count) -> str:
    """The chances and how many were taken. It is empty if there were none."""
    parts = sorted(count.parts, key=lambda part: not part.is_weak)
    return " ".join(f"{_chances(say, part)} {_taken(say, part)}" for part in parts)


def _chances(say: Translator, part: Count) -> str:
    count = len(part.chances)
    turns = say("In one turn") if count == 1 else say.plural("In {n} turn", "In {n} turns", count)
    match part.habit:
        case Habit.STEPS:
            return say("{turns}, the smallest steps were good enough.", turns=turns)
        case Habit.PAIRS:
            return say("{turns}, you could make a good backward trick with two cards 10 apart.", turns=turns)
        case Habit.REQUESTS if part.chances[0].ask:
            return say("You had a good reason to say “keep off” {times}.", times=_times(say, count))
        case Habit.REQUESTS:
            return say("{turns}, it was worth following a partner's request.", turns=turns)
        case Habit.COUNTING:
            return say("{turns}, you could step over cards that were already played, and skip nothing.", turns=turns)
        case Habit.STOPPING:
            return say("{turns}, it was better to keep an extra card than to play it.", turns=turns)
        case Habit.ENDING:
            return say("{turns} with the deck empty, it was better to keep a card than to play it.", turns=turns)


def _taken(say: Translator, part: Count) -> str:
    times = _times(say, len(part.missed))
    if part.habit == Habit.STEPS:
        return say("You jumped instead {times}.", times=times) if part.missed else say("You made no needless jump.")
    if part.habit in (Habit.STOPPING, Habit.ENDING):
        return say("You played on too long {times}.", times=times) if part.missed else say("You stopped in time.")
    if not part.taken:
        return say("You missed that chance.") if len(part.missed) == 1 else say("You missed all of these chances.")
    if not part.missed:
        return say("You took that chance.") if len(part.taken) == 1 else say("You took all of these chances.")
    return say("You took {count} of these chances.", count=len(part.taken))


def _times(say: Translator, count: int) -> str:
    return say("once") if count == 1 else say.plural("{n} time", "{n} times", count)


def skips_words(say: Translator, worse: tuple[str, TurnFacts], better: tuple[str, TurnFacts]) -> str:
    """The cards that two turns skip. Each turn comes with its name."""
    (name, facts), (other_name, other) = worse, better
    counts = say.plural(
        "{turn} skips {n} card. {other} skips {count}.",
        "{turn} skips {n} cards. {other} skips {count}.",
        facts.skips,
        turn=say(name),
        other=say(other_name),
        count=other.skips,
    )
    return counts + twice_words(say, facts)


def miss_words(say: Translator, chance: Chance) -> str:
    """Why a chance counts as missed, in facts of the table. It gives the coach's turn away."""
    if ask := chance.ask:
        facts = {"pile": ask.request.pile, "cards": say.listing(ask.cards)}
        if ask.trick:
            return say("After this turn you could make a trick on {pile} with {cards}. Say “keep off” then.", **facts)
        return say("After this turn you held {cards}, the next two cards for {pile}. Say “keep off” then.", **facts)
    assert chance.advice is not None
    own, coach = TurnFacts(chance.view, chance.played), chance.advice.advised.facts
    match chance.habit:
        case Habit.STEPS:
            return skips_words(say, (phrase("This turn"), own), (phrase("The coach's turn"), coach))
        case Habit.PAIRS:
            far, near = (coach.pairs or split_pairs(own))[0]
            facts = {"far": far.card, "near": near.card, "pile": far.pile}
            trick = say("{far} and {near} are 10 apart, so {near} can follow {far} on {pile} as a trick.", **facts)
            back = sum(len(step.won_back) for step in coach.steps if step.play == near)
            gain = say.plural("That wins back {n} skipped card.", "That wins back {n} skipped cards.", back)
            return f"{trick} {gain}" if back else trick
        case Habit.REQUESTS:
            _, strength, pile = own.overruled[0]
            if strength == Strength.KEEP_OFF:
                return say("A partner had asked you to keep off {pile}, and you could have done so.", pile=pile)
            return say("A partner had said “careful” about {pile}, and you did not have to jump there.", pile=pile)
        case Habit.COUNTING:
            free = free_cards_left(own, coach)[0]
            return say(
                "{card} on {pile} would have skipped nothing: every card between {top} and {card} was already played.",
                card=free.play.card,
                pile=free.play.pile,
                top=free.top,
            )
        case Habit.STOPPING | Habit.ENDING:
            return say.plural(
                "You had played enough cards. Going on with {turn} skips {n} card.",
                "You had played enough cards. Going on with {turn} skips {n} cards.",
                own.skips,
                turn=turn_words(say, own.turn),
            )
