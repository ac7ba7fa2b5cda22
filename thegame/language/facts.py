"""A sentence for each fact about a turn."""

from typing import assert_never

from thegame.coach.reasons import Fact, facts
from thegame.engine.rules import Strength
from thegame.language.cards import card_list, play_words
from thegame.language.translator import Translator


def fact_words(say: Translator, fact: Fact) -> str:
    match fact:
        case facts.Wins():
            return say("This plays the last card and wins the game.")
        case facts.GetsStuck(left):
            return say.plural(
                "Then nothing fits, and the game ends with {n} card left.",
                "Then nothing fits, and the game ends with {n} cards left.",
                left,
            )
        case facts.BackwardTrick():
            return _trick(say, fact)
        case facts.FreePlay():
            return _free_play(say, fact)
        case facts.PassesLiveCards(play, passed, fewest):
            sentence = say.plural(
                "{play} passes {n} live card: {cards}.",
                "{play} passes {n} live cards: {cards}.",
                len(passed),
                play=play_words(say, play),
                cards=card_list(say, passed),
            )
            return f"{sentence} {say('At that point no play passes fewer.')}" if fewest else sentence
        case facts.SharesJump(plays, count):
            cards = " → ".join(str(play.card) for play in plays)
            if not count:
                return say(
                    "{cards} on {pile}: only the first card jumps, and the rest follow for free.",
                    cards=cards,
                    pile=plays[0].pile,
                )
            return say.plural(
                "{cards} on {pile}: one jump serves them all, and the rest pass only {n} live card.",
                "{cards} on {pile}: one jump serves them all, and the rest pass only {n} live cards.",
                count,
                cards=cards,
                pile=plays[0].pile,
            )
        case facts.Jump(play, distance):
            return say("{play} moves the pile by {distance}.", play=play_words(say, play), distance=distance)
        case facts.KeepsPair(low, high):
            return say("{low} and {high} stay in hand: 10 apart, they can make a backward trick.", low=low, high=high)
        case facts.KeepsTrick(play):
            return say("{card} stays in hand, ready to rewind {pile} later.", card=play.card, pile=play.pile)
        case facts.InvitesTrick(play, top):
            return say(
                "{pile} is left at {top}, and {card}, which would rewind it, is still to come.",
                pile=play.pile,
                top=top,
                card=play.card,
            )
        case facts.KeepsPileFresh(pile, top):
            return say("{pile} stays at {top}, so the cards passed still have a pile.", pile=pile, top=top)
        case facts.HeedsRequest(request) if request.strength == Strength.KEEP_OFF:
            return say("It keeps off {pile}, as a partner asked.", pile=request.pile)
        case facts.HeedsRequest(request):
            return say("It leaves {pile} alone, where a partner asked for care.", pile=request.pile)
        case facts.Stops(play, passed):
            return say.plural(
                "Stop there: the cheapest further card, {play}, would pass {n} live card.",
                "Stop there: the cheapest further card, {play}, would pass {n} live cards.",
                len(passed),
                play=play_words(say, play),
            )
        case facts.NothingOwed(can_go_on):
            return say("The minimum is played, so the turn may end.") if can_go_on else say("No other card fits.")
        case _:
            assert_never(fact)


def _trick(say: Translator, trick: facts.BackwardTrick) -> str:
    card, pile = trick.play
    if trick.prepared:
        sentence = say("Play {top} on {pile} first, then {card} rewinds the pile.", top=trick.top, card=card, pile=pile)
    else:
        sentence = say("{card} rewinds {pile} from {top}: a backward trick.", card=card, pile=pile, top=trick.top)
    if not trick.regained or trick.prepared:
        return sentence
    room = say.plural(
        "It makes room again for {n} live card: {cards}.",
        "It makes room again for {n} live cards: {cards}.",
        len(trick.regained),
        cards=card_list(say, trick.regained),
    )
    return f"{sentence} {room}"


def _free_play(say: Translator, free: facts.FreePlay) -> str:
    low, high = sorted((free.top, free.play.card))
    play, gone = play_words(say, free.play), range(low + 1, high)
    if not gone:
        return say("{play} is the very next number: it passes nothing.", play=play)
    if len(gone) == 1:
        return say("{play} passes no live card: {card} is gone.", play=play, card=gone[0])
    return say("{play} passes no live card: {cards} are gone.", play=play, cards=card_list(say, gone))
