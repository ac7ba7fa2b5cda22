"""Each kind of task that a room puts to its pupils: how a device shows it, and its answers as the results list them."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from io import StringIO
from typing import Final, NamedTuple

from thegame.coach import Grade
from thegame.engine.errors import GameError, phrase
from thegame.engine.game import Game
from thegame.engine.notation import read_turn
from thegame.engine.rules import Rules, Turn, write_turn
from thegame.engine.view import View
from thegame.language import Translator
from thegame.language.coaching import grade_name
from thegame.store.rooms import Answer, Kind, Phase, Room, Task
from thegame.store.tables import server_tables
from thegame.store.tables.seating import Seating
from thegame.store.tables.state import Score
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Button, Field, Figure, Heading, Link, Paragraph
from thegame.ui.browser import Event
from thegame.ui.classroom.blocks import Hand, options, question_cards
from thegame.ui.classroom.demo import Demo, Question, settings_of
from thegame.ui.classroom.entries import read_count, read_guess
from thegame.ui.classroom.folder import DemoFolder
from thegame.ui.classroom.games import after_turns, prepared_game, read_turns, write_turns
from thegame.ui.classroom.odds import DrawQuestion
from thegame.ui.turn import Attempt
from thegame.ui.visit import Visit


class Cells(NamedTuple):
    """The end of a row of the results."""

    answer: str
    details: str = ""
    unit: str = ""
    exact: str = ""
    grade: str = ""


@dataclass(frozen=True)
class PupilTask:
    """A task in one visitor's language, for one `pupil`, who has `typed` something that may be `mistyped`."""

    visit: Visit
    room: Room
    demos: DemoFolder
    task: Task
    pupil: int = 0
    typed: str = ""
    mistyped: bool = False

    def scene(self) -> Scene:
        raise NotImplementedError

    def answer(self, event: Event) -> Answer | None:
        """What the pupil answers by this event, if anything."""
        return None

    def about(self) -> tuple[str, str, str]:
        """The activity, the question and the settings, for the results."""
        raise NotImplementedError

    def cells(self, answer: Answer) -> Cells:
        raise NotImplementedError

    @property
    def say(self) -> Translator:
        return self.visit.say

    @property
    def given(self) -> Answer | None:
        return self.room.answers(self.task).get(self.pupil)

    @cached_property
    def demo(self) -> Demo:
        """Only for a task that has one."""
        return self.demos.read(self.task.demo, settings_of(self.task))

    def in_demo(self, step: str) -> tuple[str, str, str]:
        return step, self.demo.cover.title, self.demo.describe(self.say, self.task)


class Guessing(PupilTask):
    """A demo's question, or one of Live odds."""

    @cached_property
    def question(self) -> Question:
        if self.task.demo:
            return self.demo.question_of(self.task)
        return DrawQuestion.of(self.task).for_pupils(self.say, self.room)

    def scene(self) -> Scene:
        say, room, question, phase = self.say, self.room, self.question, self.room.phase_of(self.task)
        blocks: list[Block] = [Heading(self.demo.cover.title if self.task.demo else say("Live odds"))]
        blocks += [*question_cards(question), Paragraph(question.whole)]
        if phase is Phase.OPEN:
            label = say("Your guess, in percent") if question.scale.unit else say("Your guess")
            blocks.append(Field(label, "guess", self.typed, enter="send", invalid=self.mistyped, digits=True))
            blocks.append(Button(say("Send"), "send", primary=True))
        if self.given:
            blocks.append(Figure(question.scale.write(say, self.given.value), say("is your guess")))
        if phase is Phase.REVEALED:
            blocks.append(Figure(question.scale.write(say, question.answer), say("is the answer")))
        if phase is Phase.REVEALED and question.outcome:
            rounds = map(self.demo.guessing, range(settings_of(self.task).get("round", 1)))
            mine = (room.answers(each).get(self.pupil) if room.is_revealed(each) else None for each in rounds)
            blocks.append(Paragraph(question.outcome([(each.value,) if each else () for each in mine]), "good"))
        return Scene(None, panel=blocks)

    def answer(self, event: Event) -> Answer | None:
        return Answer(read_guess(self.typed or event.value, self.question.scale)) if event.action == "send" else None

    def about(self) -> tuple[str, str, str]:
        if self.task.demo:
            return self.in_demo(self.say("Predict"))
        wanted = self.question.table[0]
        return self.say("Live odds"), self.question.text, f"{wanted.label}: {_spaced(wanted.cards)}"

    def cells(self, answer: Answer) -> Cells:
        scale = self.question.scale
        guess, exact = (
            self.say.number(float(each) * scale.factor, scale.digits) for each in (answer.value, self.question.answer)
        )
        # Live odds works its answer out only at Reveal.
        is_known = self.task.demo or self.room.is_revealed(self.task)
        return Cells(guess, answer.detail, scale.unit or scale.counts, exact if is_known else "")


