"""Lesson plans: what happens in which minutes."""

from typing import Final, NamedTuple

from thegame.classroom.demo import Demo, Exercise, exactly
from thegame.classroom.demos import Pairs, PartnersRequest, Trust, Waiting
from thegame.language import Translator

CLASS_DEMOS: Final = (Pairs(), Trust(), PartnersRequest())


class Slot(NamedTuple):
    minutes: int
    title: str
    text: str


def demo_plan(say: Translator, demo: Demo) -> tuple[Slot, ...]:
    return (
        Slot(
            3, say("Predict"), say("Read the question aloud. Everybody writes down a guess before anything is dealt.")
        ),
        Slot(
            5,
            say("Try"),
            f"{demo.with_real_cards(say)} "
            + say("Type in the class's results. With no cards, deal on pupils' devices or on the screen."),
        ),
        Slot(4, say("Simulate"), say("Deal 1, then 10, then 1,000. Pause on the way: does anybody want a new guess?")),
        Slot(
            5,
            say("Derive"),
            say(
                "Pupils do the worksheet's exercises. Go through the steps, reveal the answer, then discuss the "
                "usual mistake."
            ),
        ),
        Slot(
            3, say("Decide"), say("Vote, and let the number settle it. Then move a slider until the decision changes.")
        ),
    )


def class_plan(say: Translator) -> tuple[Slot, ...]:
    return (
        Slot(3, say("Arrive"), say("Open the Classroom page. If pupils have devices, open a room and show its code.")),
        Slot(
            6,
            say("Meet the game"),
            say(
                "Vote on three turns of the prepared deal. The first hand holds 14 and 4: discover the backward trick."
            ),
        ),
        Slot(3, say("Demo 1: predict"), say("Everybody writes down a guess: how often does a hand hold such a pair?")),
        Slot(6, say("Demo 1: try"), say("Each pupil deals a hand, with real cards or on a device. Type in the tally.")),
        Slot(
            7,
            say("Demo 1: simulate and derive"),
            say("Deal 1, 10 and 1,000. Count the pairs in the deck and the chances in a hand, then reveal the answer."),
        ),
        Slot(
            7,
            say("Demo 6: why did we miss?"),
            say("The class's tally carries over. Guess the margin, stack 100 intervals, and find your own among them."),
        ),
        Slot(
            8,
            say("Demo 5: a request"),
            say(
                "State the partner's rule, guess, sort 1,000 deals, and vote on keeping off. With pupils under 14, "
                "use demo 2 instead."
            ),
        ),
        Slot(
            5, say("Exit questions"), say("Pupils answer on the worksheet. Download the results, then close the room.")
        ),
    )


def exit_questions(say: Translator) -> tuple[Exercise, ...]:
    return (
        Exercise(
            say("The deck has 20 cards, and you need one of them. What is the chance that it comes within 4 draws?"),
            exactly(say, Waiting(deck=20, useful=1, draws=4).answer),
        ),
        Exercise(
            say("How many times more deals do you need to halve a margin?"),
            say(
                "Four times. The margin is {few} points for 100 deals, and {many} for 400.",
                few=say.number(100 * Trust(sample=100).answer, 2),
                many=say.number(100 * Trust(sample=400).answer, 2),
            ),
        ),
        Exercise(
            say("Can a good decision lose? Give an example from today."),
            say(
                "Yes. Declining the friend's offer in demo 1 is right, yet accepting would have paid on {chance} of "
                "the deals. Judge a decision by its chances, not by one result.",
                chance=say.percent(float(Pairs().answer), 1),
            ),
        ),
    )
