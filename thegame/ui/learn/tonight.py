"""The path for one evening: its first questions, its plan, its exercises, and the habits before and after."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from thegame.coach.habits import Diagnosis, Habit
from thegame.course import evening as path
from thegame.course.evening import LESSON, PLAY, QUIZ, Step
from thegame.course.lessons import CourseLesson
from thegame.course.progress import Evening, Progress, Tally, solving
from thegame.engine.notation import to_link
from thegame.engine.rules import MOST_PLAYERS
from thegame.language import Translator
from thegame.language.habits import habit_name
from thegame.store.library import Entry
from thegame.ui.board import Scene
from thegame.ui.board.blocks import (
    Block,
    Box,
    Button,
    Choice,
    Fold,
    Grid,
    Heading,
    Hero,
    Paragraph,
    ProgressBar,
    Row,
    Tile,
)
from thegame.ui.browser import Event, whole_number
from thegame.ui.learn.answering import Answering, Assignment
from thegame.ui.learn.guided import Guided
from thegame.ui.learn.playing import Counting, Playing, back_to_plan
from thegame.ui.learn.state import TONIGHT, Learner, Screen, TabPlace, go, section


def on_path(params: Mapping[str, str], learner: Learner) -> "EveningPlan | PathExercise | Playing":
    """An address that makes no sense leads to the plan."""
    habit, progress = next((habit for habit in Habit if habit == params.get("habit")), None), learner.progress
    step = Step(habit, params.get("step", LESSON))
    if habit is None:
        if progress.evening.begun and step in QUIZ:
            return PathExercise(path.position(progress, step)[1], step, is_quick=True)
        return Playing(step) if step == path.LAST_GAME and path.before(progress) else EveningPlan()
    if step.name == PLAY:
        return Playing(step)
    lesson, steps = learner.syllabus.lesson(int(habit.theme)), path.practice(habit)
    number = steps.index(step) if step in steps else 0
    exercise = path.exercises(habit, lesson, path.table_size(progress))[number]
    return PathExercise(exercise, steps[number], lesson, is_example=number == 0, is_quick=True)


@dataclass(frozen=True)
class PathExercise(Assignment):
    """One of the first positions, or the worked example or a drill of a habit's `lesson`."""

    step: Step
    lesson: CourseLesson | None = None

    @property
    def params(self) -> dict[str, str]:
        return self.step.params

    def frame(self, screen: Screen) -> Scene:
        say, lesson, habit = screen.say, self.lesson, self.step.habit
        scene = Scene(None, bar=[back_to_plan(say)])
        if lesson is None or habit is None:
            about = say("Play as you would at home. Your first try, without a hint, shows what to practise.")
            panel = [Heading(say("What would you play?")), Paragraph(about)]
            return replace(scene, badge=f"{self.step.name}/{len(QUIZ)}", panel=panel)
        name = Heading(habit_name(say, habit))
        words = [
            Paragraph(lesson.idea.in_language(say.language)),
            Paragraph(lesson.rule.in_language(say.language), "good"),
        ]
        if self.is_example:
            # A phone has the panel out of sight, and this is all the lesson that the evening gives.
            marked = say("The answer is marked on the cards.")
            task = f"{self.exercise.task.in_language(say.language)} {marked}"
            return replace(scene, badge=say("Example"), message=task, notice=words, panel=[name])
        badge = say("Exercise {number} of {count}", number=self.step.name, count=path.DRILLS)
        return replace(scene, badge=badge, panel=[name, *words])

    def onward(self, screen: Screen) -> Button:
        say = screen.say
        if habit := self.step.habit:
            steps = path.practice(habit)
            step = steps[steps.index(self.step) + 1]
            label = say("Try it in a game") if step.name == PLAY else say("Next exercise")
            return go(say("Now you try") if self.is_example else label, step.params, primary=True)
        if (following := path.next_step(screen.progress)) and following in QUIZ:
            return go(say("Next position"), following.params, primary=True)
        return go(say("See my plan"), EveningPlan().params, primary=True)

    def missed(self, learner: Learner) -> Progress:
        return learner.progress.evening.having_done(str(self.step), clean=False)

    def earned(self, learner: Learner, answering: Answering) -> Progress:
        done = learner.progress.evening.having_done(str(self.step), clean=answering.unaided)
        if self.lesson and self.exercise in self.lesson.exercises:
            return done + solving(self.lesson, self.exercise, learner.progress)
        return done


