"""Puzzles: the choice of them, and one on the table."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Final
from urllib.parse import urlencode

from thegame.coach import Theme
from thegame.course.exercises import Exercise
from thegame.course.progress import Progress, Solved
from thegame.course.puzzles import drillable, due, following, next_puzzle, puzzle_of_day, puzzles, puzzles_about
from thegame.course.topics import TOPICS, Skill, Topic
from thegame.engine.errors import GameError, phrase
from thegame.language import Translator
from thegame.language.course import topic_name
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Box, Button, Choice, Heading, Hero, Paragraph, Row, Tile
from thegame.ui.learn.answering import Answering, Assignment
from thegame.ui.learn.state import Learner, Screen, TabPlace, go
from thegame.ui.turn import WHOLE_TURN

DAILY: Final = "daily"
MISTAKES: Final = "mistakes"
TRAIN: Final = "train"

_DIFFICULTIES: Final = (phrase("easy"), phrase("medium"), phrase("hard"))


def among_puzzles(params: Mapping[str, str], learner: Learner) -> "Puzzle | PuzzleList":
    """The puzzle that an address names, or else the next one of its set. If there is none, the list."""
    among, name, progress = params.get("puzzles", ""), params.get("puzzle", ""), learner.progress
    members = _members(among, progress)
    if among == TRAIN and name not in members:
        name = next_puzzle(progress, learner.today)
    elif among == DAILY and not name:
        name = puzzle_of_day(learner.today).name
    elif not name:
        name = following(members, "", _solved(among, progress)) or next(iter(members), "") * (among != MISTAKES)
    # A link to a puzzle outlasts a change of its theme.
    if exercise := members.get(name) or (among != MISTAKES and puzzles().get(name)):
        among = among if among in (DAILY, MISTAKES, TRAIN) else str(int(exercise.theme))
        repeat = name in progress.drills and progress.drills[name].day < learner.today
        return Puzzle(exercise, among, name, repeat, is_own=name not in puzzles())
    return PuzzleList(None if among == MISTAKES else GameError(phrase("There is no such puzzle here. Choose another.")))


def _members(among: str, progress: Progress) -> Mapping[str, Exercise]:
    if among == MISTAKES:
        return {name: mistake.exercise for name, mistake in progress.mistakes.items()}
    if among == TRAIN:
        return drillable(progress)
    return next((puzzles_about(topic) for number, topic in TOPICS.items() if among == str(number)), puzzles())


def _solved(among: str, progress: Progress) -> set[str]:
    return set(progress.mended if among == MISTAKES else progress.puzzles)


@dataclass(frozen=True)
class Puzzle(Assignment):
    """`among` is `DAILY`, `MISTAKES`, `TRAIN` or the number of a topic."""

    among: str
    name: str
    repeat: bool

    @property
    def params(self) -> dict[str, str]:
        return {"puzzles": self.among, "puzzle": self.name}

    def frame(self, screen: Screen) -> Scene:
        say = screen.say
        scene = Scene(None, bar=list(self._bar(say, screen.progress)), panel=list(self._intro(say)))
        if self.is_own:
            task = say("You went wrong here once. Find a better turn.")
            return replace(scene, badge=say("From your game"), message=task)
        return replace(
            scene, badge=say("Once more") if self.repeat else say(_DIFFICULTIES[self.exercise.difficulty - 1])
        )

    def _intro(self, say: Translator) -> Iterator[Block]:
        names = {DAILY: say("Puzzle of the day"), MISTAKES: say("Your own mistakes"), TRAIN: say("Training")}
        yield Heading(names.get(self.among) or topic_name(say, self.exercise.theme))
        if self.among == TRAIN or self.is_own:
            yield Paragraph(
                say(
                    "A puzzle that you miss, or solve with a hint, comes back the next day. Once you solve it alone, "
                    "it comes back three more times: after 3, 7 and 16 days. Another miss starts that again."
                )
            )
        if self.is_own or self.exercise.cards:
            return
        yield Paragraph(say("One turn here is tempting, and clearly worse."))
        yield Paragraph(say("Every turn that is about as good as the best one counts."), "quiet")

    def _bar(self, say: Translator, progress: Progress) -> Iterator[Block]:
        yield Row([go(f"← {say('Puzzles')}", PuzzleList().params)])
        if self.among in (DAILY, TRAIN):
            return
        members, solved = _members(self.among, progress), _solved(self.among, progress)
        options = [
            (urlencode({"puzzles": self.among, "puzzle": name}), self._entry(say, number, each, name in solved))
            for number, (name, each) in enumerate({**members, self.name: self.exercise}.items(), 1)
        ]
        yield Choice(say("Puzzle"), "go", options, urlencode(self.params), compact=True)

    def _entry(self, say: Translator, number: int, exercise: Exercise, solved: bool) -> str:
        kind = topic_name(say, exercise.theme) if self.is_own else say(_DIFFICULTIES[exercise.difficulty - 1])
        return f"{number} · {kind}{' ✓' * solved}"

    def onward(self, screen: Screen) -> Button:
        say, progress = screen.say, screen.progress
        if self.among == TRAIN:
            name: str | None = next_puzzle(progress, screen.learner.today, self.name)
        else:
            members = {} if self.among == DAILY else _members(self.among, progress)
            name = following(members, self.name, _solved(self.among, progress))
        if name is None:
            return go(say("Train"), {"puzzles": TRAIN}, primary=True)
        return go(say("Next puzzle"), {"puzzles": self.among, "puzzle": name}, primary=True)

    def afterword(self, say: Translator) -> list[Block]:
        return [Paragraph(say("Theme: {topic}.", topic=topic_name(say, self.exercise.theme)), "good")]

    def missed(self, learner: Learner) -> Progress:
        return learner.progress.drilled(self.name, learner.today, clean=False)

    def earned(self, learner: Learner, answering: Answering) -> Progress:
        is_new, clean = self.name not in learner.progress.drills, answering.unaided
        drill = learner.progress.drilled(self.name, learner.today, clean=clean) if clean or is_new else Progress()
        if self.is_own:
            return drill + Progress(mended=(self.name,) * (answering.hints < WHOLE_TURN))
        return drill + Progress(puzzles={self.name: Solved(self.exercise.theme, clean and is_new)})


@dataclass(frozen=True)
class PuzzleList(TabPlace):
    error: GameError | None = None

    @property
    def params(self) -> dict[str, str]:
        return {"tab": "puzzles"}

    def blocks(self, screen: Screen) -> Iterator[Block]:
        say = screen.say
        if self.error:
            yield Paragraph(say.error(self.error), "bad")
        words = [say("Mixed puzzles near your level, with more on your weak themes. Nobody tells you the theme.")]
        if count := len(due(screen.progress, screen.learner.today)):
            words.append(
                say.plural(
                    "{n} position that you missed is due today.", "{n} positions that you missed are due today.", count
                )
            )
        start = Row([screen.link(say("Train"), {"puzzles": TRAIN}, primary=True)])
        yield Hero(say("Today"), say("Training"), [Paragraph(" ".join(words)), start], ("?", "?", "!"))
        yield Box([_daily(screen), _mistakes(screen)], "tiles")
        for heading, topics in ((say("Basic course"), Theme), (say("Advanced course"), Skill)):
            yield Heading(heading)
            yield Box([_topic_tile(screen, topic) for topic in topics if puzzles_about(topic)], "tiles")
        note = say("Two simple bots set the difficulty. Both solve an easy puzzle, and neither solves a hard one.")
        yield Paragraph(note, "quiet")


def _daily(screen: Screen) -> Tile:
    say, solved = screen.say, puzzle_of_day(screen.learner.today).name in screen.progress.puzzles
    reason = say("One position, the same for everybody. Can you resist the tempting turn?")
    words = say("Solved! There is a new one tomorrow.") if solved else reason
    return Tile("?", say("Puzzle of the day"), words, screen.link("", {"puzzles": DAILY}), done=solved)


def _mistakes(screen: Screen) -> Tile:
    say, title = screen.say, screen.say("Your own mistakes")
    if not (count := len(screen.progress.open_mistakes)):
        return Tile(
            "?!", title, say("None is waiting. Finish or review a game, and its costliest turns come back here.")
        )
    reason = say.plural(
        "{n} turn from your games is waiting for a better answer.",
        "{n} turns from your games are waiting for a better answer.",
        count,
    )
    return Tile("?!", title, reason, screen.link("", {"puzzles": MISTAKES}))


def _topic_tile(screen: Screen, topic: Topic) -> Tile:
    say, names = screen.say, puzzles_about(topic)
    solved = [screen.progress.puzzles[name] for name in names if name in screen.progress.puzzles]
    clean = say("At the first try: {count}", count=sum(each.clean for each in solved)) if solved else ""
    sign, share = topic.lesson if isinstance(topic, Skill) else int(topic), len(solved) / len(names)
    link, count = screen.link("", {"puzzles": int(topic)}), f"{len(solved)}/{len(names)}"
    return Tile(str(sign), topic_name(say, topic), clean, link, count, share, done=share == 1)
