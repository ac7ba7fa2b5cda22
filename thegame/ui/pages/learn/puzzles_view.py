"""The choice of puzzles: today's, one's own mistakes, and the themes."""

from collections.abc import Iterator

from thegame.coach import Theme
from thegame.course.progress.next_steps import Activity, NextStep
from thegame.course.puzzles import puzzle_of_day, puzzles_about
from thegame.ui.board.blocks import Block, Box, Hero, Row, Text, Tile
from thegame.ui.pages.learn.assignments import THEMES
from thegame.ui.pages.learn.invitations import invitation
from thegame.ui.pages.learn.screen import Screen


def puzzles_screen(screen: Screen) -> Iterator[Block]:
    say, daily = screen.say, invitation(screen, NextStep(Activity.DAILY_PUZZLE))
    solved = puzzle_of_day(screen.learner.today).name in screen.progress.puzzles
    reason = say("Solved! There is a new one tomorrow.") if solved else daily.reason
    start = screen.link(say("Play it again") if solved else daily.label, daily.params, primary=not solved)
    yield Hero(say("Today"), daily.title, [Text(reason), Row([start])], daily.cards)
    mistakes = invitation(screen, NextStep(Activity.MISTAKES))
    if screen.progress.mistakes:
        yield mistakes.tile(screen)
    else:
        reason = say("None is waiting. Finish or review a game, and its costliest turns come back here.")
        yield Tile(mistakes.sign, mistakes.title, reason)
    yield Box([_tile(screen, theme) for theme in Theme if puzzles_about(theme)], "tiles")


def _tile(screen: Screen, theme: Theme) -> Tile:
    say, names = screen.say, puzzles_about(theme)
    solved = [screen.progress.puzzles[name] for name in names if name in screen.progress.puzzles]
    clean = say("At the first try: {count}", count=sum(each.clean for each in solved)) if solved else ""
    link, count = screen.link("", {"puzzles": int(theme)}), f"{len(solved)}/{len(names)}"
    return Tile(
        str(int(theme)), say(THEMES[theme]), clean, link, count, len(solved) / len(names), len(solved) == len(names)
    )
