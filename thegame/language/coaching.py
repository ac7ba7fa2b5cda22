"""The coach's words: a hint in three steps, a verdict on a turn, and what to ask for. All are plain text."""

from typing import Final

from thegame.coach import Advice, Grade, Option, RequestAdvice
from thegame.coach.contrast import Standing, contrast, suggested
from thegame.coach.reasons import Kind, Point
from thegame.engine.errors import phrase
from thegame.engine.rules import Strength
from thegame.language.cards import short_turn_words, turn_words
from thegame.language.contrasts import YOURS, advice_words, sentence
from thegame.language.principles import principle_words
from thegame.language.translator import Translator
from thegame.search.estimates import Method, is_rough

__all__ = ["comparison", "explanation"]

_THE_BEST: Final = phrase("the best turn")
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
    option, view = suggested(advice), advice.view
    first, turn = option.reasons[0], option.turn
    match first.kind:
        case Kind.WINS:
            return say("You can win in this turn. Find the order.")
        case Kind.GETS_STUCK | Kind.BURNS:
            return say("This turn cannot be saved. Play every card that you can.")
        case Kind.COVERS_FIRE:
            return say("Look at {pile}: its fire must be covered in this turn.", pile=first.pile)
        case Kind.MAKES_TRICK if len(first.runs[0]) > 1:
            return say("Two of your cards are 10 apart. What could they do on {pile}?", pile=first.pile)
        case Kind.MAKES_TRICK:
            return say("Look at {pile}: does it have to go forwards?", pile=first.pile)
    if not turn:
        return say("You owe no more cards. Is another one worth what it would pass?")
    pile, passed = turn[0].pile, len(view.passed(turn[0]))
    if not advice.guessing and not passed:
        return say("Look at {pile}: one of your cards costs nothing there.", pile=pile)
    if not advice.guessing and passed > min(len(view.passed(play)) for play in view.legal):
        return say("Look at {pile}, and think beyond the cheapest card.", pile=pile)
    if sum(play.pile == pile for play in turn) > 1:
        return say("Look at {pile}: which of your cards could share one jump?", pile=pile)
    return say("Look at {pile}: which of your cards comes closest?", pile=pile)


def idea(say: Translator, advice: Advice) -> str:
    """The point of the best turn, short of the turn itself."""
    found = contrast(advice)
    if found and found.principle:
        merits = [point for point in found.reasons[:2] if point.turn == found.better.turn and found.accounted]
        hint = [sentence(say, _THE_BEST, merits[:1])] if merits else _first_card(say, advice)
        return " ".join([principle_words(say, found.principle), *hint])
    first = suggested(advice).reasons[0]
    plain = first.kind in (Kind.PASSES, Kind.MOVES)
    return " ".join([sentence(say, _THE_BEST, [first]), *(_first_card(say, advice) if plain else ())])


def _first_card(say: Translator, advice: Advice) -> list[str]:
    return [say("Begin with {card}.", card=play.card) for play in suggested(advice).turn[:1]]


def whole_turn(say: Translator, advice: Advice) -> str:
    """The turn to play. A far-fetched one that gains next to nothing is offered only after the plain one."""
    best = advice.best
    if (first := suggested(advice)) is not best:
        plain, other = (short_turn_words(say, each.turn) for each in (first, best))
        return say("Play {plain}. Or play {turn}.", plain=plain, turn=other)
    if not best.turn:
        return say("End your turn now.")
    if advice.view.after(best.turn).outcome is not None:
        return say("Play {turn}.", turn=turn_words(say, best.turn))
    return say("Play {turn}, then end your turn.", turn=turn_words(say, best.turn))


def explanation(say: Translator, option: Option) -> list[str]:
    """Why an option is worse than the best, if it is, and what it does. Never empty."""
    said = {point.kind for point in option.drawbacks if point.turn == option.turn}
    if not option.grade.is_right:
        # Its own case for stopping would argue against the verdict.
        said |= {Kind.STOPS, Kind.MAY_STOP}
    reasons = (point for point in option.reasons if point.kind not in said)
    return [*objections(say, option), *(point_words(say, option, point) for point in reasons)]


def point_words(say: Translator, option: Option, point: Point) -> str:
    """One point about an option, or about the turn that is better than it."""
    return sentence(say, phrase("this turn") if point.turn == option.turn else phrase("the better turn"), [point])


def objections(say: Translator, option: Option) -> list[str]:
    """Why the best turn is clearly better. Empty if it is not."""
    if option.grade.is_right:
        return []
    return [point_words(say, option, point) for point in option.drawbacks] or [say("No simple count explains the gap.")]


def comparison(say: Translator, advice: Advice, name: str = YOURS) -> list[str]:
    """The verdict on the tried turn, then the better turn, then the two compared."""
    tried = advice.tried or advice.best
    best = turn_words(say, advice.best.turn)
    if tried.grade == Grade.FORCED:
        return [say("There was nothing to choose.")]
    found, compared = contrast(advice), advice_words(say, advice, name)
    if found is None or found.other is not tried:
        return [say("The coach knows no better turn."), *compared]
    if not tried.grade.is_right:
        return [headline(say, tried), say("Better: {turn}.", turn=best), *compared]
    if found.standing == Standing.TOSS_UP:
        return [say("About equal to the coach's choice: {turn}.", turn=best), *compared]
    return [say("Nearly as good as the coach's choice: {turn}.", turn=best), *compared]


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
    chance, cards = win_chance(say, option), say.number(option.cards_left, 1)
    if option.exact:
        return say("Cards left: {cards} on average. Chance to win: {chance} (exact).", cards=cards, chance=chance)
    chance = say("about {cost}", cost=chance) if chance[0].isdigit() else chance
    return say("Cards left: about {cards}. Chance to win: {chance}.", cards=cards, chance=chance)


def win_chance(say: Translator, option: Option) -> str:
    """Only an exact answer may call a game certain or impossible."""
    return say.percent(option.win_chance if option.exact else min(max(option.win_chance, 1e-4), 1 - 1e-4))


def method_label(say: Translator, advice: Advice) -> str:
    """Where the numbers come from and, if their order would surprise, why."""
    best, label = advice.best, _method(say, advice)
    if any(round(100 * option.win_chance) > round(100 * best.win_chance) for option in advice.options):
        order = say("Fewer cards left can outweigh a slightly higher chance: they are the steadier estimate.")
        return f"{label} {order}"
    return label


def _method(say: Translator, advice: Advice) -> str:
    if advice.guessing:
        return say("A guess: an average over the cards that could have been played.")
    if advice.method == Method.EXACT:
        return say("Exact: every draw is counted, with best play to the end.")
    if advice.method == Method.ROLLOUTS and is_rough(advice.view.rules):
        return say.plural(
            "An estimate from {n} shuffle, played to the end by the expert.",
            "An estimate from {n} shuffles, played to the end by the expert.",
            advice.rollouts,
        )
    if advice.method == Method.ROLLOUTS:
        return say.plural(
            "An estimate from {n} shuffle: the expert plays a few turns on, and its network judges the rest.",
            "An estimate from {n} shuffles: the expert plays a few turns on, and its network judges the rest.",
            advice.rollouts,
        )
    if is_rough(advice.view.rules):
        return say("A rough guide: the network was not trained for these rules. A deeper look plays them out.")
    if advice.rollouts:
        return say.plural(
            "An estimate, if the expert plays on. The closest turns were also tried for a round, on {n} shuffle.",
            "An estimate, if the expert plays on. The closest turns were also tried for a round, on {n} shuffles.",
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
