"""The choice of puzzles: today's, one's own mistakes, and the themes."""

from collections.abc import Iterator

from markupsafe import Markup

from thegame.coach import Theme
from thegame.course.progress.next_steps import Activity, NextStep
from thegame.course.puzzles import puzzle_of_day, puzzles_about
from thegame.language.markup import tag
from thegame.ui.learn.assignments import THEMES
from thegame.ui.learn.screens.invitations import invitation
from thegame.ui.learn.screens.parts import Learner, face, hero, meter


def puzzles_screen(learner: Learner) -> Iterator[Markup]:
    say, daily = learner.say, invitation(learner, NextStep(Activity.DAILY_PUZZLE))
    solved = puzzle_of_day(learner.today).name in learner.progress.puzzles
    reason = say("Solved! There is a new one tomorrow.") if solved else daily.reason
    start = daily.link(
        learner, "a.tg-button" + ".primary" * (not solved), say("Play it again") if solved else daily.label
    )
    yield hero(say("Today"), daily.title, tag("p", reason), start, daily.cards)
    mistakes = invitation(learner, NextStep(Activity.MISTAKES))
    if learner.progress.mistakes:
        words = tag("div", tag("b", mistakes.title), tag("span.ld-small", mistakes.reason))
        yield mistakes.link(learner, "a.ld-tile.ld-next", [face("?!"), words])
    else:
        reason = say("None is waiting. Finish or review a game, and its costliest turns come back here.")
        yield tag("div.ld-tile", face("?!"), tag("div", tag("b", mistakes.title), tag("span.ld-small", reason)))
    yield theme_tiles(learner)


def theme_tiles(learner: Learner) -> Markup:
    return tag("ul.ld-tiles", (tag("li", _tile(learner, theme)) for theme in Theme if puzzles_about(theme)))


def _tile(learner: Learner, theme: Theme) -> Markup:
    say, names = learner.say, puzzles_about(theme)
    solved = [learner.progress.puzzles[name] for name in names if name in learner.progress.puzzles]
    clean = say("At the first try: {count}", count=sum(each.clean for each in solved)) if solved else ""
    words = tag("div", tag("b", say(THEMES[theme])), tag("span.ld-small", clean), meter(len(solved) / len(names)))
    content = [face(int(theme)), words, tag("span.ld-count", f"{len(solved)}/{len(names)}")]
    return learner.link("a.ld-tile" + ".ld-done" * (len(solved) == len(names)), content, {"puzzles": int(theme)})
