"""The end screen: the score, what went well, what to practise, and the deal laid open."""

from collections.abc import Callable, Iterator
from typing import TypeAlias

from thegame.coach import Review
from thegame.engine.errors import GameError
from thegame.engine.rules import Outcome
from thegame.language import Translator, reviewing
from thegame.ui.board.blocks import Block, Bullets, Button, Cards, Figure, Fold, Link, Progress, Row, Text
from thegame.ui.play.names import seat_name
from thegame.ui.play.state import Mode, Table

Linker: TypeAlias = Callable[..., str]
"""Gives the address of another page, as `Visit.link` does."""


def result_words(say: Translator, table: Table, outcome: Outcome) -> str:
    result = reviewing.outcome_words(say, outcome)
    if outcome.stuck_seat is None:
        return result
    if table.people == (outcome.stuck_seat,):
        return f"{result} {say('None of your cards fits.')}"
    return f"{result} {say('{name} has no card that fits.', name=seat_name(say, table, outcome.stuck_seat))}"


def ending_actions(say: Translator, table: Table, link_to: Linker | None) -> Iterator[Block]:
    yield Button(say("Same deal"), "same-deal")
    if link_to:
        yield Link(say("Review"), link_to("review"), carry="g")
    yield Button(say("New deal"), "next-deal", primary=True)


def ending_blocks(say: Translator, table: Table, outcome: Outcome, link_to: Linker | None) -> Iterator[Block]:
    if outcome.won:
        yield Figure(say("You won!"), "")
    else:
        yield Figure(say.number(outcome.cards_left), say.plural("card left", "cards left", outcome.cards_left))
    # The game is reviewed even with the coach off, for the player's progress.
    coached = table.settings.coach is not Mode.OFF
    review = table.answers.get(table.debrief) if coached else None
    if isinstance(review, Review):
        yield from _lessons(say, review)
    elif isinstance(review, GameError):
        yield Text(say.error(review), "quiet")
    elif coached and table.debrief in table.questions:
        yield Progress(say("The coach is going through your turns…"), table.counsel.share)
    yield Row(list(_ways_on(say, table, review if isinstance(review, Review) else None, link_to)))
    yield Fold(say("The whole deal"), list(_deal(say, table)))


def _ways_on(say: Translator, table: Table, review: Review | None, link_to: Linker | None) -> Iterator[Block]:
    if link_to and review and review.habit:
        yield Link(say("Open the lesson"), link_to("learn", lesson=int(review.habit.theme)))
    if table.viewer in table.people and table.own_last_turn:
        yield Button(say("Go back and practise"), "undo")


def _lessons(say: Translator, review: Review) -> Iterator[Block]:
    if feat := reviewing.feat_words(say, review):
        yield Text(feat, "good")
    yield Text(reviewing.habit_words(say, review), "warn" if review.habit else "plain")
    yield Bullets([reviewing.loss_words(say, review), reviewing.expert_words(say, review)])


def _deal(say: Translator, table: Table) -> Iterator[Block]:
    game = table.game
    if game.seed is not None:
        yield Text(say("Seed {seed}. The order of the cards was fixed before the first move.", seed=game.seed), "quiet")
    if game.deck:
        yield Cards(game.deck, say("Still in the deck"))
    yield Cards(game.order, say("As dealt"))
