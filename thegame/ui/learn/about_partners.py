"""The two exercises in which no card is played: make the right requests, and say which card a partner holds."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Final, Self

from thegame.coach import RequestAdvice, advise_requests
from thegame.course.reading import LastTurn, asked_for, held_chances
from thegame.engine.rules import PILES, Request, Strength
from thegame.engine.view import View
from thegame.language import Translator, coaching
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Button, Cards, Paragraph
from thegame.ui.browser import Event
from thegame.ui.jobs import Call
from thegame.ui.learn.answering import Answering, Feedback
from thegame.ui.learn.state import Learner, Screen
from thegame.ui.turn import WHOLE_TURN, Marks, chosen_request

_AS_LIKELY: Final = 0.9
"""A card counts as the likeliest if it has this share of the best chance."""


@dataclass(frozen=True)
class MakeRequests(Answering):
    asked: tuple[Request, ...] = ()
    """They stay for another try, since they are changed one at a time."""

    @property
    def view(self) -> View:
        return self.attempt.start.after(self.asked)

    @property
    def given(self) -> dict[str, object]:
        return {"asked": ", ".join(map(str, self.asked))}

    def giving(self, event: Event) -> Self:
        if event.action == "ask" and (request := chosen_request(self.view, event)):
            return replace(self, asked=(*(each for each in self.asked if each.pile != request.pile), request))
        return replace(self, attempt=replace(self.attempt, ended=event.action == "end-turn"))

    @property
    def is_right(self) -> bool | None:
        return not advise_requests(self.view) if self.attempt.ended else None

    @property
    def wanted(self) -> tuple[RequestAdvice, ...]:
        """All that the seat should be asking for, whatever it has asked so far."""
        return advise_requests(self.view.after(Request(self.view.seat, Strength.CLEAR, pile) for pile in PILES))

    @property
    def marks(self) -> Marks:
        piles = frozenset(each.request.pile for each in self.wanted)
        return Marks(piles=piles) if self.hints == WHOLE_TURN - 1 else Marks()

    def task(self, say: Translator) -> str:
        return self.exercise.task.in_language(say.language) or say("What do you ask for?")

    def hint_steps(self, say: Translator) -> list[str]:
        own, wanted = self.exercise.hint.in_language(say.language), self.wanted
        piles = say.listing(each.request.pile for each in wanted)
        return [
            own or say("Compare each pile's top card with your hand. Which piles do you want to find unchanged?"),
            say("Look at {piles}.", piles=piles) if wanted else say("Not every hand has something to ask for."),
            " ".join(coaching.request_words(say, each) for each in wanted) or say("Ask for nothing."),
        ]

    def at_work(self, screen: Screen, scene: Scene) -> Scene:
        scene, done = super().at_work(screen, scene), Button(screen.say("Done"), "end-turn", primary=True, key="E")
        return replace(scene, may_ask=True, actions=[*scene.actions, done])

    def feedback(self, say: Translator) -> Feedback:
        if faults := advise_requests(self.view):
            verdict = self.hint_steps(say)[-1] if self.assignment.is_quick else say("Not yet.")
            return Feedback(verdict, [_objection(say, self.view, each) for each in faults])
        why = self.exercise.why.in_language(say.language)
        reasons = [why] if why else [coaching.request_words(say, each) for each in self.wanted]
        return Feedback(say("Right! The coach would ask for the same."), reasons)


def _objection(say: Translator, view: View, advice: RequestAdvice) -> str:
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


@dataclass(frozen=True)
class GuessACard(Answering):
    """Which of the exercise's cards does the partner who played last most likely hold?"""

    guess: int | None = None
    chances: Mapping[int, float] | None = None

    @property
    def last(self) -> LastTurn:
        last = LastTurn.before(self.view)
        assert last is not None
        return last

    @property
    def given(self) -> dict[str, object]:
        return {"guess": self.guess}

    def giving(self, event: Event) -> Self:
        if event.action == "guess" and event.value in map(str, self.exercise.cards):
            return replace(self, guess=int(event.value), attempt=replace(self.attempt, ended=True))
        return self

    @property
    def is_right(self) -> bool | None:
        if not (self.chances and self.guess):
            return None
        return self.chances[self.guess] >= _AS_LIKELY * max(self.chances.values())

    def afresh(self) -> Self:
        return replace(super().afresh(), guess=None)

    def question(self, learner: Learner) -> Call:
        return Call.of(held_chances, self.view, self.exercise.cards)

    def answered(self, learner: Learner, answer: object) -> Learner:
        return self.changed_to(replace(self, chances=answer), learner) if isinstance(answer, dict) else learner

    def task(self, say: Translator) -> str:
        cards = say.listing(self.exercise.cards)
        if self.view.rules.players == 2:
            question = say("{cards} are still to come. Which is your partner more likely to hold?", cards=cards)
        else:
            facts = {"cards": cards, "seat": self.last.seat}
            question = say("{cards} are still to come. Which is player {seat} more likely to hold?", **facts)
        return f"{self._evidence(say)} {self.exercise.task.in_language(say.language) or question}"

    def hint_steps(self, say: Translator) -> list[str]:
        if not (chances := self.chances):
            return []
        nudge = say("Go back to their turn. Would one of these cards have been a small step?")
        answer = say("Choose {card}.", card=max(chances, key=chances.__getitem__))
        return [self.exercise.hint.in_language(say.language) or nudge, self._clues(say, self.exercise.cards), answer]

    def scene(self, screen: Screen) -> Scene:
        return replace(super().scene(screen), last=self.last.plays)

    def as_example(self, screen: Screen, scene: Scene) -> Scene:
        say, scene = screen.say, super().as_example(screen, scene)
        figures = [Paragraph(self._figures(say), "quiet")] if self.chances else []
        return replace(scene, gist=f"{self._evidence(say)} {scene.gist}", panel=[*scene.panel, *figures])

    def at_work(self, screen: Screen, scene: Scene) -> Scene:
        scene = super().at_work(screen, scene)
        guesses = (Button(str(card), "guess", str(card), primary=True) for card in self.exercise.cards)
        return replace(scene, actions=[*guesses, *scene.actions])

    def feedback(self, say: Translator) -> Feedback:
        assert self.guess is not None
        evidence = [Cards(self.last.plays, say("They played")), Paragraph(self._evidence(say), "quiet")]
        if not self.is_right:
            verdict = say("Not yet: they are less likely to hold {card}.", card=self.guess)
            return Feedback(verdict, [self._clues(say, (self.guess,))], evidence)
        why = self.exercise.why.in_language(say.language) or self._clues(say, self.exercise.cards)
        return Feedback(say("Right! That card is the likelier."), [why, self._figures(say)], evidence)

    def _evidence(self, say: Translator) -> str:
        """The last turn, pile by pile, from the top card that it found."""
        last = self.last
        runs = {pile: [str(card) for card, onto in last.plays if onto == pile] for pile in PILES}
        moves = (f"{pile} {' → '.join([str(last.tops[pile]), *cards])}" for pile, cards in runs.items() if cards)
        return say("Their last turn: {moves}.", moves=", ".join(moves))

    def _figures(self, say: Translator) -> str:
        chances = "; ".join(f"{card}: {say.percent(chance)}" for card, chance in (self.chances or {}).items())
        flat = say.percent(self.view.hand_sizes[self.last.seat - 1] / len(self.view.unseen))
        return say("Estimated chances: {chances}. With no clue, each would be {flat}.", chances=chances, flat=flat)

    def _clues(self, say: Translator, cards: tuple[int, ...]) -> str:
        """A request is newer than the last turn, so where it points at one card, it is the clue to give."""
        asked = [(card, pile) for card in self.exercise.cards if (pile := asked_for(self.view, card)) is not None]
        if len(asked) == 1:
            facts = {"card": asked[0][0], "pile": asked[0][1]}
            return say("They made a request after that turn. It is about {pile}, where {card} fits well.", **facts)
        skips = say.plural("Their turn skipped {n} card.", "Their turn skipped {n} cards.", self.last.passed)
        return " ".join([skips, *(_chance_words(say, self.last, card) for card in cards)])


def _chance_words(say: Translator, last: LastTurn, card: int) -> str:
    if (chance := last.chance_for(card)) is None:
        return say("{card} fitted no pile then.", card=card)
    facts = {"card": card, "pile": chance.play.pile, "top": chance.top}
    if chance.passed is None:
        return say("{card} would have taken {pile} back from {top}.", **facts)
    return say.plural(
        "{card} on {pile}, then at {top}, would have skipped {n} card.",
        "{card} on {pile}, then at {top}, would have skipped {n} cards.",
        chance.passed,
        **facts,
    )
