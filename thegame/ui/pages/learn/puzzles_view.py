"""The choice of puzzles: the training stream, today's, one's own mistakes, and the topics."""

from collections.abc import Iterator

from thegame.coach import Theme
from thegame.course.progress.next_steps import Activity, NextStep
from thegame.course.progress.training import due
from thegame.course.puzzles import puzzle_of_day, puzzles_about
from thegame.course.topics import Skill, Topic
from thegame.language.course import topic_name
from thegame.ui.board.blocks import Block, Box, Heading, Hero, Row, Text, Tile
from thegame.ui.pages.learn.assignments import DAILY, MISTAKES, difficulty_note
from thegame.ui.pages.learn.invitations import invitation
from thegame.ui.pages.learn.screen import Screen


def puzzles_screen(screen: Screen) -> Iterator[Block]:
    say, train = screen.say, invitation(screen, NextStep(Activity.TRAINING))
    words = [train.reason]
    if waiting := due(screen.progress, screen.learner.today):
        words.append(invitation(screen, NextStep(Activity.REPEATS, len(waiting))).reason)
    start = Row([screen.link(train.label, train.params, primary=True)])
    yield Hero(say("Today"), train.title, [Text(" ".join(words)), start], train.cards)
    yield Box([_daily(screen), _mistakes(screen)], "tiles")
    for heading, topics in ((say("Basic course"), Theme), (say("Advanced course"), Skill)):
        yield Heading(heading)
        yield Box([_tile(screen, topic) for topic in topics if puzzles_about(topic)], "tiles")
    yield Text(difficulty_note(say), "quiet")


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


def _tile(screen: Screen, topic: Topic) -> Tile:
    say, names = screen.say, puzzles_about(topic)
    solved = [screen.progress.puzzles[name] for name in names if name in screen.progress.puzzles]
    clean = say("At the first try: {count}", count=sum(each.clean for each in solved)) if solved else ""
    sign, share = topic.lesson if isinstance(topic, Skill) else int(topic), len(solved) / len(names)
    link, count = screen.link("", {"puzzles": int(topic)}), f"{len(solved)}/{len(names)}"
    return Tile(str(sign), topic_name(say, topic), clean, link, count, share, done=share == 1)