@dataclass(frozen=True)
class EveningPlan(TabPlace):
    counting: bool = False
    """Whether the coach is looking for habits in the learner's last game."""

    @property
    def params(self) -> dict[str, str]:
        return {"tab": TONIGHT}

    def update(self, learner: Learner, event: Event) -> Learner:
        evening = learner.progress.evening
        match event.action:
            case "players" if not evening.begun and 1 <= (players := whole_number(event.value) or 0) <= MOST_PLAYERS:
                return learner.at(self, evening.changed(players=players))
            case "begin" if not evening.begun:
                begun = evening.changed(begun=True, players=path.table_size(learner.progress))
                return learner.at(Guided.begin() if event.value == "rules" else self, begun)
            case "use-game" if evening.begun and path.before(learner.progress) is None and _last_game(learner):
                return learner.at(EveningPlan(counting=True))
            case "new-evening" if evening.begun:
                return learner.at(
                    EveningPlan(), Progress(evening=Evening(evening.edits + 1, evening.number + 1, evening.players))
                )
        return learner

    def question(self, learner: Learner) -> Counting | None:
        game = _last_game(learner) if self.counting else None
        return Counting(game.text, game.record, game.mine) if game else None

    def answered(self, learner: Learner, answer: object) -> Learner:
        found = path.tallies(answer) if isinstance(answer, Diagnosis) else {}
        return learner.at(EveningPlan(), learner.progress.evening.changed(before=found))

    def blocks(self, screen: Screen) -> Iterator[Block]:
        say, progress = screen.say, screen.progress
        if not progress.evening.begun:
            yield from _questions(screen)
            return
        if (found := path.before(progress)) is None:
            yield _first_look(screen, counting=self.counting)
        elif step := path.next_step(progress):
            yield from _plan(screen, found, step)
        else:
            yield from _result(screen, found)
        again = say("You will be asked the first questions again. Your lessons and My games stay as they are.")
        yield Fold(say("Start a new evening"), [Paragraph(again), Row([Button(say("Start again"), "new-evening")])])


def _last_game(learner: Learner) -> Entry | None:
    """The latest one that the learner played to its end."""
    return next((each for each in learner.library.entries.values() if each.over and each.mine), None)


def _questions(screen: Screen) -> Iterator[Block]:
    say = screen.say
    about = say(
        "Find the three or four habits that will save your table the most cards, practise them, and take a few simple "
        "rules to your next game. You can stop at any time, and go on later."
    )
    yield Hero(say("About 30 minutes"), say("Get better tonight"), [Paragraph(about)], (35, 45, 55))
    sizes = [(str(size), str(size)) for size in range(1, MOST_PLAYERS + 1)]
    answers = [Button(say("Yes, let us begin"), "begin", primary=True), Button(say("No, teach me"), "begin", "rules")]
    yield section(
        say("How many of you usually play?"),
        Choice(say("Players"), "players", sizes, str(path.table_size(screen.progress))),
        Heading(say("Do you know the rules?")),
        Row(answers),
    )


def _first_look(screen: Screen, *, counting: bool) -> Hero:
    say, step = screen.say, path.next_step(screen.progress)
    assert step is not None
    about = say("Play one turn in each of six positions, from tables of any size. They show which habits you lack.")
    label = say("Six quick positions") if step == path.QUIZ[0] else say("Go on")
    ways: list[Block] = [screen.link(label, step.params, primary=True)]
    if _last_game(screen.learner):
        ways.append(Button(say("Look at my last game instead"), "use-game"))
    waiting = ProgressBar(say("The coach is going through your turns…"))
    body = [Paragraph(about), waiting if counting else Row(ways)]
    return Hero(say("Get better tonight"), say("First, how do you play now?"), body, ("?", "?", "?"))


