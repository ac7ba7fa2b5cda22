"""A sentence for each way in which a turn is worse than another."""

from typing import assert_never

from thegame.coach.reasons import Drawback, drawbacks
from thegame.engine.rules import Strength
from thegame.language.cards import card_list, play_words, turn_words
from thegame.language.translator import Translator


def drawback_words(say: Translator, drawback: Drawback) -> str:
    match drawback:
        case drawbacks.MissesWin():
            return say("The better turn wins the game at once.")
        case drawbacks.EndsGameEarly(left):
            return say.plural(
                "This turn gets stuck with {n} card left; the better one goes further.",
                "This turn gets stuck with {n} cards left; the better one goes further.",
                left,
            )
        case drawbacks.StrandsCards(cards, for_good=True):
            return say(
                "It leaves no pile for {cards}, and no backward trick can change that: the game can no longer be won.",
                cards=card_list(say, cards),
            )
        case drawbacks.StrandsCards(cards):
            return say(
                "It leaves no pile for {cards}, unless a backward trick comes to the rescue.",
                cards=card_list(say, cards),
            )
        case drawbacks.RiskOfStuck():
            return _risk(say, drawback)
        case drawbacks.MissesTrick():
            return _missed_trick(say, drawback)
        case drawbacks.WrongOrder(plays, top, better_top):
            return say(
                "The right cards in the wrong order: {cards} would leave {pile} at {better_top}, not at {top}.",
                cards=" → ".join(str(play.card) for play in plays),
                pile=plays[0].pile,
                top=top,
                better_top=better_top,
            )
        case drawbacks.BreaksPair(low, high):
            return say("It splits {low} and {high}, which together can make a backward trick.", low=low, high=high)
        case drawbacks.ClosesTrick(play, top):
            return say(
                "The better turn leaves {pile} at {top}, where {card}, still live, can rewind it.",
                pile=play.pile,
                top=top,
                card=play.card,
            )
        case drawbacks.SpendsFreshPile():
            return _fresh_pile(say, drawback)
        case drawbacks.OverrulesRequest(play, request) if request.strength == Strength.KEEP_OFF:
            return say("{play} overrules a partner, who asked to keep off.", play=play_words(say, play))
        case drawbacks.OverrulesRequest(play, request):
            return say("{play} is no small step, and a partner asked for care there.", play=play_words(say, play))
        case drawbacks.SkipsOwnCard(play, card):
            return say(
                "{play} jumps over {card} in the same hand, which could go first for free.",
                play=play_words(say, play),
                card=card,
            )
        case drawbacks.StopsEarly(play, _, sheltered=True):
            return say(
                "It stops too early: every card that {play} would pass has another pile.", play=play_words(say, play)
            )
        case drawbacks.StopsLate(plays, ()):
            return say(
                "It goes on too long: {plays} was not owed, and could wait for a turn that needs a card.",
                plays=turn_words(say, plays),
            )
        case drawbacks.StopsEarly(play, ()):
            return say("It stops too early: {play} would pass no live card.", play=play_words(say, play))
        case drawbacks.StopsEarly(play, passed):
            return say(
                "It stops too early: {play} would pass only {cards}.",
                play=play_words(say, play),
                cards=card_list(say, passed),
            )
        case drawbacks.StopsLate(plays, passed):
            return say.plural(
                "It goes on too long: {plays} was not owed, and passes {n} live card.",
                "It goes on too long: {plays} was not owed, and passes {n} live cards.",
                len(passed),
                plays=turn_words(say, plays),
            )
        case drawbacks.PassesMore():
            return _passes_more(say, drawback)
        case drawbacks.JumpsFurther(_, distance, better):
            return say(
                "It moves the piles by {distance} in all, and the better turn by {better}.",
                distance=say.number(distance),
                better=say.number(better),
            )
        case drawbacks.LeavesOnePile(cards):
            return say("It leaves just one pile for {cards}; the better turn leaves more.", cards=card_list(say, cards))
        case drawbacks.UsesUpPile(pile, count, better):
            return say(
                "It uses up {pile}. Live cards that still fit there: {count}, against {better} after the better turn.",
                pile=pile,
                count=count,
                better=better,
            )
        case drawbacks.KeepsCrampedCard(easy, cramped):
            return say(
                "It spends {easy}, which could wait, and keeps {cramped}, which has only one pile left.",
                easy=easy,
                cramped=cramped,
            )
        case drawbacks.AwkwardHand(plays, count, better):
            awkward = say.plural(
                "It keeps an awkward hand: even its cheapest two cards ({plays}) would pass {n} live card.",
                "It keeps an awkward hand: even its cheapest two cards ({plays}) would pass {n} live cards.",
                count,
                plays=turn_words(say, plays),
            )
            return f"{awkward} {say('After the better turn, the next two pass {better}.', better=max(better, 0))}"
        case _:
            assert_never(drawback)


def _risk(say: Translator, danger: drawbacks.RiskOfStuck) -> str:
    risk, better = say.percent(float(danger.risk)), say.percent(float(danger.better_risk))
    if danger.own:
        return say(
            "The exact risk of being stuck next turn is {risk}, against {better} after the better turn.",
            risk=risk,
            better=better,
        )
    return say(
        "Of the hands that the next player could hold, {risk} are now stuck, against {better} after the better turn.",
        risk=risk,
        better=better,
    )


def _missed_trick(say: Translator, missed: drawbacks.MissesTrick) -> str:
    (card, pile), top = missed.play, missed.top
    if not missed.thrown_away and not missed.prepared:
        return say(
            "It puts off a backward trick: {card} could rewind {pile} from {top} now.", card=card, pile=pile, top=top
        )
    if missed.prepared:
        return say(
            "It misses a backward trick: {top} on {pile}, then {card} rewinds the pile.", card=card, pile=pile, top=top
        )
    return say("It throws away a backward trick: {card} would rewind {pile} from {top}.", card=card, pile=pile, top=top)


def _fresh_pile(say: Translator, spent: drawbacks.SpendsFreshPile) -> str:
    pile, top, cards = spent.pile, spent.top, card_list(say, spent.passed)
    if pile.rises:
        return say(
            "It spends the fresher pile, {pile} at {top}: now neither rising pile takes {cards}.",
            pile=pile,
            top=top,
            cards=cards,
        )
    return say(
        "It spends the fresher pile, {pile} at {top}: now neither falling pile takes {cards}.",
        pile=pile,
        top=top,
        cards=cards,
    )


def _passes_more(say: Translator, more: drawbacks.PassesMore) -> str:
    worst = say("{play} passes {cards}.", play=play_words(say, more.play), cards=card_list(say, more.passed))
    if more.count <= 0 or more.better_count < 0:
        total = say.plural(
            "Counting backward tricks, the better turn leaves room for {n} more live card.",
            "Counting backward tricks, the better turn leaves room for {n} more live cards.",
            more.count - more.better_count,
        )
    elif more.looks_shorter:
        total = say.plural(
            "The steps are no longer than in the better turn, yet they pass {n} live card against its {better}.",
            "The steps are no longer than in the better turn, yet they pass {n} live cards against its {better}.",
            more.count,
            better=more.better_count,
        )
    else:
        total = say.plural(
            "In all, this turn passes {n} live card, and the better one {better}.",
            "In all, this turn passes {n} live cards, and the better one {better}.",
            more.count,
            better=more.better_count,
        )
    return f"{worst} {total}"
