"""The guided game as a scene: one sentence on the table, and beside it the rule that is being met."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from thegame.course.guide import script
from thegame.engine.errors import phrase
from thegame.engine.rules import Pile
from thegame.language import Translator
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Button, Heading, Link, Paragraph, ProgressBar, Row, Run, Tone
from thegame.ui.learn.assignments import go
from thegame.ui.learn.exercise_view import partner_names
from thegame.ui.learn.guided import LEARNER, Guided, Stage
from thegame.ui.learn.tonight import TONIGHT

READING_MS: Final = 2600
CARD_MS: Final = 1100

_RULES: Final = {
    Stage.DIRECTIONS: (
        phrase("Two piles up, two down"),
        phrase(
            "You and your partner win together, by playing all the cards from 2 to 99. A turn is at least two cards."
        ),
    ),
    Stage.DRAWING: (
        phrase("Draw new cards"),
        phrase("After your turn you refill your hand from the deck. Nobody shows or names a card."),
    ),
    Stage.TRICK: (
        phrase("Is there a way back?"),
        phrase("A pile cannot take the cards that it has skipped. Or can it?"),
    ),
    Stage.AFTER_TRICK: (
        phrase("The backward trick"),
        phrase("A card exactly 10 against a pile's direction fits too, and gives the pile its room back."),
    ),
    Stage.LISTENING: (
        phrase("Your partner may ask"),
        phrase(
            "Nobody may name a number, but anyone may say “careful” or “keep off” about a pile. Such a request is not"
            " an order."
        ),
    ),
    Stage.ASKING: (
        phrase("So may you"),
        phrase("While your partner is to move, ask them to spare a pile that you have plans for."),
    ),
    Stage.EMPTY_DECK: (
        phrase("The empty deck"),
        phrase("Once the deck is gone, one card a turn is enough. Use that to leave room for your partner's cards."),
    ),
    Stage.SCORE: (
        phrase("The score"),
        phrase(
            "If a player owes a card and none fits, the game ends, and the cards left are the score. "
            "Fewer than 10 is almost a win; none is a win."
        ),
    ),
}


def guide_scene(say: Translator, guided: Guided, play_link: str) -> Scene:
    scripted, stage = guided.scripted, guided.stage
    message, tone = _message(say, guided)
    scene = Scene(
        guided.view,
        playable=scripted.by_learner,
        waiting=scripted.by_partner,
        may_end=guided.is_complete,
        may_ask=stage is Stage.ASKING,
        tracker=False,
        laid=guided.laid,
        last=script(guided.mirror).turns[scripted.turn - 1].plays if scripted.by_learner and scripted.turn else (),
        lit_cards=_lit_cards(guided),
        fresh=_fresh(guided),
        names=partner_names(say, guided.view),
        badge=say("Prepared deal"),
        message=message,
        tone=tone,
        bar=[Row([go(f"← {say('Lessons')}")]), go(say("I know the rules: skip"), tab=TONIGHT)],
        panel=list(_panel(say, guided)),
        tick=(CARD_MS if guided.shown else READING_MS) if scripted.by_partner else None,
    )
    if stage is Stage.LEAP:
        return replace(scene, actions=[Button(say("Jump to the ending"), "leap", primary=True, key="N")])
    if stage is Stage.SCORE:
        actions = [Link(say("Play a real game"), play_link), go(say("Get better tonight"), primary=True, tab=TONIGHT)]
        return replace(scene, actions=actions, bar=scene.bar[:1])
    return scene


def _lit_cards(guided: Guided) -> list[int]:
    if guided.stage is Stage.ASKING:
        return [_rewinder(guided)]
    return [play.card for play in guided.missing[:1] if guided.scripted.by_learner and not guided.is_astray]


def _rewinder(guided: Guided) -> int:
    pile = guided.request.pile
    return pile.backward_card(guided.view.tops[pile]) or 0


def _fresh(guided: Guided) -> set[int]:
    own = [turn for turn in script(guided.mirror).turns[: guided.scripted.turn] if turn.seat == LEARNER]
    return set(guided.view.hand).difference(own[-1].before.hand) if own and guided.view.deck_size else set()


def _message(say: Translator, guided: Guided) -> tuple[str, Tone]:
    if error := guided.attempt.error:
        return say.error(error), "bad"
    if guided.scripted.by_learner and guided.is_astray:
        return _detour(say, guided), "warn"
    if guided.scripted.by_learner and not guided.missing:
        if guided.stage is Stage.TRICK:
            return say("Well played. End your turn."), "good"
        return say("That is enough. You could play more, but now end your turn."), "good"
    if guided.misasked is not None and guided.misasked == guided.request.pile:
        return say("The right pile, but any card there would spoil your trick. Say “Keep off”."), "warn"
    if guided.misasked is not None:
        return say(
            "Your {card} cannot take {pile} back. Which pile shows exactly 10 more?",
            card=_rewinder(guided),
            pile=guided.misasked,
        ), "warn"
    return _prompt(say, guided), "good" if guided.stage is Stage.SCORE else "plain"


def _detour(say: Translator, guided: Guided) -> str:
    card, pile = guided.stray or guided.attempt.turn[-1]
    if guided.stage is Stage.LISTENING and pile == guided.request.pile:
        return say("You may overrule your partner, but another pile is almost as good. Press Undo.")
    if not guided.missing:
        return say("That is allowed, but keep {card} for later. Press Undo, then end your turn.", card=card)
    return say(
        "{card} fits on {pile}, but there is a better move. Press Undo, and try the lit card.", card=card, pile=pile
    )


def _prompt(say: Translator, guided: Guided) -> str:
    card, pile = (guided.missing or guided.turn.plays)[0]
    first = (card, pile) == guided.turn.plays[0]
    match guided.stage:
        case Stage.DIRECTIONS if first:
            return say("A and B go up from 1. Choose your {card}, then one of those two piles.", card=card)
        case Stage.DIRECTIONS:
            return say("C and D go down from 100. You owe a second card: play your {card} there.", card=card)
        case Stage.DRAWING:
            return say("You drew {cards}. Now watch your partner.", cards=say.listing(sorted(_fresh(guided))))
        case Stage.TRICK if first:
            return say(
                "Both rising piles have skipped your {card}. Choose it anyway, and look at the piles.", card=card
            )
        case Stage.TRICK:
            return say(
                "Exactly 10 back: the backward trick! Now a small step with {card} on {pile}.", card=card, pile=pile
            )
        case Stage.LISTENING if first:
            return say(
                "Your partner asks you to keep off {asked}. Start with {card} on {pile}.",
                asked=guided.request.pile,
                card=card,
                pile=pile,
            )
        case Stage.LISTENING:
            return say(
                "{card} is closest to {asked}, but you were asked to keep off. Where else?",
                card=card,
                asked=guided.request.pile,
            )
        case Stage.ASKING:
            return say(
                "Your {card} could take a pile 10 back. Ask your partner to keep off that pile.", card=_rewinder(guided)
            )
        case Stage.HEEDED | Stage.LEAP:
            card, pile = script(guided.mirror).turns[guided.scripted.turn - (guided.stage is Stage.LEAP)].plays[0]
            if guided.stage is Stage.HEEDED and not guided.shown:
                return say("Your partner has heard you. Now see why they asked about {pile}.", pile=pile)
            return say("{card} took {pile} 10 back. Listening paid off!", card=card, pile=pile)
        case Stage.EMPTY_DECK:
            return say("Much later: the deck is empty, and one card is enough. Play just your {card}.", card=card)
        case Stage.ROOM:
            return say("You left room for your partner's last card.")
        case Stage.LAST_CARDS:
            return say("Your partner is out of cards. Finish the game!")
        case Stage.SCORE:
            return say("No cards left: you won! Now you know all the rules.")
        case _:
            return say("Your partner's turn.")


def _panel(say: Translator, guided: Guided) -> Iterator[Block]:
    stage = guided.stage
    if stage is Stage.TRICK and guided.turn.plays[0] in guided.laid:
        stage = Stage.AFTER_TRICK
    met = [each for each in _RULES if each.value <= stage.value]
    title, words = _RULES[met[-1]]
    yield Heading(say(title))
    yield Paragraph(say(words))
    if met[-1] is Stage.DIRECTIONS:
        yield from (Run(Pile.A, (1, 5, 11)), Run(Pile.C, (100, 96, 88)))
    elif met[-1] is Stage.AFTER_TRICK:
        yield from (Run(Pile.A, (37, 27), ("−10",), (27,)), Run(Pile.C, (65, 75), ("+10",), (75,)))
    yield ProgressBar(say("Step {step} of {steps}", step=len(met), steps=len(_RULES)), len(met) / len(_RULES))
    yield Paragraph(say("This deal is prepared, to show you every rule. Real deals are shuffled, and harder."), "quiet")
