"""An exercise in reading a partner: which of some unseen cards do they hold?"""

from collections.abc import Iterator

from thegame.course.exercises import Exercise
from thegame.course.reading import LastTurn
from thegame.engine.rules import PILES
from thegame.language import Translator
from thegame.ui.board.blocks import Block, Cards, Text
from thegame.ui.pages.learn.sitting import Sitting


def last_turn(exercise: Exercise) -> LastTurn:
    last = LastTurn.before(exercise.view)
    assert last is not None
    return last


def question_words(say: Translator, exercise: Exercise) -> str:
    last, cards = last_turn(exercise), say.listing(exercise.cards)
    if exercise.view.rules.players == 2:
        return say("{cards} are unseen. Which is your partner more likely to hold?", cards=cards)
    return say("{cards} are unseen. Which is player {seat} more likely to hold?", cards=cards, seat=last.seat)


def evidence_words(say: Translator, exercise: Exercise) -> str:
    """The last turn, pile by pile, from the top card that it found."""
    last = last_turn(exercise)
    runs = {pile: [str(card) for card, onto in last.plays if onto == pile] for pile in PILES}
    moves = (f"{pile} {' → '.join([str(last.tops[pile]), *cards])}" for pile, cards in runs.items() if cards)
    return say("Their last turn: {moves}.", moves=", ".join(moves))


def evidence_blocks(say: Translator, exercise: Exercise) -> Iterator[Block]:
    yield Cards(last_turn(exercise).plays, say("They played"))
    yield Text(evidence_words(say, exercise), "quiet")


def reading_hints(say: Translator, sitting: Sitting) -> list[str]:
    if not (chances := sitting.chances):
        return []
    exercise = sitting.exercise
    nudge = say("Go back to their turn. Could they have played one of these cards cheaply?")
    facts = " ".join(_chance_words(say, exercise, card) for card in exercise.cards)
    answer = say("Choose {card}.", card=max(chances, key=chances.__getitem__))
    return [exercise.hint.in_language(say.language) or nudge, f"{_passed_words(say, exercise)} {facts}", answer]


def reading_feedback(say: Translator, sitting: Sitting) -> list[str]:
    """The verdict, then its reasons."""
    exercise, view = sitting.exercise, sitting.exercise.view
    if not sitting.is_right:
        assert sitting.guess is not None
        verdict = say("Not yet: they are less likely to hold {card}.", card=sitting.guess)
        return [verdict, _passed_words(say, exercise), _chance_words(say, exercise, sitting.guess)]
    chances = (f"{card}: {say.percent(chance)}" for card, chance in (sitting.chances or {}).items())
    flat = say.percent(view.hand_sizes[last_turn(exercise).seat - 1] / len(view.unseen))
    figures = say(
        "Estimated chances: {chances}. With no clue, each would be {flat}.", chances="; ".join(chances), flat=flat
    )
    facts = [_passed_words(say, exercise), *(_chance_words(say, exercise, card) for card in exercise.cards)]
    why = exercise.why.in_language(say.language)
    return [say("Right! That card is the likelier."), why or " ".join(facts), figures]


def _passed_words(say: Translator, exercise: Exercise) -> str:
    passed = last_turn(exercise).passed
    return say.plural("Their turn passed {n} live card.", "Their turn passed {n} live cards.", passed)


def _chance_words(say: Translator, exercise: Exercise, card: int) -> str:
    if (chance := last_turn(exercise).chance_for(card)) is None:
        return say("{card} fitted no pile then.", card=card)
    facts = {"card": card, "pile": chance.play.pile, "top": chance.top}
    if chance.passed is None:
        return say("{card} would have taken {pile} back from {top}.", **facts)
    return say.plural(
        "{card} on {pile}, then at {top}, would have passed {n} live card.",
        "{card} on {pile}, then at {top}, would have passed {n} live cards.",
        chance.passed,
        **facts,
    )
