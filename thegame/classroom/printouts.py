"""Plans, worksheets and answer keys, each one HTML page that needs no other file."""

from collections.abc import Iterable, Iterator
from importlib.resources import files
from itertools import accumulate
from typing import Final

from markupsafe import Markup

from thegame.classroom.demo import Demo, Exercise
from thegame.classroom.demos import OpeningJump
from thegame.classroom.plan import CLASS_DEMOS, Slot, class_plan, demo_plan, exit_questions
from thegame.engine.errors import phrase
from thegame.language import Translator
from thegame.language.markup import tag

SHEETS: Final = {"plan": phrase("Plan"), "worksheet": phrase("Worksheet"), "key": phrase("Answer key")}
FORMULAS_CSS: Final = (files(__package__) / "formulas.css").read_text(encoding="utf-8")

_CSS: Final = FORMULAS_CSS + (files(__package__) / "printouts.css").read_text(encoding="utf-8")
_BLANK: Final = Markup('<span class="blank"></span>')


def printout(say: Translator, sheet: str, demo: Demo | None = None) -> str:
    """One of `SHEETS`, for a demo or, without one, for the 45-minute class."""
    title = say(demo.TITLE) if demo else say("Probability with The Game, in 45 minutes")
    parts = {"plan": _plan, "worksheet": _worksheet, "key": _key}[sheet](say, demo)
    return Markup(
        '<!doctype html><html lang="{language}"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width"><title>{sheet}: {title}</title><style>{css}</style></head>'
        '<body><main><p class="kind">{sheet}</p><h1>{title}</h1>{parts}</main><footer>{credit}</footer></body></html>'
    ).format(
        language=say.language,
        sheet=say(SHEETS[sheet]),
        title=title,
        css=Markup(_CSS),
        parts=Markup().join(parts),
        credit=say("An unofficial tutor. The Game is by Steffen Benndorf and is published by NSV."),
    )


def _plan(say: Translator, demo: Demo | None) -> Iterator[Markup]:
    topics = [say(each.TOPIC) for each in ([demo] if demo else CLASS_DEMOS)]
    yield _labelled(say("Topic"), ". ".join(topics) + ".")
    yield _labelled(
        say("You need"),
        say("A projector, and a worksheet for each pupil. Devices are optional, and so are cards numbered 2 to 99."),
    )
    yield _labelled(say("The game"), _game(say))
    if demo:
        yield _labelled(say("Question"), _question(say, demo))
    yield _timetable(say, demo_plan(say, demo) if demo else class_plan(say))
    yield _labelled(
        say("On the projector"),
        say(
            "Arrow keys, Page Up and Page Down move through a demo. No answer is on the screen until you reveal it. "
            "The answers are in the key: print it, since the class sees what your screen shows."
        ),
    )


def _worksheet(say: Translator, demo: Demo | None) -> Iterator[Markup]:
    yield Markup("<p>{} {} {} {}</p>").format(
        say("Name"), Markup('<span class="blank long"></span>'), say("Date"), _BLANK
    )
    yield tag("p", _game(say))
    for each in [demo] if demo else CLASS_DEMOS:
        yield _section("" if demo else say(each.TITLE), _tasks(say, each, brief=not demo))
    if not demo:
        yield _section(say("Exit questions"), [_exercises(exit_questions(say))])


def _tasks(say: Translator, demo: Demo, *, brief: bool) -> Iterator[Markup]:
    """In the class's sheet a later question must not give an earlier answer away."""
    question = demo.question_on_paper(say) if brief else demo.question(say)
    yield _labelled(
        say("Predict"), Markup("{} {} {} {}").format(demo.assumption(say), question, say("My guess:"), _BLANK)
    )
    if not brief or demo == CLASS_DEMOS[0]:
        yield _labelled(say("Try"), demo.with_real_cards(say))
        columns = (say("Median"), say("Mean")) if isinstance(demo, OpeningJump) else demo.groups(say)
        yield _table(("", *columns), ((row, *[""] * len(columns)) for row in _experiments(say)), "form")
    yield _labelled(say("Derive"), "")
    yield _exercises(demo.exercises(say))
    decision = demo.decision(say)
    boxes = Markup(" ").join(Markup('<span class="box">{}</span>').format(option) for option in decision.options)
    yield _labelled(say("Decide"), Markup("{}<br>{} {} {}").format(decision.question, boxes, say("Why?"), _BLANK))


def _key(say: Translator, demo: Demo | None) -> Iterator[Markup]:
    for each in [demo] if demo else CLASS_DEMOS:
        yield _section("" if demo else say(each.TITLE), _answers(say, each))
    if not demo:
        yield _section(say("Exit questions"), [_exercises(exit_questions(say), answered=True)])


def _answers(say: Translator, demo: Demo) -> Iterator[Markup]:
    trap, decision = demo.trap(say), demo.decision(say)
    yield _labelled(say("Question"), _question(say, demo))
    yield _table((), demo.derivation(say), "derivation")
    yield _labelled(say("Usual mistake: {value}", value=demo.SCALE.write(say, trap.value)), trap.why)
    yield _exercises(demo.exercises(say), answered=True)
    verdict = Markup("{} <mark>{}.</mark> {}").format(decision.question, decision.options[decision.right], decision.why)
    yield _labelled(say("Decide"), verdict)
    yield tag("aside", (tag("p", note) for note in demo.notes(say)))


def _game(say: Translator) -> str:
    return say(
        "The deck has the cards 2 to 99. Two piles rise from 1 and two fall from 100, and the team tries to play "
        "every card in small jumps. A card exactly 10 against a pile's direction fits too: the backward trick."
    )


def _experiments(say: Translator) -> tuple[str, ...]:
    return say("My deals"), say("Our class"), say("10 simulated deals"), say("1,000 simulated deals")


def _question(say: Translator, demo: Demo) -> str:
    return f"{demo.assumption(say)} {demo.question(say)}".strip()


def _timetable(say: Translator, slots: tuple[Slot, ...]) -> Markup:
    ends = accumulate(slot.minutes for slot in slots)
    rows = ((f"{end - slot.minutes}–{end}", slot.title, slot.text) for slot, end in zip(slots, ends, strict=True))
    return _table((say("Minutes"), say("Step"), say("What happens")), rows, "timetable")


def _exercises(exercises: Iterable[Exercise], *, answered: bool = False) -> Markup:
    item = Markup("<li>{} <mark>{}</mark></li>" if answered else '<li class="open">{}</li>')
    return tag("ol", (item.format(*exercise) for exercise in exercises))


def _table(head: Iterable[str], rows: Iterable[Iterable[str]], kind: str) -> Markup:
    titles = [tag("th" if title else "td", title) for title in head]
    body = (tag("tr", (tag("td", cell) for cell in row)) for row in rows)
    return tag(f"table.{kind}", titles and tag("tr", titles), body)


def _section(title: str, parts: Iterable[Markup]) -> Markup:
    return tag("section", title and tag("h2", title), parts)


def _labelled(label: str, text: str) -> Markup:
    return Markup("<p><b>{}.</b> {}</p>").format(label, text)
