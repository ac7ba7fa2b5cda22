"""Plans, worksheets and answer keys, each one HTML page that needs no other file. The demos' notebooks fill them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Final

from markupsafe import Markup

from thegame.engine.errors import GameError, phrase
from thegame.engine.rules import PILES
from thegame.language import Translator
from thegame.language.markup import tag
from thegame.language.names import turn_words
from thegame.store.rooms import Rooms
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Box, Button, Link, Print, Row
from thegame.ui.browser import Event
from thegame.ui.classroom.blocks import STATIC, ClassBoard, Paper
from thegame.ui.classroom.demo import Decision, Demo, Question, Sheet
from thegame.ui.classroom.folder import DemoFolder
from thegame.ui.classroom.plans import PLANS, Plan, demo_plan, exit_title, own_plan
from thegame.ui.loop import Download, Page, State
from thegame.ui.visit import Visit

SHEETS: Final = {"plan": phrase("Plan"), "worksheet": phrase("Worksheet"), "key": phrase("Answer key")}

_CSS: Final = (STATIC / "printouts.css").read_text(encoding="utf-8")
_BLANK: Final = Markup('<span class="blank"></span>')
_LISTED_UNSEEN: Final = 8
_LISTED_CARDS: Final = 12


def sheet_links(visit: Visit, about: Mapping[str, object], *, key: bool = True, current: str = "") -> list[Link]:
    """The links to the printouts that these parameters name. Pupils' devices get none to the key."""
    return [
        Link(visit.say(name), visit.link("classroom", print=sheet, **about), primary=sheet == current)
        for sheet, name in SHEETS.items()
        if sheet != "key" or (key and visit.may_see_keys)
    ]


@dataclass(frozen=True, kw_only=True)
class Printed(State):
    document: str = field(default="", repr=False)
    name: str = ""
    about: Mapping[str, object] = field(default_factory=dict)
    """The parameters that the other sheets' links share."""


@dataclass(frozen=True)
class Printing(Page[Printed]):
    """The page that shows a printout."""

    rooms: Rooms
    demos: DemoFolder

    board = ClassBoard

    def arrive(self, blank: State) -> Printed:
        say, params = self.visit.say, self.visit.params
        about: Mapping[str, object]
        try:
            if self._sheet == "key" and not self.visit.may_see_keys:
                raise GameError(phrase("Answer keys open only on the computer that runs the tutor."))
            if (number := self.visit.number("sheet")) is not None:
                demos = [self._demo(number, params)]
                plan, name, about = demo_plan(say, demos[0]), f"demo{number}", {"sheet": number, **demos[0].settings}
            elif line_up := self.demos.line_up(params):
                demos = [self._demo(each, {}) for each in line_up]
                plan, name, about = own_plan(say, demos), "own", {"line-up": params["line-up"]}
            else:
                name = params["plan"] if params.get("plan") in PLANS else "class"
                plan, about = PLANS[name](say), {"plan": name}
                demos = [self._demo(*each) for each in plan.demos.items()]
        except GameError as error:
            return Printed(error=error)
        return Printed(document=str(_printout(say, self._sheet, plan, demos)), name=name, about=about)

    def update(self, state: Printed, event: Event) -> Printed:
        return state

    def download_or_link(self, state: Printed, event: Event) -> Download | None:
        name = f"{state.name}-{self._sheet}-{self.visit.language}.html"
        return Download(name, state.document) if event.action == "download" and state.document else None

    def scene(self, state: Printed) -> Scene:
        say, title = self.visit.say, self.visit.say(SHEETS[self._sheet])
        home = Link(say("All demos"), self.visit.link("classroom"))
        tabs = Row([home, *sheet_links(self.visit, state.about, current=self._sheet)])
        ways_out = Row([Button(say("Download"), "download"), Print(say("Print"))])
        blocks = [tabs, ways_out, Paper(title, state.document)] if state.document else [home]
        return Scene(None, title=title, panel=[Box(blocks, "preview")])

    def _demo(self, number: int, settings: Mapping[str, object]) -> Demo:
        """As the teacher's screen shows it, but for the `settings` that the link or the plan names."""
        return self.demos.read(number, {**self.rooms.of(self.visit.browser).sliders(number), **settings})

    @property
    def _sheet(self) -> str:
        return named if (named := self.visit.params.get("print", "")) in SHEETS else "plan"


