"""Lesson plans: what happens in which minutes. Exercises and exit questions come from the demos that a plan runs."""

from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

from thegame.classroom.demo import Demo
from thegame.classroom.lesson import Step, steps_of
from thegame.language import Translator

LINE_UP: Final = "line-up"
"""The address's parameter that lists the demos of a class, as in `3,1,7`."""


class Slot(NamedTuple):
    minutes: int
    title: str
    text: str


class Plan(NamedTuple):
    """`demos` gives each one's settings by its number, in the order of the class."""

    title: str
    demos: Mapping[int, Mapping[str, int]]
    slots: tuple[Slot, ...]
    younger: bool = False
    only_simulated: tuple[int, ...] = ()
    undecided: tuple[int, ...] = ()
    """The demos that the class leaves before Derive, and before Decide. The sheets leave those steps out too."""


def demo_plan(say: Translator, demo: Demo) -> Plan:
    predict = Slot(
        3, say("Predict"), say("Read the question aloud. Everybody writes down a guess before anything is dealt.")
    )
    if demo.has_rounds:
        rounds = say("In each round everybody gives a chance. Then reveal what happened, and keep the score.")
        predict = Slot(3 * len(demo.questions) // 2, say("Predict"), rounds)
    collect = say("Type in the class's results. With no cards, deal on pupils' devices or on the screen.")
    slots = {
        Step.PREDICT: predict,
        Step.TRY: Slot(5, say("Try"), f"{demo.trial.by_hand} {collect}"),
        Step.SIMULATE: Slot(
            4, say("Simulate"), say("Deal 1, then 10, then 1,000. Pause on the way: does anybody want a new guess?")
        ),
        Step.DERIVE: Slot(
            5,
            say("Derive"),
            say(
                "Pupils do the worksheet's exercises. Go through the steps, reveal the answer, then discuss the "
                "usual mistake."
            ),
        ),
        Step.DECIDE: Slot(3, say("Decide"), say("Vote between the two turns, then hear the coach.")),
    }
    return Plan(demo.cover.title, {demo.number: demo.settings}, tuple(slots[step] for step in steps_of(demo)))


def own_plan(say: Translator, demos: Sequence[Demo]) -> Plan:
    """A teacher's own line-up."""
    slots = (
        slot._replace(title=say("Demo {number}: {step}", number=demo.number, step=slot.title.lower()))
        for demo in demos
        for slot in demo_plan(say, demo).slots
    )
    return Plan(say("Probability with The Game"), {demo.number: {} for demo in demos}, (*slots, _closing(say, 5)))


def class_plan(say: Translator) -> Plan:
    slots = (
        *_opening(say, 6),
        Slot(
            8,
            say("Demo 1: simulate, derive, decide"),
            say("Deal 1, 10 and 1,000. Estimate the chance, reveal the answer, and vote on the turn."),
        ),
        Slot(
            7,
            say("Demo 6: why did we miss?"),
            say("The class's tally carries over. Guess the margin, compare 100 classes, and derive the margin."),
        ),
        Slot(
            8,
            say("Demo 5: a request"),
            say("State the partner's rule, guess, sort 1,000 deals, count the requests, and vote on keeping off."),
        ),
        _closing(say, 5),
    )
    return Plan(say("Probability with The Game, in 45 minutes"), {1: {}, 6: {}, 5: {}}, slots, undecided=(6,))


def younger_plan(say: Translator) -> Plan:
    """No binomial coefficients: shares of many deals, and fractions of a small deck."""
    slots = (
        *_opening(say, 9),
        Slot(
            6,
            say("Demo 1: simulate"),
            say("Deal 1, 10 and 1,000, and watch the line settle. Then press Reveal."),
        ),
        Slot(
            7,
            say("Demo 2: predict and try"),
            say("Set the sliders to 20 cards, 2 useful ones and 2 draws. Guess, deal in pairs, and simulate."),
        ),
        Slot(
            7,
            say("Demo 2: derive and decide"),
            say("Pupils do the exercises. Multiply the two misses, reveal the answer, and vote on the ending."),
        ),
        _closing(say, 5),
    )
    title = say("Chances with The Game, in 45 minutes, for ages 10 to 13")
    return Plan(title, {1: {}, 2: {"deck": 20, "useful": 2, "draws": 2}}, slots, younger=True, only_simulated=(1,))


def _opening(say: Translator, meeting: int) -> tuple[Slot, ...]:
    return (
        Slot(3, say("Arrive"), say("Open the Classroom page. If pupils have devices, open a room and show its code.")),
        Slot(
            meeting,
            say("Meet the game"),
            say(
                "Vote on three turns of the prepared deal. The first hand holds 14 and 4: discover the backward trick."
            ),
        ),
        Slot(3, say("Demo 1: predict"), say("Everybody writes down a guess: how often does a hand hold such a pair?")),
        Slot(5, say("Demo 1: try"), say("Each pupil deals a hand, with real cards or on a device. Type in the tally.")),
    )


def _closing(say: Translator, minutes: int) -> Slot:
    text = say("Pupils answer on the worksheet. Download the results, then close the room.")
    return Slot(minutes, say("Exit questions"), text)
