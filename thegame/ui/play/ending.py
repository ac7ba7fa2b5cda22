"""The end screen: the score, what went well, what to practise, and the deal laid open."""

from collections.abc import Iterator

from thegame.coach import Review
from thegame.course.lessons import syllabus
from thegame.course.progress.next_steps import Activity, next_steps
from thegame.engine.errors import GameError
from thegame.engine.rules import Outcome
from thegame.language import Translator, reviewing
from thegame.language.course import step_title
from thegame.language.variants import burnt_words
from thegame.ui.board.blocks import Block, Bullets, Button, Cards, Figure, Fold, Link, Paragraph, ProgressBar, Row
from thegame.ui.keeping import own_part
from thegame.ui.play.state import Mode, PlayState
from thegame.ui.turn import Linker


def result_words(say: Translator, state: PlayState, outcome: Outcome) -> str:
    result = reviewing.outcome_words(say, outcome)
    if outcome.stuck_seat is None:
        return " ".join([result, *burnt_words(say, outcome)])
    if state.sharers == (outcome.stuck_seat,):
        return f"{result} {say('None of your cards fits.')}"
    stuck = state.names(say)[outcome.stuck_seat - 1]
    return f"{result} {say('{name} has no card that fits.', name=stuck)}"


def ending_actions(say: Translator, state: PlayState, link_to: Linker | None) -> Iterator[Block]:
    yield Button(say("Same deal"), "same-deal")
    if link_to:
        yield Link(say("Review"), link_to("review"), carry=True)
    yield Button(say("New deal"), "next-deal", primary=True)


def ending_blocks(say: Translator, state: PlayState, outcome: Outcome, link_to: Linker | None) -> Iterator[Block]:
    if outcome.won:
        yield Figure(say("You won!"), "")
    else:
        yield Figure(say.number(outcome.cards_left), say.plural("card left", "cards left", outcome.cards_left))
    # The game is reviewed even with the coach off, for the player's progress.
    final_review = state.final_review if state.settings.coach is not Mode.OFF else None
    review = final_review and state.answers.get(final_review)
    if isinstance(review, Review):
        yield from _lessons(say, own_part(state, review))
    elif isinstance(review, GameError):
        yield Paragraph(say.error(review), "quiet")
    elif final_review:
        yield ProgressBar(say("The coach is going through your turns…"), state.shares.get(final_review, 0.0))
    yield Row(list(_ways_on(say, state, review if isinstance(review, Review) else None, link_to)))
    yield Fold(say("The whole deal"), list(_deal(say, state)))


def _ways_on(say: Translator, state: PlayState, review: Review | None, link_to: Linker | None) -> Iterator[Block]:
    if link_to and review:
        lessons = syllabus()
        steps = next_steps(state.library.progress, lessons, state.now.date())
        step = next(each for each in steps if each.activity not in (Activity.GAME, Activity.GUIDED_GAME))
        label = say("Next step: {step}", step=step_title(say, step, lessons))
        yield Link(label, link_to("learn", **step.params), primary=True)
    if state.may_undo:
        yield Button(say("Go back and practise"), "undo")


def _lessons(say: Translator, review: Review) -> Iterator[Block]:
    if feat := reviewing.feat_words(say, review):
        yield Paragraph(feat, "good")
    yield Paragraph(reviewing.habit_words(say, review), "warn" if review.habit else "plain")
    yield Bullets([reviewing.loss_words(say, review), reviewing.expert_words(say, review)])


def _deal(say: Translator, state: PlayState) -> Iterator[Block]:
    game = state.table.game
    if game.seed is not None:
        yield Paragraph(
            say("Seed {seed}. The order of the cards was fixed before the first move.", seed=game.seed), "quiet"
        )
    if game.deck:
        yield Cards(game.deck, say("Still in the deck"))
    yield Cards(game.order, say("As dealt"))
