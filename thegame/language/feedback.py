"""What an exercise says about an answer. While the learner may still try again, it does not give the answer away."""

from thegame.coach import Grade, Option, RequestAdvice
from thegame.course.exercises import Exercise
from thegame.course.judging import Verdict
from thegame.engine.errors import phrase
from thegame.engine.rules import Strength
from thegame.engine.view import View
from thegame.language import coaching
from thegame.language.names import turn_words
from thegame.language.translator import Translator


def verdict_words(say: Translator, verdict: Verdict) -> str:
    if verdict.answer.grade.is_right and not verdict.shows_idea:
        return say("No mistake, but that is not this exercise's idea. Find the turn that shows it.")
    if verdict.spare:
        return say(
            "Right! That is the idea. It was a little better still to keep {cards} for the next turn.",
            cards=say.listing(play.card for play in verdict.spare),
        )
    if verdict.answer.grade == Grade.FINE and verdict.is_authors:
        return say("Right! That is the idea.")
    if verdict.answer.grade == Grade.FINE:
        return say("Right! That is as good as the coach's turn.")
    if verdict.is_right:
        return say("Right! No turn is better.")
    return say("Not yet.")


def praise_words(say: Translator, exercise: Exercise, verdict: Verdict) -> list[str]:
    """What a sound turn does. The author's `why` is said of the author's turn alone."""
    why, facts = exercise.why.in_language(say.language), [coaching.praise(say, verdict.answer, coaching.YOURS)]
    if not (why and verdict.shows_idea):
        return facts
    if verdict.is_authors:
        return [why]
    if exercise.answer is None:
        return [*facts, say("The author's note, which may be about another turn: {why}", why=why)]
    return [*facts, say("Another way: {turn}. {why}", turn=turn_words(say, exercise.answer), why=why)]


def rival_words(say: Translator, rival: Option, *, own: bool) -> str:
    """What is wrong with the tempting turn. It is the learner's `own` if they played it in a game."""
    turn = turn_words(say, rival.turn)
    opening = say("In the game you played {turn}.", turn=turn) if own else coaching.why_not(say, rival.turn)
    cost = say("On average it {cost}.", cost=coaching.cost(say, rival, brief=True))
    return " ".join([opening, *coaching.objections(say, rival, phrase("It")), cost])


def upset_words(say: Translator, verdict: Verdict) -> str:
    """How often the results of two turns, played out on the same shuffles, point the wrong way."""
    good, bad = verdict.replays if verdict.is_right else verdict.replays[::-1]
    lost, upsets = sum(map(bool, good)), sum(worse < better for better, worse in zip(good, bad, strict=True))
    if not upsets:
        return say("Even the better turn lost {lost} of these {games} shuffles.", lost=lost, games=len(good))
    return say(
        "On these {games} shuffles the better turn still lost {lost}, and the worse one came out ahead in {upsets}.",
        games=len(good),
        lost=lost,
        upsets=upsets,
    )


def request_objection(say: Translator, view: View, advice: RequestAdvice) -> str:
    """What is wrong at one pile, with the requests that stand in `view`."""
    pile = advice.request.pile
    if advice.request.strength == Strength.CLEAR:
        return say(
            "You hold nothing close to {pile}. A request there only makes your partner jump elsewhere.", pile=pile
        )
    if not any((request.seat, request.pile) == (view.seat, pile) for request in view.requests):
        return say("You said nothing about {pile}, so your partner may spoil it for you.", pile=pile)
    if advice.request.strength == Strength.CAREFUL:
        return say("{pile} is the right pile, but “keep off” asks for more than your cards are worth.", pile=pile)
    return say("{pile} is the right pile, but even a small step there would spoil your plan.", pile=pile)
