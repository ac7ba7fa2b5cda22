"""The teacher's controls: the steps above a demo, and the buttons and fields below it."""

from collections.abc import Sequence

from markupsafe import Markup

from thegame.classroom.demos.jump import JUMPS, OpeningJump
from thegame.classroom.entries import Entries
from thegame.classroom.lesson import BATCHES, LINES, MOST_TRIED, STEP_NAMES, Lesson, Step
from thegame.language import Translator
from thegame.language.markup import tag
from thegame.ui.classroom.html import BACK_KEYS, FORWARD_KEYS, button, form


def steps(say: Translator, lesson: Lesson) -> Markup:
    tabs = (
        button(
            tag("span", tag("i", str(step + 1)), tag("span", say(STEP_NAMES[step]))),
            "step",
            int(step),
            css="quiet",
            aria_current="step" if step is lesson.step else None,
        )
        for step in Step
    )
    return tag("nav.steps", *tabs, aria_label=say("Steps"))


def remote(say: Translator, lesson: Lesson, entries: Entries, onward: Sequence[Markup]) -> list[Markup]:
    """`onward` links take the place of the controls once the demo is over."""
    finished = lesson.step is Step.DECIDE and lesson.settled
    forward = say("Reveal") if lesson.is_about_to_reveal else say("Next")
    return [
        button(say("Back"), "back", enabled=lesson.step is not Step.PREDICT, data_keys=BACK_KEYS),
        tag("div.middle", *(onward if finished else _controls(say, lesson, entries))),
        button(forward, "next", css="primary", enabled=not finished, data_keys=FORWARD_KEYS),
        _kept_elsewhere(say, lesson, entries),
    ]


def _controls(say: Translator, lesson: Lesson, entries: Entries) -> list[Markup]:
    demo = lesson.demo
    reveal = [] if lesson.revealed or lesson.is_about_to_reveal else [button(say("Reveal"), "reveal")]
    match lesson.step:
        case Step.PREDICT:
            guesses = (demo.SCALE.write(say, guess) for guess in entries.guesses.get(demo, ()))
            typed = " ".join(guess.strip("<>%") for guess in guesses)
            label = (
                say("Guesses in percent, separated by spaces")
                if demo.SCALE.unit
                else say("Guesses, separated by spaces")
            )
            return [form(say, "guesses", [(label, typed)], "wide")]
        case Step.TRY:
            deal = button(say("Deal again"), "try", enabled=lesson.tried < MOST_TRIED)
            tally = entries.tally(demo.experiment)
            if isinstance(demo, OpeningJump):
                jumps = " ".join(str(jump) for jump, count in zip(JUMPS, tally, strict=True) for _ in range(count))
                return [deal, form(say, "tally", [(say("Jumps from real cards, separated by spaces"), jumps)], "wide")]
            return [deal, form(say, "tally", zip(demo.groups(say), (str(count or "") for count in tally), strict=True))]
        case Step.SIMULATE:
            room = lesson.ordered < demo.MOST_DEALS
            return [
                *(
                    button(
                        f"+{say.number(batch)}",
                        "deal",
                        batch,
                        enabled=room,
                        aria_label=say("Deal {n} more", n=say.number(batch)),
                    )
                    for batch in BATCHES
                ),
                button(
                    say("Resume") if lesson.paused else say("Pause"), "pause", enabled=lesson.dealt < lesson.ordered
                ),
                button(say("Reset"), "clear", enabled=lesson.dealt > 0),
                *reveal,
            ]
        case Step.DERIVE if lesson.line <= LINES:
            return [tag("span.tg-muted", say("Line {line} of {lines}", line=lesson.line, lines=LINES)), *reveal]
    return []


def _kept_elsewhere(say: Translator, lesson: Lesson, entries: Entries) -> Markup:
    """After a slider has moved, say where the class's entries went."""
    demo = lesson.demo
    kept = entries.guesses if lesson.step is Step.PREDICT else entries.tallies
    others = [other for other in kept if demo.owns(other) and other != demo]
    if lesson.step > Step.TRY or not others:
        return Markup()
    return tag(
        "p.kept", say("What you typed for other settings is kept ({settings}).", settings=others[-1].describe(say))
    )
