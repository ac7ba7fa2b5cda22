"""The guided first game: a prepared deal in stages, each of which brings one rule."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache
from importlib.resources import files
from typing import Final, NamedTuple

from thegame.course.progress import Progress
from thegame.engine.errors import GameError, phrase
from thegame.engine.game import Game
from thegame.engine.notation import Record, RecordedTurn, read, read_turn
from thegame.engine.rules import Pile, Play, Request, Turn, write_turn
from thegame.engine.view import View
from thegame.language import Translator
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Button, Heading, Paragraph, ProgressBar, Row, Run, Tone
from thegame.ui.browser import Event
from thegame.ui.learn.state import TONIGHT, Learner, Place, Screen, go, partner_names
from thegame.ui.turn import Attempt

LEARNER: Final = 1
READING_MS: Final = 2600
CARD_MS: Final = 1100
MIRRORS: Final = range(4)
"""A and B are twins, and so are C and D. Bit 0 swaps the first two in the script, and bit 1 the others."""


@cache
def script(mirror: int = 0) -> Game:
    """The prepared deal, with every turn up to its win."""
    game = read((files("thegame.course") / "first.game").read_bytes()).game
    assert game is not None
    return game.rewound().after(
        step._replace(pile=Pile(step.pile ^ (mirror >> step.pile // 2 & 1)))
        if isinstance(step, Play | Request)
        else step
        for step in game.steps
    )


@cache
def scripted_turns(mirror: int) -> tuple[RecordedTurn, ...]:
    return Record.of(script(mirror)).turns


class Stage(Enum):
    """In order. The value is what the address calls it."""

    DIRECTIONS = auto()
    DRAWING = auto()
    TRICK = auto()
    AFTER_TRICK = auto()
    LISTENING = auto()
    ASKING = auto()
    HEEDED = auto()
    LEAP = auto()
    EMPTY_DECK = auto()
    ROOM = auto()
    LAST_CARDS = auto()
    SCORE = auto()


class Scripted(NamedTuple):
    """The index of a stage's turn in the script, and who plays its cards, if anybody does."""

    turn: int
    by_learner: bool = False
    by_partner: bool = False


_SCRIPTED: Final = {
    Stage.DIRECTIONS: Scripted(0, by_learner=True),
    Stage.DRAWING: Scripted(1, by_partner=True),
    Stage.TRICK: Scripted(2, by_learner=True),
    Stage.AFTER_TRICK: Scripted(3, by_partner=True),
    Stage.LISTENING: Scripted(4, by_learner=True),
    Stage.ASKING: Scripted(5),
    Stage.HEEDED: Scripted(5, by_partner=True),
    Stage.LEAP: Scripted(6),
    Stage.EMPTY_DECK: Scripted(-3, by_learner=True),
    Stage.ROOM: Scripted(-2, by_partner=True),
    Stage.LAST_CARDS: Scripted(-1, by_learner=True),
    Stage.SCORE: Scripted(-1),
}


