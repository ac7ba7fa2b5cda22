"""The coach's facts in the reader's language: a reason, a step of a turn, and what a whole turn costs."""

from thegame.coach.facts import PlayFacts, PlayKind, Reason, TurnFacts
from thegame.language.names import card_list, play_words, turn_words
from thegame.language.translator import Translator


def reason_words(say: Translator, reason: Reason, *, secret: bool = False) -> str:
    """With `secret`, the words do not name the better turn's cards."""
    facts = {
        "card": reason.card,
        "top": reason.top,
        "cards": card_list(say, reason.cards),
        "plays": turn_words(say, reason.plays),
        "pile": reason.pile,
        "piles": say.listing(reason.piles),
        "against": reason.against,
    }
    one, *many = reason.secret if secret and reason.secret else reason.words
    return say.plural(one, many[0], reason.n, digits=0, **facts) if many else say(one, n=reason.n, **facts)


def step_words(say: Translator, step: PlayFacts, guessing: bool = False) -> str:
    """`26 on A: a small step, skipping 2 cards.`"""
    play, count = play_words(say, step.play), len(step.cards)
    if step.kind == PlayKind.TRICK:
        if guessing or not count:
            return say("{play}: a backward trick, 10 back from {top}.", play=play, top=step.top)
        return say.plural(
            "{play}: a backward trick. It wins back room for {n} card.",
            "{play}: a backward trick. It wins back room for {n} cards.",
            count,
            play=play,
        )
    if guessing:
        return say("{play}: the pile moves by {far}.", play=play, far=abs(step.play.card - step.top))
    if not count:
        return say("{play}: it skips nothing.", play=play)
    if step.kind == PlayKind.SMALL_STEP:
        return say.plural(
            "{play}: a small step, skipping {n} card.", "{play}: a small step, skipping {n} cards.", count, play=play
        )
    return say.plural("{play}: a jump that skips {n} card.", "{play}: a jump that skips {n} cards.", count, play=play)


def tally_words(say: Translator, facts: TurnFacts, guessing: bool = False) -> str:
    """`It skips 4 cards.` Empty if there is nothing to count."""
    if guessing or not facts.turn:
        return ""
    skips = say.plural("It skips {n} card.", "It skips {n} cards.", facts.skips) + twice_words(say, facts)
    back = say.plural(
        "Going backwards wins back room for {n} card.", "Going backwards wins back room for {n} cards.", facts.wins_back
    )
    return (skips if facts.skips else say("It skips nothing.")) + (f" {back}" if facts.wins_back else "")


def twice_words(say: Translator, facts: TurnFacts) -> str:
    """What to add to a count of skipped cards that looks impossible, because fewer cards are left to play."""
    return " " + say("A card counts each time that it is skipped.") if facts.skips > len(facts.start.live) else ""


def moves_words(say: Translator, facts: TurnFacts) -> str:
    """`It plays 3 cards, and takes A from 25 to 32.`"""
    moves = (
        say("{pile} from {old} to {new}", pile=pile, old=facts.start.tops[pile], new=facts.end.tops[pile])
        for pile in facts.piles
    )
    count = say.plural(
        "It plays {n} card, and takes {moves}.",
        "It plays {n} cards, and takes {moves}.",
        len(facts.turn),
        moves=say.listing(moves),
    )
    if len(facts.tricks) > 1:
        cards = say.listing(step.play.card for step in facts.tricks)
        return " ".join([count, say("The {cards} are backward tricks.", cards=cards)])
    return " ".join([count, *(say("The {card} is a backward trick.", card=step.play.card) for step in facts.tricks)])
