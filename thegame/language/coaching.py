"""The coach's words: a hint in three steps, a verdict on a turn, and what to ask for. All are plain text."""

from typing import Final

from thegame.coach import Advice, Grade, Option, RequestAdvice
from thegame.coach.reasons import facts
from thegame.engine.errors import phrase
from thegame.engine.rules import Strength
from thegame.language.cards import turn_words
from thegame.language.drawbacks import drawback_words
from thegame.language.facts import fact_words
from thegame.language.translator import Translator
from thegame.search.estimates import Method

__all__ = ["comparison", "explanation"]

_GRADES: Final = {
    Grade.FORCED: phrase("Forced"),
    Grade.BEST: phrase("Best"),
    Grade.FINE: phrase("Fine"),
    Grade.INACCURACY: phrase("Inaccuracy"),
    Grade.MISTAKE: phrase("Mistake"),
    Grade.BLUNDER: phrase("Blunder"),
}


def grade_name(say: Translator, grade: Grade) -> str:
    return say(_GRADES[grade])


def nudge(say: Translator, advice: Advice) -> str:
    """Where to look. It names no card."""
    match advice.best.reasons[0]:
        case facts.Wins():
            return say("You can win in this turn. Find the order.")
        case facts.GetsStuck():
            return say("This turn cannot be saved. Play every card that you can.")
        case facts.BackwardTrick(play, prepared=True):
            return say("Two of your cards are 10 apart. What could they do on {pile}?", pile=play.pile)
        case facts.BackwardTrick(play):
            return say("Look at {pile}: does it have to go forwards?", pile=play.pile)
        case facts.SharesJump(plays):
            return say("Look at {pile}: which of your cards could share one jump?", pile=plays[0].pile)
        case facts.FreePlay(play):
            return say("Look at {pile}: one of your cards costs nothing there.", pile=play.pile)
        case facts.PassesLiveCards(play, fewest=True) | facts.Jump(play):
            return say("Look at {pile}: which of your cards comes closest?", pile=play.pile)
        case facts.PassesLiveCards(play):
            return say("Look at {pile}, and think beyond the cheapest card.", pile=play.pile)
        case _:
            return say("You owe no more cards. Is another one worth what it would pass?")


def idea(say: Translator, advice: Advice) -> str:
    """The point of the best turn."""
    return _point(say, advice.best)


def _point(say: Translator, option: Option) -> str:
    first, *rest = option.reasons
    if not isinstance(first, facts.PassesLiveCards):
        return explanation(say, option)[0]
    # What a card costs is no idea yet: add what the price buys.
    gains = facts.HeedsRequest | facts.KeepsPileFresh | facts.KeepsPair | facts.KeepsTrick | facts.InvitesTrick
    return " ".join(fact_words(say, fact) for fact in [first, *(each for each in rest if isinstance(each, gains))][:2])


def whole_turn(say: Translator, advice: Advice) -> str:
    best = advice.best
    if not best.turn:
        return say("End your turn now.")
    if advice.view.after(best.turn).outcome is not None:
        return say("Play {turn}.", turn=turn_words(say, best.turn))
    return say("Play {turn}, then end your turn.", turn=turn_words(say, best.turn))


def explanation(say: Translator, option: Option) -> list[str]:
    """Why an option is worse than the best, if it is, and what it does. Never empty."""
    reasons = option.reasons
    if not option.turn:
        # With no card to talk about, the reason to stop leads.
        reasons = tuple(sorted(reasons, key=lambda fact: not isinstance(fact, facts.Stops | facts.NothingOwed)))
    if not option.grade.is_right:
        # Its own case for stopping would argue against the verdict.
        reasons = tuple(fact for fact in reasons if not isinstance(fact, facts.Stops))
    return [*objections(say, option), *(fact_words(say, fact) for fact in reasons)]