def _printout(say: Translator, sheet: str, plan: Plan, demos: Sequence[Demo]) -> str:
    """One of `SHEETS`, for a plan and the demos that it runs."""
    parts = {"plan": _plan, "worksheet": _worksheet, "key": _key}[sheet](say, plan, demos)
    return Markup(
        '<!doctype html><html lang="{language}"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width"><title>{sheet}: {title}</title><style>{css}</style></head>'
        '<body><main><p class="kind">{sheet}</p><h1>{title}</h1>{parts}</main><footer>{credit}</footer></body></html>'
    ).format(
        language=say.language,
        sheet=say(SHEETS[sheet]),
        title=plan.title,
        css=Markup(_CSS),
        parts=Markup().join(parts),
        credit=say("An unofficial tutor. The Game is by Steffen Benndorf and is published by NSV."),
    )


def _plan(say: Translator, plan: Plan, demos: Sequence[Demo]) -> Iterator[Markup]:
    yield _labelled(say("Topic"), (plan.topic or ". ".join(demo.cover.topic for demo in demos)) + ".")
    yield _labelled(
        say("You need"),
        say("A projector, and a worksheet for each pupil. Devices are optional, and so are cards numbered 2 to 99."),
    )
    yield _labelled(say("The game"), _game(say))
    if plan.question or len(demos) == 1:
        yield _labelled(say("Question"), plan.question or demos[0].questions[0].whole)
    ends = accumulate(slot.minutes for slot in plan.slots)
    rows = ((f"{end - slot.minutes}–{end}", slot.title, slot.text) for slot, end in zip(plan.slots, ends, strict=True))
    yield _table((say("Minutes"), say("Step"), say("What happens")), rows, "timetable")
    yield _labelled(
        say("On the projector"),
        say(
            "Arrow keys, Page Up and Page Down move through a demo. No answer is on the screen until you reveal it. "
            "The answers are in the key: print it, since the class sees what your screen shows."
        ),
    )


def _worksheet(say: Translator, plan: Plan, demos: Sequence[Demo]) -> Iterator[Markup]:
    yield Markup("<p>{} {} {} {}</p>").format(
        say("Name"), Markup('<span class="blank long"></span>'), say("Date"), _BLANK
    )
    yield tag("p", _game(say))
    if plan.sheet:
        yield tag("section.roomy", tag("p", plan.question), _exercises(plan.sheet.exercises, answered=False))
    for demo in demos:
        yield _section(demo.cover.title if len(demos) > 1 else "", _tasks(say, plan, demo))
    yield from _exit(say, plan, demos, answered=False)


def _tasks(say: Translator, plan: Plan, demo: Demo) -> Iterator[Markup]:
    """No question may give the answer to an earlier one away."""
    question, trial = demo.questions[0], demo.trial
    if demo.has_rounds:
        yield _labelled(say("Predict"), question.on_paper or question.whole)
        head = say("Round"), say("My chance, %"), say("What happened: 100 or 0"), say("Penalty")
        yield _table(head, ((str(round_), "", "", "") for round_ in range(1, len(demo.questions) + 1)), "form")
    else:
        asked = question.on_paper or question.whole
        yield _labelled(say("Predict"), Markup("{} {} {}").format(asked, say("My guess:"), _BLANK))
        yield from _cards(question)
    if trial.by_hand and trial.task is None:
        yield _labelled(say("Try"), trial.by_hand)
        columns = trial.columns or ([say("Mean")] if isinstance(trial.groups, range) else trial.groups)
        rows = say("My deals"), say("Our class"), say("10 simulated deals"), say("1,000 simulated deals")
        yield _table(("", *columns), ((row, *[""] * len(columns)) for row in rows), "form")
    if exercises := _sheet(plan, demo).exercises:
        yield _labelled(say("Derive"), "")
        yield _exercises(exercises, answered=False)
    if decision := _decision(plan, demo):
        boxes = Markup(" ").join(tag("span.box", option) for option in _options(say, decision))
        yield _labelled(say("Decide"), Markup("{}<br>{}").format(_position(say, decision), decision.question))
        yield Markup("<p>{} {} {}</p>").format(boxes, say("Why?"), _BLANK)


def _key(say: Translator, plan: Plan, demos: Sequence[Demo]) -> Iterator[Markup]:
    if plan.sheet:
        notes = tag("aside", (tag("p", note) for note in plan.sheet.notes))
        yield _section("", [tag("p", plan.question), _exercises(plan.sheet.exercises, answered=True), notes])
    for demo in demos:
        yield _section(demo.cover.title if len(demos) > 1 else "", _answers(say, plan, demo))
    yield from _exit(say, plan, demos, answered=True)