def _plan(screen: Screen, found: dict[Habit, Tally], step: Step) -> Iterator[Block]:
    say, progress, habits = screen.say, screen.progress, path.plan(screen.progress)
    about = say("Each habit has a short lesson, two exercises and a few turns of a real game.")
    if not any(found[habit].weak for habit in habits if habit in found):
        about = f"{say('The coach found no weak habit, so practise those that matter most at your table.')} {about}"
    title = habit_name(say, step.habit) if step.habit else say("A whole game")
    words = about if step.habit else say("Now use all your habits at once. The coach stays silent until the end.")
    start = Row([screen.link(say("Go on"), step.params, primary=True)])
    yield Hero(say("Next for you"), title, [Paragraph(words), start], (35, 45, 55))
    tiles = []
    for number, habit in enumerate(habits, 1):
        done = str(Step(habit, PLAY)) in progress.evening.done
        link = screen.link("", (path.practice(habit)[0] if done else path.resumed(progress.evening, habit)).params)
        words = f"{_finding(screen, found.get(habit))} {_worth(say, habit, path.table_size(progress))}"
        mark = say("Next") if habit == step.habit else "✓" * done
        tiles.append(Tile(str(number), habit_name(say, habit), words.strip(), link, mark, done=done))
    game = say("Then see your habits before and after.")
    tiles.append(Tile(str(len(tiles) + 1), say("A whole game"), game, screen.link("", path.LAST_GAME.params)))
    card = say("A few rules to print, or to keep on your phone.")
    tiles.append(Tile(str(len(tiles) + 1), say("Rules of thumb"), card, screen.link("", {"tab": "short"})))
    yield Box(tiles, "tiles")


def _finding(screen: Screen, tally: Tally | None) -> str:
    say = screen.say
    if tally is None or not tally.chances:
        return ""
    if screen.progress.evening.before:
        return say("Chances taken in your game: {taken} of {count}.", taken=tally.taken, count=tally.chances)
    return say("Positions solved at the first try: {taken} of {count}.", taken=tally.taken, count=tally.chances)


def _worth(say: Translator, habit: Habit, players: int) -> str:
    if (cards := round(habit.worth(players))) < 1:
        return ""
    return say.plural(
        "At your table, this saves about {n} card a game.", "At your table, this saves about {n} cards a game.", cards
    )


def _result(screen: Screen, found: dict[Habit, Tally]) -> Iterator[Block]:
    say, progress, evening = screen.say, screen.progress, screen.progress.evening
    card = Row([screen.link(say("Take the rules of thumb"), {"tab": "short"}, primary=True)])
    luck = say("One game's score is mostly luck, so look at your habits instead. Even they need a few games to judge.")
    yield Hero(say("Get better tonight"), say("You have finished the evening"), [Paragraph(luck), card], ["✓"])

    def share(tally: Tally | None) -> str:
        return say("{taken} of {count}", taken=tally.taken, count=tally.chances) if tally and tally.chances else "–"

    counts = (found, evening.practised, evening.after)
    rows = [[habit_name(say, habit), *(share(each.get(habit)) for each in counts)] for habit in path.plan(progress)]
    notes = [say("The numbers say how many of your chances you took. A dash means that there were none.")]
    if not evening.before:
        notes.append(say("“Before” counts the first positions, which were chosen to be tricky."))
    head = [say("Habit"), say("Before"), say("While practising"), say("Last game")]
    blocks: list[Block] = [Grid(head, rows), Paragraph(" ".join(notes), "quiet")]
    ways: list[Block] = [screen.link(say("The full course"), {"tab": "lessons"})]
    if weak := next((each for each in path.worth_teaching(path.table_size(progress)) if _lacks(screen, each)), None):
        label = say("Practise next: {habit}", habit=habit_name(say, weak))
        ways.insert(0, screen.link(label, path.practice(weak)[0].params))
    if (table := Playing(path.LAST_GAME).table(progress)) and table.over:
        ways.append(screen.link(say("Review the game"), {"page": "review", "g": to_link(table.record)}))
    yield section(say("Your habits, before and after"), *blocks, Row(ways))


def _lacks(screen: Screen, habit: Habit) -> bool:
    return (tally := screen.progress.evening.after.get(habit)) is not None and tally.weak