@dataclass(frozen=True)
class Guided(Place):
    """The learner may lay any legal card, but a turn ends only as the script has it, on either of two twin piles.

    `shown` counts the partner's cards so far in the turn, and `misasked` is a pile at which a request was no use.
    """

    stage: Stage
    mirror: int
    attempt: Attempt
    shown: int = 0
    misasked: Pile | None = None

    @classmethod
    def begin(cls, stage: Stage = Stage.DIRECTIONS, mirror: int = 0) -> "Guided":
        game, turn = script(mirror), scripted_turns(mirror)[_SCRIPTED[stage].turn]
        if stage is not Stage.SCORE:
            requests = [step for step in turn.steps if isinstance(step, Request) and stage is not Stage.ASKING]
            game = game.rewound(turn.start).after(requests)
        return cls(stage, mirror, Attempt(game.view(LEARNER)))

    @classmethod
    def at(cls, params: Mapping[str, str]) -> "Guided":
        """The game that an address describes; the beginning if it makes no sense."""
        stage = next((stage for stage in Stage if str(stage.value) == params.get("guide")), Stage.DIRECTIONS)
        mirror = next((mirror for mirror in MIRRORS if str(mirror) == params.get("mirror")), 0)
        guided = cls.begin(stage, mirror)
        try:
            for card, pile in read_turn(params.get("laid", "")[:80]):
                guided = guided._after(Event("play", card=card, pile=pile))
        except GameError:
            pass
        return guided

    @property
    def params(self) -> dict[str, str]:
        return {"guide": "1"}

    @property
    def unfinished(self) -> dict[str, str]:
        found = {"guide": self.stage.value, "mirror": self.mirror, "laid": write_turn(self.attempt.turn)}
        return {name: str(value) for name, value in found.items() if value}

    @property
    def moment(self) -> int:
        """When this changes, the chosen card is put down, and an earlier tick is stale."""
        return -100 * self.stage.value - self.shown

    @property
    def scripted(self) -> Scripted:
        return _SCRIPTED[self.stage]

    @property
    def turn(self) -> RecordedTurn:
        return scripted_turns(self.mirror)[self.scripted.turn]

    @property
    def laid(self) -> Turn:
        return self.turn.plays[: self.shown] if self.scripted.by_partner else self.attempt.turn

    @property
    def view(self) -> View:
        if not self.shown:
            return self.attempt.view
        requests = len(self.turn.steps) - len(self.turn.plays)
        return script(self.mirror).rewound(self.turn.start + requests + self.shown).view(LEARNER)

    @property
    def request(self) -> Request:
        """The one request of the stage's turn."""
        return next(step for step in self.turn.steps if isinstance(step, Request))

    @property
    def stray(self) -> Play | None:
        """The first card laid that the script does not have."""
        return next((play for play in self.attempt.turn if play not in self.turn.plays), None)

    @property
    def missing(self) -> Turn:
        return tuple(play for play in self.turn.plays if play not in self.attempt.turn)

    @property
    def is_complete(self) -> bool:
        """Whether just the script's cards are laid, so that the turn may end."""
        return not (self.stray or self.missing)

    @property
    def is_astray(self) -> bool:
        """Whether the turn cannot be finished as the script has it, unless a card is taken back."""
        tops = self.attempt.view.tops
        return self.stray is not None or any(not pile.accepts(tops[pile], card) for card, pile in self.missing)

    def scene(self, screen: Screen) -> Scene:
        return _scene(screen, self)

    def update(self, learner: Learner, event: Event) -> Learner:
        if event.action == "tick" and event.revision != self.moment:
            return learner
        guided = self._after(event)
        return learner.at(guided, Progress(guided=guided.stage is Stage.SCORE and self.stage is not Stage.SCORE))

    def _after(self, event: Event) -> "Guided":
        if self.scripted.by_learner:
            return self._played(event)
        match event:
            case Event("tick") if self.scripted.by_partner:
                return replace(self, shown=self.shown + 1) if self.shown < len(self.turn.plays) else self._next()
            case Event("ask", pile=pile) if self.stage is Stage.ASKING and pile is not None:
                right = (pile, event.value) == (self.request.pile, self.request.strength)
                return self._next() if right else replace(self, misasked=pile)
            case Event("leap") if self.stage is Stage.LEAP:
                return self._next()
        return self

    def _played(self, event: Event) -> "Guided":
        if event.action == "undo":
            return replace(self, attempt=Attempt(self.attempt.start, self.attempt.turn[:-1]))
        guided = replace(self, attempt=self.attempt.update(event))
        if self.stage is Stage.DIRECTIONS:
            twins = (replace(guided, mirror=mirror) for mirror in MIRRORS)
            guided = next((twin for twin in twins if twin.stray is None), guided)
        if guided.attempt.finished and guided.is_complete:
            return guided._next()
        return replace(guided, attempt=replace(guided.attempt, ended=False))

    def _next(self) -> "Guided":
        return Guided.begin(Stage(self.stage.value + 1), self.mirror)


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
        phrase("You may ask too"),
        phrase("While your partner is to move, ask them to spare a pile that you have plans for."),
    ),
    Stage.EMPTY_DECK: (
        phrase("The empty deck"),
        phrase("Once the deck is gone, one card a turn is enough. Use that to leave room for your partner's cards."),
    ),
    Stage.SCORE: (
        phrase("The score"),
        phrase(
            "If a player must play a card and none fits, the game ends, and the cards left are the score. "
            "Fewer than 10 is almost a win; none is a win."
        ),
    ),
}


def _scene(screen: Screen, guided: Guided) -> Scene:
    """One sentence on the table, and beside it the rule that is being met."""
    say, scripted, stage = screen.say, guided.scripted, guided.stage
    message, tone = _message(say, guided)
    scene = Scene(
        guided.view,
        playable=scripted.by_learner,
        waiting=scripted.by_partner,
        may_end=guided.is_complete,
        may_ask=stage is Stage.ASKING,
        tracker=False,
        laid=guided.laid,
        last=scripted_turns(guided.mirror)[scripted.turn - 1].plays if scripted.by_learner and scripted.turn else (),
        lit_cards=_lit_cards(guided),
        fresh=_fresh(guided),
        names=partner_names(say, guided.view),
        badge=say("Prepared deal"),
        message=message,
        tone=tone,
        bar=[Row([go(f"← {say('Lessons')}", {})]), go(say("I know the rules: skip"), {"tab": TONIGHT})],
        panel=list(_panel(say, guided)),
        tick=(CARD_MS if guided.shown else READING_MS) if scripted.by_partner else None,
        revision=guided.moment,
    )
    if stage is Stage.LEAP:
        return replace(scene, actions=[Button(say("Jump to the ending"), "leap", primary=True, key="N")])
    if stage is Stage.SCORE:
        play = screen.link(say("Play a real game"), {"page": "play"})
        actions = [play, go(say("Get better tonight"), {"tab": TONIGHT}, primary=True)]
        return replace(scene, actions=actions, bar=scene.bar[:1])
    return scene


def _lit_cards(guided: Guided) -> list[int]:
    if guided.stage is Stage.ASKING:
        return [_trick_card(guided)]
    return [play.card for play in guided.missing[:1] if guided.scripted.by_learner and not guided.is_astray]


def _trick_card(guided: Guided) -> int:
    pile = guided.request.pile
    return pile.backward_card(guided.view.tops[pile]) or 0


def _fresh(guided: Guided) -> set[int]:
    own = [turn for turn in scripted_turns(guided.mirror)[: guided.scripted.turn] if turn.seat == LEARNER]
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
            card=_trick_card(guided),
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
            return say("C and D go down from 100. You need a second card: play your {card} there.", card=card)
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
                "Your {card} could take a pile 10 back. Ask your partner to keep off that pile.",
                card=_trick_card(guided),
            )
        case Stage.HEEDED | Stage.LEAP:
            card, pile = scripted_turns(guided.mirror)[guided.scripted.turn - (guided.stage is Stage.LEAP)].plays[0]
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