class Dealing(PupilTask):
    """A hand for a demo's tally. The answer is its group, and the detail its cards."""

    def scene(self) -> Scene:
        say, title = self.say, Heading(self.demo.cover.title)
        if self.given is None:
            invitation = Paragraph(say("Everybody gets one deal of their own. Yours will appear on the projector."))
            return Scene(None, panel=[title, invitation, Button(say("Deal my cards"), "deal", primary=True)])
        cards, lit, verdict = self.demo.trial.shown(list(map(int, self.given.detail.split())))
        return Scene(None, panel=[title, Hand.of(cards, lit), Paragraph(verdict, "good" if len(lit) else "plain")])

    def answer(self, event: Event) -> Answer | None:
        # One deal each: dealing until one likes the hand would bias the class.
        if event.action != "deal" or self.given:
            return None
        cards = self.demo.trial.fresh_cards()
        return Answer(self.demo.trial.group_of(cards), _spaced(cards))

    def about(self) -> tuple[str, str, str]:
        return self.in_demo(self.say("Try"))

    def cells(self, answer: Answer) -> Cells:
        trial, cards = self.demo.trial, [int(word) for word in answer.detail.split() if word.isdecimal()]
        return Cells(str(trial.groups[int(answer.value)]), _spaced(trial.shown(cards)[0]) if cards else answer.detail)


class Choosing(PupilTask):
    """A vote between some turns: those of a demo's decision, or those on offer in the class's game."""

    @cached_property
    def position(self) -> tuple[View, Sequence[Turn]]:
        if not self.task.demo:
            played, offered = self.task.about.split(";")
            return prepared_game(played).view(), read_turns(offered)
        if (decision := self.demo.decision) is None:
            raise GameError(phrase("There is no demo {number}."), number=self.task.demo)
        return decision.view, decision.plays

    @property
    def grades(self) -> list[Grade]:
        """Of the class's game, once they are revealed."""
        return list(map(Grade, self.room.solution(self.task) or ()))

    def scene(self) -> Scene:
        say, (view, turns), phase = self.say, self.position, self.room.phase_of(self.task)
        if decision := self.demo.decision if self.task.demo else None:
            question, why, right = decision.question, decision.why, [decision.better]
        else:
            question = say("Which turn should we play?")
            why = say("The vote is over. The coach likes the turns with a tick.")
            right = [index for index, grade in enumerate(self.grades) if grade.is_right]
        is_over, mine = phase is Phase.REVEALED, int(self.given.value) if self.given else None
        offers = options(
            say,
            turns,
            self.room.answers(self.task) if is_over else {},
            names=decision.names if decision else (),
            chosen=mine,
            right=right if is_over else (),
            verdicts=[grade_name(say, grade) for grade in self.grades],
            enabled=phase is Phase.OPEN,
        )
        words = Paragraph(why, "good") if is_over else Paragraph(question)
        return Scene(view, hinted=() if mine is None else turns[mine], panel=[words, offers])

    def answer(self, event: Event) -> Answer | None:
        return Answer(read_count(event.value, range(len(self.position[1])))) if event.action == "choose" else None

    def about(self) -> tuple[str, str, str]:
        say, view = self.say, self.position[0]
        if self.task.demo:
            return self.in_demo(say("Decide"))
        position = say("Piles: {tops}; hand: {hand}", tops=_spaced(view.tops), hand=_spaced(view.hand))
        return say("Vote on a turn"), say("Which turn should we play?"), position

    def cells(self, answer: Answer) -> Cells:
        say, index = self.say, int(answer.value)
        if decision := self.demo.decision if self.task.demo else None:
            grade = say("Better turn") if index == decision.better else say("Weaker turn")
            return Cells(decision.names[index], exact=decision.names[decision.better], grade=grade)
        grade = grade_name(say, self.grades[index]) if self.grades else ""
        return Cells(write_turn(self.position[1][index]), grade=grade)


