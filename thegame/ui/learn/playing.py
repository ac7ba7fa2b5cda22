"""The evening's real play: a few turns with the coach watching one habit, or the last game."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache

from thegame.coach.habits import Chance, Diagnosis, Habit, diagnose
from thegame.course import evening as path
from thegame.course.evening import LEARNER, Step
from thegame.course.progress import Progress, Stretch
from thegame.engine.errors import GameError
from thegame.engine.notation import Record, RecordedTurn, from_link, to_link
from thegame.language import Translator, coaching
from thegame.language.habits import count_words, habit_name, miss_words
from thegame.search import estimates
from thegame.table import Table
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Box, Button, Cards, Heading, Paragraph, ProgressBar, Row, Tone
from thegame.ui.browser import Event
from thegame.ui.drawing.situation import Compared
from thegame.ui.jobs import Call, JobQuestion
from thegame.ui.learn.state import TONIGHT, Learner, Place, Screen, go
from thegame.ui.seat import Seat


@dataclass(frozen=True)
class Counting(JobQuestion):
    """Which chances did these turns hold? `name` tells the game and how far it has come, so one card asks nothing."""

    name: object
    record: Record = field(compare=False)
    numbers: tuple[int, ...]

    def work(self, progress: estimates.Progress | None = None) -> Diagnosis:
        return diagnose(self.record, self.numbers)


@dataclass(frozen=True)
class Playing(Place):
    """The game itself is kept in the progress, so that another tab or another day goes on with it."""

    step: Step
    selected: int | None = None

    @property
    def params(self) -> dict[str, str]:
        return self.step.params

    def table(self, progress: Progress) -> Table | None:
        stretch = progress.evening.games.get(str(self.step))
        return _table(stretch.link) if stretch else None

    def own_turns(self, progress: Progress, table: Table) -> list[RecordedTurn]:
        """The learner's finished turns."""
        first = progress.evening.games[str(self.step)].first
        return [turn for turn in table.turns[first - 1 :] if turn.seat == LEARNER and turn.end]

    def is_over(self, progress: Progress, table: Table) -> bool:
        enough = self.step.habit and len(self.own_turns(progress, table)) >= path.TURNS
        return table.over or bool(enough and not table.moving_bot)

    def _seat(self, table: Table) -> Seat:
        # An evening is short, so the partners play at once. They wait only to hear the learner's requests.
        return Seat(table, LEARNER, selected=self.selected, paused=True)

    def question(self, learner: Learner) -> Call | Counting | None:
        progress = learner.progress
        if (table := self.table(progress)) is None:
            seed = 1000 * (learner.today.toordinal() + 1000 * progress.evening.edits)
            return Call.of(path.dealt, self.step.habit, path.table_size(progress), seed)
        own = tuple(turn.number for turn in self.own_turns(progress, table))
        wanted = table.over or (self.step.habit and own)
        return Counting((table.game.seed, table.revision), table.record, own) if wanted else None

    def answered(self, learner: Learner, answer: object) -> Learner:
        evening, habit = learner.progress.evening, self.step.habit
        if isinstance(answer, Table):
            stretch = Stretch(to_link(answer.record), answer.revision)
            return learner.at(self, evening.changed(games={**evening.games, str(self.step): stretch}))
        found = path.tallies(answer) if isinstance(answer, Diagnosis) else {}
        if habit in found:
            return learner.at(self, evening.changed(practised={**evening.practised, habit: found[habit]}))
        return learner.at(self, evening.changed(after=found)) if found and habit is None else learner

    def update(self, learner: Learner, event: Event) -> Learner:
        progress, evening, name = learner.progress, learner.progress.evening, str(self.step)
        if (table := self.table(progress)) is None or event.revision != table.revision:
            return learner
        if self.is_over(progress, table):
            others = {each: game for each, game in evening.games.items() if each != name}
            return learner.at(self, evening.changed(games=others)) if event.action == "again" else learner
        seat = self._seat(table).update(event)
        place, moved = replace(self, selected=seat.selected), seat.table
        counts_requests = self.step.habit in (None, Habit.REQUESTS) and seat.view.hand
        if event.action == "pause" or not counts_requests:
            moved = path.after_partners(moved)
        if moved is table:
            return learner.at(place)
        more = evening.changed(games={**evening.games, name: replace(evening.games[name], link=to_link(moved.record))})
        return learner.at(
            place, more.evening.having_done(name, clean=True) + more if self.is_over(more, moved) else more
        )

    def scene(self, screen: Screen) -> Scene:
        say, habit = screen.say, self.step.habit
        if (table := self.table(screen.progress)) is None:
            starting = say("The coach is starting up. The first time, this can take a minute.")
            waiting = ProgressBar(say("Dealing…") if screen.learner.search_ready else starting)
            return Scene(None, panel=[Box([back_to_plan(say), waiting], "page")])
        scene = replace(self._seat(table).scene(say), bar=[back_to_plan(say)])
        if table.moving_bot:
            asking = say("Do you want to save a pile for your next turn? Press “Careful” or “Keep off” there.")
            scene = replace(scene, message=asking)
        counted = screen.learner.answer(self.question(screen.learner), Diagnosis)
        if habit:
            scene = _watched(screen, scene, habit, self.own_turns(screen.progress, table), counted)
        elif not table.over:
            scene = replace(scene, panel=[*_unwatched(say, table), *scene.panel])
        return _ended(screen, scene, table, habit, counted) if self.is_over(screen.progress, table) else scene