def _answers(say: Translator, plan: Plan, demo: Demo) -> Iterator[Markup]:
    sheet, scale = _sheet(plan, demo), demo.questions[-1].scale
    answered = [
        Markup("{} <mark>{}</mark>").format(each.whole, scale.write(say, each.answer)) for each in demo.questions
    ]
    if demo.has_rounds:
        outcomes = (each.outcome(()) if each.outcome else "" for each in demo.questions)
        yield tag("ol", (tag("li", text, " ", outcome) for text, outcome in zip(answered, outcomes, strict=True)))
    else:
        yield _labelled(say("Question"), answered[0])
        yield from _cards(demo.questions[0])
    if demo.number not in plan.only_simulated:
        yield _table((), ((text, _mathml(latex)) for text, latex in demo.derivation.lines), "derivation")
        if mistake := demo.derivation.mistake:
            yield _labelled(say("Usual mistake: {value}", value=scale.write(say, mistake[0])), mistake[1])
    yield _exercises(sheet.exercises, answered=True)
    if decision := _decision(plan, demo):
        better = _options(say, decision)[decision.better]
        verdict = Markup("{} {} <mark>{}.</mark> {}")
        yield _labelled(
            say("Decide"), verdict.format(_position(say, decision), decision.question, better, decision.why)
        )
    if sheet.notes:
        yield tag("aside", (tag("p", note) for note in sheet.notes))


def _exit(say: Translator, plan: Plan, demos: Sequence[Demo], *, answered: bool) -> Iterator[Markup]:
    sheets = [plan.sheet] if plan.sheet else [_sheet(plan, demo) for demo in demos]
    if questions := [sheet.exit for sheet in sheets if sheet.exit]:
        yield _section(exit_title(say, len(questions)), [_exercises(questions, answered=answered)])


def _cards(question: Question) -> Iterator[Markup]:
    """The cards of a question's table. A whole deck would fill the page, so it is left out."""
    listed = ((each.label, each.cards) for each in question.table if len(each.cards) <= _LISTED_CARDS)
    if words := "; ".join(f"{label}: {' '.join(map(str, cards))}" for label, cards in listed):
        yield tag("p", f"{words}.")


def _sheet(plan: Plan, demo: Demo) -> Sheet:
    return demo.younger if plan.younger and demo.younger else demo.sheet


def _decision(plan: Plan, demo: Demo) -> Decision | None:
    return None if demo.number in (*plan.only_simulated, *plan.undecided) else demo.decision


def _options(say: Translator, decision: Decision) -> list[str]:
    return [f"{name} ({turn_words(say, turn)})" for name, turn in zip(decision.names, decision.plays, strict=True)]


def _position(say: Translator, decision: Decision) -> str:
    view = decision.view
    tops = ", ".join(f"{pile}{'↑' if pile.rises else '↓'}\u00a0{view.tops[pile]}" for pile in PILES)
    words = say("Piles: {tops}; hand: {hand}", tops=tops, hand=" ".join(map(str, view.hand))) + "."
    if len(view.unseen) > _LISTED_UNSEEN:
        return words
    return f"{words} " + say("The cards still to come are {cards}.", cards=say.listing(view.unseen))


def _game(say: Translator) -> str:
    return say(
        "The deck has the cards 2 to 99. Two piles rise from 1 and two fall from 100, and the team tries "
        "to play every card in small steps. A card exactly 10 against a pile's direction fits too: the "
        "backward trick."
    )


def _exercises(exercises: Iterable[tuple[str, str]], *, answered: bool) -> Markup:
    item = Markup("<li>{} <mark>{}</mark></li>" if answered else '<li class="open">{}</li>')
    return tag("ol", (item.format(*exercise) for exercise in exercises))


def _table(head: Iterable[str], rows: Iterable[Iterable[str]], kind: str) -> Markup:
    titles = [tag("th" if title else "td", title) for title in head]
    body = (tag("tr", (tag("td", cell) for cell in row)) for row in rows)
    return tag(f"table.{kind}", titles and tag("tr", titles), body)


def _section(title: str, parts: Iterable[Markup]) -> Markup:
    return tag("section", title and tag("h2", title), parts)


def _mathml(latex: str) -> Markup:
    """For a page that stands alone: browsers draw it with no script and no font of ours."""
    from latex2mathml.converter import convert

    # A comma in a number is no operator, and needs no space after it.
    return Markup(convert(latex.replace("{,}", r"\text{,}")).replace("<math ", '<math displaystyle="true" ', 1))


def _labelled(label: str, text: str) -> Markup:
    return Markup("<p><b>{}.</b> {}</p>").format(label, text)