class PlayingTheDeal(PupilTask):
    """The common deal. The answer's detail is the pupil's game, so a reload neither loses it nor takes a turn back."""

    @cached_property
    def progress(self) -> tuple[str, Game, Attempt]:
        """The turns played, the game after them, and the cards laid since."""
        played, _, laid = (self.given.detail if self.given else "").partition(";")
        game = after_turns(Game.deal(Rules(players=1), int(self.task.about)), played)
        return played, game, Attempt(game.view(), read_turn(laid) if laid else ())

    def scene(self) -> Scene:
        say, (_, game, attempt) = self.say, self.progress
        badge = say("Pupil {number}", number=self.pupil)
        if game.outcome:
            over = say("Game over. Cards left: {cards}. Look at the projector!", cards=game.cards_left)
            return Scene(game.view(), message=over, badge=badge)
        return attempt.scene(say, message=say("The whole class has this deal. Tap a card, then a pile."), badge=badge)

    def answer(self, event: Event) -> Answer | None:
        played, game, attempt = self.progress
        if game.outcome:
            return None
        attempt = attempt.update(event)
        if attempt.error:
            raise attempt.error
        if not attempt.finished:
            return Answer(game.cards_left, f"{played};{write_turn(attempt.turn) if attempt.turn else ''}", False)
        game, played = game.play_turn(attempt.turn), write_turns([*read_turns(played), attempt.turn])
        return Answer(game.cards_left, f"{played};", game.outcome is not None)

    def about(self) -> tuple[str, str, str]:
        say = self.say
        return say("One deal for all"), say("How many cards were left?"), say("Deal {seed}", seed=self.task.about)

    def cells(self, answer: Answer) -> Cells:
        return Cells(str(int(answer.value)), "" if answer.finished else self.say("still playing"), self.say("cards"))


class FindingSeat(PupilTask):
    """The way to the pupil's team. Its table keeps the score, so this task has no answers."""

    def scene(self) -> Scene:
        say, seating = self.say, Seating(self.room, server_tables())
        if (table := seating.table_of(self.pupil, self.visit.browser)) is None:
            waiting = Paragraph(say("The teacher is about to seat you. Keep this page open."))
            return Scene(None, panel=[Heading(say("Teams at tables")), waiting])
        number = say("Table {number}", number=seating.tables.index(table) + 1)
        how = say("Every table has the same deal. Show your hand to nobody, and name no numbers.")
        go = Link(say("Sit down"), self.visit.link("play", table=table.name), primary=True)
        return Scene(None, panel=[Heading(number), Paragraph(how), go])


TASKS: Final[dict[Kind, type[PupilTask]]] = {
    Kind.GUESS: Guessing,
    Kind.ODDS: Guessing,
    Kind.HAND: Dealing,
    Kind.DECIDE: Choosing,
    Kind.TURN: Choosing,
    Kind.DEAL: PlayingTheDeal,
    Kind.TABLES: FindingSeat,
}


def results_csv(visit: Visit, room: Room, demos: DemoFolder, tables: Iterable[Sequence[Score]]) -> str:
    """A row for each answer and each table's score. No cell begins with a pupil's text.

    It has a byte-order mark, and semicolons where the comma is decimal, as spreadsheets expect.
    """
    say, text = visit.say, StringIO()
    writer = csv.writer(text, delimiter=";" if say.language == "ru" else ",")
    head = Cells(say("Answer"), say("Details"), say("Unit"), say("Exact answer"), say("Grade"))
    writer.writerow((say("Activity"), say("Question"), say("Settings"), say("Pupil"), *head))
    for task in room.tasks:
        asked, answers = TASKS[task.kind](visit, room, demos, task), list(_answers(say, room, task))
        try:
            rows = [(*asked.about(), pupil, *asked.cells(answer)) for pupil, answer in answers]
        except (GameError, LookupError):
            # The notebook has gone, or changed since. Its answers still count.
            about = task.kind, str(task.demo), task.about
            rows = [(*about, pupil, *Cells(f"{answer.value:g}", answer.detail)) for pupil, answer in answers]
        writer.writerows(rows)
    for number, scores in enumerate(tables, 1):
        for score in scores:
            deal = f"{say('Table {number}', number=number)}; {say('Deal {seed}', seed=score.deal)}"
            seats = (
                f"{seat}: {say('Bot {seat}', seat=seat) if name is None else name or say('Player {seat}', seat=seat)}"
                for seat, name in enumerate(score.names, 1)
            )
            cells = Cells(str(score.cards_left), say("practice") if score.practice else "", say("cards"))
            writer.writerow((say("Teams at tables"), say("How many cards were left?"), deal, "; ".join(seats), *cells))
    return "\ufeff" + text.getvalue()


def _answers(say: Translator, room: Room, task: Task) -> Iterator[tuple[str, Answer]]:
    """Each with its pupil's number, and then those that the teacher typed."""
    yield from ((str(pupil), answer) for pupil, answer in sorted(room.answers(task).items()))
    typed: Iterable[float] = room.typed(task)
    if task.kind is Kind.HAND:
        typed = (group for group, hands in enumerate(typed) for _ in range(int(hands)))
    yield from (("", Answer(value, say("typed in"))) for value in typed)


def _spaced(cards: Iterable[int]) -> str:
    return " ".join(map(str, cards))