def back_to_plan(say: Translator) -> Row:
    return Row([go(f"← {say('Tonight')}", {"tab": TONIGHT})])


@lru_cache(maxsize=64)
def _table(link: str) -> Table | None:
    """None for an imported game that cannot be played on, so that a new one is dealt."""
    try:
        return Table.of(from_link(link))
    except GameError:
        return None


def _watched(screen: Screen, scene: Scene, habit: Habit, own: list[RecordedTurn], counted: Diagnosis | None) -> Scene:
    """With the habit's rule, and what the coach has seen of it in the last of the learner's `own` turns."""
    say = screen.say
    rule = screen.learner.syllabus.lesson(int(habit.theme)).rule.in_language(say.language)
    name = Heading(habit_name(say, habit))
    rest = [Paragraph(rule), Paragraph(say("The coach watches only this habit."), "quiet")]
    scene = replace(scene, badge=f"{min(len(own) + scene.playable, path.TURNS)}/{path.TURNS}", panel=[name, *rest])
    if not (own or scene.laid):
        task = say.plural("Play {n} turn of this game.", "Play {n} turns of this game.", path.TURNS)
        return replace(scene, message=f"{task} {rule}")
    if not (own and counted):
        return scene
    latest = [each for each in counted.count(habit).chances if each.number == own[-1].number]
    remark = _remark(say, latest)
    tone: Tone = "warn" if any(each.missed for each in latest) else "good" if latest else "quiet"
    scene = replace(scene, panel=[name, Cards(own[-1].plays, say("You played")), Paragraph(remark, tone), *rest])
    missed = next((each for each in latest if each.missed and each.advice), None)
    if missed and missed.advice and not (scene.laid or scene.selected or scene.may_ask):
        turns = {say("Your turn"): missed.played, say(coaching.COACHS): missed.advice.advised.turn}
        scene = replace(scene, compared=Compared(missed.view, turns))
    # A phone shows the gist in place of the message.
    return replace(scene, gist=f"{remark} {scene.message}") if latest and not scene.laid else scene


def _remark(say: Translator, chances: list[Chance]) -> str:
    if missed := [miss_words(say, each) for each in chances if each.missed]:
        return " ".join([say("You missed a chance in your last turn."), *missed])
    if chances:
        return say("Good: your last turn used the habit.")
    return say("The coach saw no chance for this habit in your last turn.")


def _unwatched(say: Translator, table: Table) -> Iterator[Block]:
    yield Heading(say("A whole game"))
    yield Paragraph(say("Now use all your habits at once. The coach stays silent until the end."))
    if table.record.bots:
        yield Paragraph(say("The bots at this table play like careful people, not like experts."), "quiet")


def _ended(screen: Screen, scene: Scene, table: Table, habit: Habit | None, counted: Diagnosis | None) -> Scene:
    say, result = screen.say, scene.message if table.over else screen.say("That was the last turn for this habit.")
    scene = replace(scene, playable=False, waiting=False, badge="", gist="")
    if counted is None and not screen.learner.error:
        return replace(scene, message=say("The coach is going through your turns…"))
    summary = count_words(say, counted.count(habit)) if habit and counted else ""
    onward = go(say("Go on") if habit else say("See my habits"), {"tab": TONIGHT}, primary=True)
    return replace(scene, message=f"{result} {summary}".strip(), actions=[Button(say("Play again"), "again"), onward])
