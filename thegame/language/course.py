"""The course's topics and levels, in words."""

from typing import Final

from thegame.coach import Theme
from thegame.course.level import Level
from thegame.course.strategy import advanced, results
from thegame.course.topics import Skill, Topic
from thegame.engine.errors import phrase
from thegame.language.strategy import bot_name
from thegame.language.translator import Translator

_TOPICS: Final[dict[Topic, str]] = {
    Theme.SMALL_STEPS: phrase("Small steps"),
    Theme.BACKWARD_TRICK: phrase("Backward tricks"),
    Theme.FRESH_PILE: phrase("Keeping a pile back"),
    Theme.ORDER: phrase("The order of cards"),
    Theme.STOPPING: phrase("When to stop"),
    Theme.LEAST_BAD_JUMP: phrase("The least bad jump"),
    Theme.LIVE_CARDS: phrase("Cards still to come"),
    Theme.REQUESTS: phrase("Asking and listening"),
    Theme.ENDGAME: phrase("Endgames"),
    Theme.JUDGEMENT: phrase("Judgement"),
    Skill.LAST_PILE: phrase("A card's last piles"),
    Skill.SET_UP: phrase("Setting up a trick"),
    Skill.EARLY_JUMP: phrase("The early jump"),
    Skill.STORE: phrase("A trick in store"),
    Skill.FUEL: phrase("Saving easy cards"),
    Skill.READING: phrase("Reading a partner"),
    Skill.THREE_CARDS: phrase("Three cards a turn"),
}
_LEVELS: Final = {
    "greedy": phrase("So far you play like a beginner who takes the smallest step."),
    "planner": phrase("So far you play like a careful player who plans each turn."),
    "card": phrase("So far you play like a good player."),
    "card2": phrase("So far you play like a very good player."),
    "expert": phrase("So far you play like the coach."),
}


def topic_name(say: Translator, topic: Topic) -> str:
    return say(_TOPICS[topic])


def level_marks(say: Translator, level: Level | None = None, *, team: bool) -> dict[str, float]:
    """The cards that each bot loses per turn, by its name: in a level's own positions, or else in its own games."""
    marks = level.marks if level else {mark.bot: mark.loss for mark in advanced().marks if mark.team == team}
    return {bot_name(say, bot): loss for bot, loss in marks.items()}


def level_words(say: Translator, level: Level | None) -> str:
    """Whom the learner plays like, and what such players win. Its figures and margin are left to the chart."""
    if level is None:
        return say("No game counts yet. Finish one under the standard rules; hinted turns and practice are left out.")
    result = next(each for each in results()[level.bot] if each.players == level.players)
    wins = round(100 * result.wins / result.games)
    if level.players == 1:
        won = say.plural(
            "Such a player wins about {n} game in 100.", "Such a player wins about {n} games in 100.", wins
        )
    else:
        won = say.plural(
            "A team of {players} such players wins about {n} game in 100.",
            "A team of {players} such players wins about {n} games in 100.",
            wins,
            players=level.players,
        )
    unsure = (
        [say("A few more games will show your level better.")] if len(set(level.span)) > 1 or level.games < 3 else []
    )
    return " ".join([say(_LEVELS[level.bot]), won, *unsure])
