"""The end screen: the score, the summary of the review, the level, and the deal laid open."""

from collections.abc import Iterator

from thegame.coach import Review
from thegame.course.level import FEWEST_TURNS, level
from thegame.course.progress import game_name
from thegame.engine.errors import GameError
from thegame.engine.rules import Outcome
from thegame.language import Translator, reviewing
from thegame.language.course import level_words
from thegame.language.names import burnt_words
from thegame.ui.board.blocks import Block, Button, Cards, Figure, Fold, Link, Paragraph, ProgressBar, Row
from thegame.ui.play.state import Mode, PlayState
from thegame.ui.summary import folds, summary_blocks
from thegame.ui.turn import Linker


def result_words(say: Translator, state: PlayState, outcome: Outcome) -> str:
    result = reviewing.outcome_words(say, outcome)
    if outcome.stuck_seat is None:
        return " ".join([result, *burnt_words(say, outcome)])
    if state.sharers == (outcome.stuck_seat,):
        return f"{result} {say('None of your cards fits.')}"
    stuck = state.names(say)[outcome.stuck_seat - 1]
    return f"{result} {say('{name} has no card that fits.', name=stuck)}"


def ending_gist(say: Translator, state: PlayState, outcome: Outcome) -> str:
    review = state.answer(state.final_review, Review) if state.settings.coach is not Mode.OFF else None
    return reviewing.gist(say, result_words(say, state, outcome), review and own_part(state, review))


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
        yield from _summary(say, state, own_part(state, review), link_to)
    elif isinstance(review, GameError):
        yield Paragraph(say.error(review), "quiet")
    elif final_review:
        yield ProgressBar(say("The coach is going through your turns…"), state.shares.get(final_review, 0.0))
    if state.may_undo:
        yield Row([Button(say("Go back and practise"), "undo")])
    yield Fold(say("The whole deal"), list(_deal(say, state)))


def own_part(state: PlayState, review: Review) -> Review:
    """The review to praise or blame the owner by: without the turns that anybody else played."""
    entry = state.library[state.bookmark.name]
    return review.of_turns((entry and entry.mine) or state.own_turns)


def _summary(say: Translator, state: PlayState, review: Review, link_to: Linker | None) -> Iterator[Block]:
    def opener(label: str, number: int, guided: bool) -> Block:
        assert link_to is not None
        address = link_to("review", turn=number, mode="moment" if guided else None)
        return Link(label, address, primary=guided, carry=True)

    yield from summary_blocks(say, review, link_to, opener if link_to else None)
    games = state.library.progress.games
    # A level that this game does not count for would seem to be about it.
    if (this := games.get(game_name(review.record))) and this.own_turns >= FEWEST_TURNS:
        yield Paragraph(level_words(say, level(games.values(), team=this.players > 1)))
    yield from folds(say, review, opener if link_to else None)


def _deal(say: Translator, state: PlayState) -> Iterator[Block]:
    game = state.table.game
    if game.seed is not None:
        yield Paragraph(
            say("This deal's seed is {seed}. The order of the cards was fixed before the first turn.", seed=game.seed),
            "quiet",
        )
    if game.deck:
        yield Cards(game.deck, say("Still in the deck"))
    yield Cards(game.order, say("As dealt"))
