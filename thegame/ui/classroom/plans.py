"""Lesson plans: what happens in which minutes. Exercises and exit questions come from the demos that a plan runs."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Final, NamedTuple

from thegame.language import Translator
from thegame.odds import at_least_one
from thegame.ui.classroom.demo import Demo, DemoStep, Sheet
from thegame.ui.classroom.experiment import NumberWriter
from thegame.ui.classroom.folder import YOUNGER_DEMOS
from thegame.ui.classroom.odds import PREPARED, PREPARED_DRAWS, ready_questions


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
    topic: str = ""
    question: str = ""
    sheet: Sheet | None = None
    """These three are for a class that runs no demo."""


def demo_plan(say: Translator, demo: Demo) -> Plan:
    predict = Slot(
        3, say("Predict"), say("Read the question aloud. Everybody writes down a guess before anything is dealt.")
    )
    if demo.has_rounds:
        rounds = say("In each round everybody gives a chance. Then reveal what happened, and keep the score.")
        predict = Slot(3 * len(demo.questions) // 2, say("Predict"), rounds)
    collect = say("Type in the class's results. With no cards, deal on pupils' devices or on the screen.")
    slots = {
        DemoStep.PREDICT: predict,
        DemoStep.TRY: Slot(5, say("Try"), f"{demo.trial.by_hand} {collect}"),
        DemoStep.SIMULATE: Slot(
            4, say("Simulate"), say("Deal 1, then 10, then 1,000. Pause on the way: does anybody want a new guess?")
        ),
        DemoStep.DERIVE: Slot(
            5,
            say("Derive"),
            say(
                "Pupils do the worksheet's exercises. Go through the steps, reveal the answer, then discuss the "
                "usual mistake."
            ),
        ),
        DemoStep.DECIDE: Slot(
            3,
            say("Decide"),
            say("Vote between the two turns, and press Reveal. If the class knows the game, ask the coach too."),
        ),
    }
    return Plan(demo.cover.title, {demo.number: demo.settings}, tuple(slots[step] for step in demo.steps))


def odds_plan(say: Translator) -> Plan:
    """Drawing without replacement, on the prepared position of Live odds."""
    slots = (
        Slot(
            3,
            say("Arrive"),
            say(
                "On the Classroom page, press Projector in the row “Start here”. If pupils have phones, press Open a "
                "room."
            ),
        ),
        Slot(
            5,
            say("Question"),
            say(
                "Explain the four piles and the backward trick. Ask which cards of the deck would make one now. Press "
                "Next to see them in gold."
            ),
        ),
        Slot(
            4,
            say("Guesses"),
            say(
                "Hand out the worksheets, and press Next. Pupils do exercise 1, and send their guesses. With no "
                "phones, ask for a show of hands at 10%, 30%, 50%, 70% and 90%, and type each with its count, as in "
                "30x8 50x12."
            ),
        ),
        Slot(
            6,
            say("One trial"),
            say(
                "Pupils do exercises 2 and 3. Then press Next, draw card by card, and ask for each new fraction "
                "before it appears. If a wanted card comes early, press Shuffle again."
            ),
        ),
        Slot(
            4,
            say("Many trials"),
            say(
                "Press Next for 10, 100 and 1,000 trials. Pupils copy each share into exercise 4. Ask whose guess "
                "looks good now."
            ),
        ),
        Slot(
            8,
            say("Answer"),
            say(
                "Pupils do exercises 5 to 7 with a calculator. Then press Reveal, and follow the line of misses. The "
                "formula on the next screen is optional."
            ),
        ),
        Slot(
            5,
            say("Putting cards back"),
            say(
                "Press Put cards back. Is the chance now higher, lower or the same? Take guesses, let pupils do "
                "exercise 8, and press Reveal."
            ),
        ),
        Slot(
            6,
            say("Play"),
            say(
                "Press Play, and let the class choose its turns until the real cards answer the question. Then take "
                "two more questions from the game: guess, press Reveal, and play on."
            ),
        ),
        _closing(say, 4, questions=1),
    )
    wanted = next(iter(ready_questions(PREPARED).values()))
    question = say(
        "Late in a game, the deck has {cards} cards. Three of them would make a backward trick, so we want them: "
        "{wanted}. We draw {draws} cards, and do not put them back.",
        cards=len(PREPARED.unseen),
        wanted=say.listing(wanted),
        draws=PREPARED_DRAWS,
    )
    topic = say(
        "Drawing without replacement, for ages 14 to 16. Pupils need to multiply fractions, and a calculator helps"
    )
    sheet = _odds_sheet(say, len(PREPARED.unseen), len(wanted), PREPARED_DRAWS)
    return Plan(say("Will the card that we need come?"), {}, slots, topic=topic, question=question, sheet=sheet)


def _odds_sheet(say: Translator, cards: int, wanted: int, draws: int) -> Sheet:
    write, others = NumberWriter(say), cards - wanted
    chance, put_back = at_least_one(cards, wanted, draws), 1 - Fraction(others, cards) ** draws
    misses = [f"{others - gone}/{cards - gone}" for gone in range(draws)]
    exact, too_many = write.percent(chance), cards // wanted + 1
    exercises = [
        (
            say("Guess, in percent: what is the chance that at least one wanted card comes?"),
            say("Any guess will do. The exact chance is {chance}.", chance=exact),
        ),
        (
            say("What is the chance that the first card is wanted? And that it is not, which we call a miss?"),
            f"{wanted}/{cards}; {misses[0]}",
        ),
        (
            say(
                "The first card was a miss, and stays out. How many cards are in the deck now? What is the chance of "
                "a second miss?"
            ),
            f"{cards - 1}; {misses[1]}",
        ),
        (
            say(
                "Copy from the screen how often a wanted card came in 10, in 100 and in 1,000 trials. Which share do "
                "you trust most?"
            ),
            say(
                "The shares differ from class to class. That of 1,000 trials is usually within 3 percentage points of "
                "{chance}.",
                chance=exact,
            ),
        ),
        (
            say("What is the chance that all four draws miss? Multiply one fraction for each draw."),
            f"{' × '.join(misses)} ≈ {write.percent(1 - chance)}",
        ),
        (
            say("So what is the chance that at least one wanted card comes?"),
            f"{write.percent(1, 0)} − {write.percent(1 - chance)} = {exact}",
        ),
        (
            say(
                "Somebody adds {share} for each draw, and gets {total}. What would they get for {draws} draws? Can "
                "adding be right?",
                share=f"{wanted}/{cards}",
                total=write.percent(draws * wanted / cards, 0),
                draws=too_many,
            ),
            say(
                "{total}, and no chance is more than 100%. Adding counts a trial twice if it brings two wanted cards.",
                total=f"{too_many * wanted * 100 // cards}%",
            ),
        ),
        (
            say(
                "Now each card is put back before the next draw. What is the chance of at least one wanted card? Why "
                "has it changed?"
            ),
            f"1 − {' × '.join([misses[0]] * draws)} ≈ {write.percent(put_back)}. "
            + say("A card that missed can now come again, so a miss no longer improves the deck."),
        ),
    ]
    exit_ = (
        say(
            "A bag holds 8 sweets, and 2 of them are red. You take 2 without looking. What is the chance of at least "
            "one red sweet?"
        ),
        f"1 − 6/8 × 5/7 = {write.exactly(at_least_one(8, 2, 2))}",
    )
    notes = [
        say(
            "Pupils who know dice often use the same fraction for every draw. That answers exercise 8, and not "
            "exercise 6."
        ),
        say(
            "One real draw cannot prove a guess right or wrong. From the third question on, a chart compares the "
            "class's guesses with what happened. It needs dozens of questions to settle."
        ),
    ]
    return Sheet(exercises, exit_, notes)


def own_plan(say: Translator, demos: Sequence[Demo]) -> Plan:
    """A teacher's own line-up."""
    slots = (
        slot._replace(title=say("Demo {number}: {step}", number=demo.number, step=slot.title.lower()))
        for demo in demos
        for slot in demo_plan(say, demo).slots
    )
    return Plan(
        say("Probability with The Game"),
        {demo.number: {} for demo in demos},
        (*slots, _closing(say, 5, questions=len(demos))),
    )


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
            say("The class's tally carries over. Guess the margin, compare 100 samples, and derive the margin."),
        ),
        Slot(
            8,
            say("Demo 5: a request"),
            say("State the partner's rule, guess, sort 1,000 deals, count the requests, and vote on keeping off."),
        ),
        _closing(say, 5, questions=3),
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
            say("Check that Deck is 20, Gold 2 and Draws 2. Guess, deal in pairs, and simulate."),
        ),
        Slot(
            7,
            say("Demo 2: derive and decide"),
            say(
                "Pupils do the exercises. Multiply the chances of the two misses, reveal the answer, and vote on the "
                "ending."
            ),
        ),
        _closing(say, 5, questions=2),
    )
    title = say("Chances with The Game, in 45 minutes, for ages 10 to 13")
    return Plan(title, YOUNGER_DEMOS, slots, younger=True, only_simulated=(1,))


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


def exit_title(say: Translator, questions: int) -> str:
    return say("Exit question") if questions == 1 else say("Exit questions")


def _closing(say: Translator, minutes: int, questions: int) -> Slot:
    text = say("Pupils answer on the worksheet. Then press Menu to download the results and to close the room.")
    return Slot(minutes, exit_title(say, questions), text)


PLANS: Final = {"odds": odds_plan, "class": class_plan, "younger": younger_plan}
"""The ready classes, by their names in the address."""