def objections(say: Translator, option: Option) -> list[str]:
    """Why the best turn is clearly better. Empty if it is not."""
    if option.grade.is_right:
        return []
    return [drawback_words(say, drawback) for drawback in option.drawbacks] or [
        say("No simple fact separates the two turns: the difference shows only in the numbers.")
    ]


def comparison(say: Translator, advice: Advice) -> list[str]:
    """The verdict on the tried turn, then the better turn and the reasons."""
    tried = advice.tried or advice.best
    best = turn_words(say, advice.best.turn)
    if tried.grade == Grade.FORCED:
        return [say("There was nothing to choose.")]
    if tried.grade == Grade.BEST:
        return [say("The coach knows no better turn."), _point(say, tried)]
    if tried.grade == Grade.FINE:
        return [say("About equal to the coach's choice: {turn}.", turn=best), _point(say, tried)]
    return [headline(say, tried), say("Better: {turn}.", turn=best), *objections(say, tried)]


def headline(say: Translator, option: Option) -> str:
    """The grade of a wrong turn, and its cost. It does not give the better turn away."""
    return say("{grade}: it costs {cost}.", grade=grade_name(say, option.grade), cost=cost(say, option))


def cost(say: Translator, option: Option) -> str:
    """`about 1.2 cards and 9 points of win chance`, leaving out a unit that rounds to nothing."""
    points = option.win_loss * 100
    parts = []
    if round(option.loss, 1) or not round(points):
        cards = say.plural("{n} card", "{n} cards", option.loss, digits=1)
        parts.append(f"{cards} (±{say.number(option.margin, 1)})" if round(option.margin, 1) else cards)
    if round(points):
        chance = say.plural("{n} point of win chance", "{n} points of win chance", points)
        parts.append(f"{chance} (±{say.number(option.win_margin * 100)})" if round(option.win_margin * 100) else chance)
    return say.listing(parts) if option.exact else say("about {cost}", cost=say.listing(parts))


def outlook(say: Translator, option: Option) -> str:
    """Expected cards left and the chance to win."""
    # Only an exact answer may call a game certain or impossible.
    chance = say.percent(option.win_chance if option.exact else min(max(option.win_chance, 1e-4), 1 - 1e-4))
    cards = say.number(option.cards_left, 1)
    if option.exact:
        return say("Cards left: {cards} on average. Chance to win: {chance} (exact).", cards=cards, chance=chance)
    return say("Cards left: about {cards}. Chance to win: about {chance}.", cards=cards, chance=chance)


def method_label(say: Translator, advice: Advice) -> str:
    """Where the numbers come from."""
    if advice.guessing:
        return say("A guess: an average over the cards that could have been played.")
    if advice.method == Method.EXACT:
        return say("Exact: every draw is counted, with best play to the end.")
    if advice.method == Method.ROLLOUTS:
        return say.plural(
            "An estimate from {n} shuffle: the expert plays a few turns on, and its network judges the rest.",
            "An estimate from {n} shuffles: the expert plays a few turns on, and its network judges the rest.",
            advice.rollouts,
        )
    return say("An estimate, if the expert plays on.")


def request_words(say: Translator, advice: RequestAdvice) -> str:
    """What to ask for and why. It names cards, so only the asking seat may see it."""
    pile, cards = advice.request.pile, advice.cards
    if advice.request.strength == Strength.CLEAR:
        return say("Withdraw your request about {pile}: you hold nothing close to it.", pile=pile)
    if advice.request.strength == Strength.CAREFUL:
        return say("Ask for care on {pile}: your {card} is one of its next two live cards.", pile=pile, card=cards[0])
    if not advice.trick:
        return say(
            "Ask to keep off {pile}: you hold its next two live cards, {cards}.", pile=pile, cards=say.listing(cards)
        )
    if len(cards) == 1:
        return say("Ask to keep off {pile}: your {card} rewinds it.", pile=pile, card=cards[0])
    return say(
        "Ask to keep off {pile}: your {first}, then {second}, rewinds it.", pile=pile, first=cards[0], second=cards[1]
    )
