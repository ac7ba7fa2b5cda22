"""The course in words: its topics, the learner's level, and what each habit is worth."""

from typing import Final

from thegame.coach.figures import TEAM, Result, Worth, figures
from thegame.coach.themes import Theme
from thegame.course.level import Level
from thegame.course.strategy import CARD, SECOND_CARD, advanced, results
from thegame.course.topics import A_JUMP, CLOSE, LIMITS, Skill, Topic
from thegame.engine.errors import phrase
from thegame.engine.rules import MOST_PLAYERS
from thegame.language.translator import Translator

_TOPICS: Final[dict[Topic, str]] = {
    Theme.SMALL_STEPS: phrase("Small steps"),
    Theme.BACKWARD_TRICK: phrase("Backward tricks"),
    Theme.FRESH_PILE: phrase("Keeping a pile in reserve"),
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
        return say(
            "No game counts yet. Finish one under the standard rules; hinted turns and practice games are left out."
        )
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


WITHOUT: Final = {
    Theme.SMALL_STEPS: phrase("Measured against a bot that opens each turn with its second-cheapest move."),
    Theme.BACKWARD_TRICK: phrase("Measured against a bot that takes a trick when it is there, but never plans one."),
    Theme.FRESH_PILE: phrase("Measured against a bot that spends both piles of a direction alike."),
    Theme.ORDER: phrase("Measured against a bot that skips its own cards on the way to a trick."),
    Theme.STOPPING: phrase("Measured against a bot that skips up to about 5 cards to play an extra one."),
    Theme.LEAST_BAD_JUMP: phrase("Measured against a bot that chooses one move at a time."),
    Theme.LIVE_CARDS: phrase("Measured against a bot that forgets which cards have been played."),
    Theme.REQUESTS: phrase("Measured against bots that neither ask nor listen."),
    Theme.ENDGAME: phrase("Measured against a bot that plays all it can once the deck is empty."),
}
_COUNTED: Final = {
    Skill.LAST_PILE: phrase("Extra cards skipped, for each card that keeps a second pile"),
    Skill.SET_UP: phrase("Extra cards skipped for the trick"),
    Skill.EARLY_JUMP: phrase("Extra cards skipped, for each card of yours brought close"),
    Skill.STORE: phrase("Extra cards skipped for the trick"),
    Skill.THREE_CARDS: phrase("Extra cards skipped, for each card of yours brought close"),
}
_REFINED_BY: Final = {
    Theme.SMALL_STEPS: Skill.EARLY_JUMP,
    Theme.BACKWARD_TRICK: Skill.SET_UP,
    Theme.FRESH_PILE: Skill.LAST_PILE,
    Theme.STOPPING: Skill.FUEL,
}
_BOTS: Final = {
    "greedy": phrase("Greedy bot"),
    "planner": phrase("Planner bot"),
    "card": phrase("Strategy-card bot"),
    "card2": phrase("Advanced-card bot"),
    "expert": phrase("Expert bot"),
}


def bot_name(say: Translator, bot: str) -> str:
    return say(_BOTS[bot])


def worth_words(say: Translator, lesson: int) -> str:
    """What a lesson's habit saves, alone and in a team, and against whom that was measured."""
    theme, found = Theme(lesson), figures()
    if theme not in WITHOUT:
        return say(
            "This habit saves no cards by itself: it keeps you from learning the wrong thing. The greedy bot is far "
            "weaker than the strategy-card bot, yet it scored better in {share} of {games} solo deals.",
            share=say.percent(found.upsets / found.upset_games),
            games=say.number(found.upset_games),
        )
    solo, team = found.worth(theme, 1), found.worth(theme, TEAM)
    sentences = (_solo(say, solo) if solo else "", _team(say, team) if team else "", say(WITHOUT[theme]))
    further = _REFINED_BY.get(theme)
    exception = say("Advanced lesson {number} shows when to depart from it.", number=further.lesson) if further else ""
    return " ".join(filter(None, (*sentences, exception)))


def rule_words(say: Translator, topic: Topic) -> str:
    """A lesson's rule as its course's strategy card has it, if it does."""
    rules = SECOND_CARD if isinstance(topic, Skill) else CARD
    return next((f"{say(rule.title)}. {say(rule.text)}" for rule in rules if rule.theme == topic), "")


def case_rows(say: Translator, skill: Skill) -> tuple[list[str], list[list[str]], str]:
    """The head and the rows of a table of how often a skill's idea holds, and the method."""
    method = say("The coach compared the idea with the usual turn, that of the basic strategy card, in games of bots.")
    if skill is Skill.READING:
        subject, method = (
            say("The card"),
            say("We counted how often the partner held the card, in games of bots without requests."),
        )
        names = [
            say("Was a small step or a trick, and their turn skipped {count} or more", count=A_JUMP),
            say("Was a small step or a trick, and their turn skipped fewer"),
            say("Any other"),
        ]
    elif skill is Skill.FUEL:
        subject, names = (
            say("The easy card"),
            [say("May become part of a trick, and waiting costs one more skip at most"), say("Any other")],
        )
    else:
        subject = say(_COUNTED[skill])
        names = [
            *(say("Up to {count}", count=limit) for limit in LIMITS[skill]),
            say("Over {count}", count=LIMITS[skill][-1]),
        ]
    if skill not in (Skill.READING, Skill.THREE_CARDS):
        method += " " + say("As in that strategy, a card counts twice if both piles of one direction skip it.")
    if skill in (Skill.EARLY_JUMP, Skill.THREE_CARDS):
        method += " " + say("A card is close if it would skip at most {count} of the cards still to come.", count=CLOSE)
    cases = {(each.players, each.case): each for each in advanced().cases if each.skill == skill}
    sizes = sorted({players for players, _ in cases})

    def cell(players: int, case: int) -> str:
        if (found := cases.get((players, case))) is None:
            return "—"
        counts = {"right": say.number(found.right), "turns": say.number(found.turns)}
        if skill is Skill.READING:
            return say(
                "They held it {right} times out of {turns} ({share}).",
                share=say.percent(found.right / found.turns),
                **counts,
            )
        cards = say.number(abs(found.cards), 1)
        if not round(found.cards, 1):
            effect = say("No difference on average.")
        else:
            effect = say(
                "Saves {cards} cards on average." if found.cards > 0 else "Costs {cards} cards on average.", cards=cards
            )
        return f"{say('Better in {right} of {turns} turns.', **counts)} {effect}"

    head = [subject, *(say.plural("{n} player", "{n} players", players) for players in sizes)]
    return head, [[name, *(cell(players, case) for players in sizes)] for case, name in enumerate(names)], method


def strength_rows(say: Translator) -> tuple[tuple[str, ...], list[tuple[str, ...]]]:
    """The head and the rows of a table: each bot's mean cards left and wins, by table size."""
    sizes = (say.plural("{n} player", "{n} players", players) for players in range(1, MOST_PLAYERS + 1))
    rows = [(bot_name(say, bot), *(_cell(say, each) for each in found)) for bot, found in results().items()]
    return (say("Cards left · wins"), *sizes), rows


def _cell(say: Translator, result: Result) -> str:
    return f"{say.number(result.cards_left, 1)} · {say.percent(result.wins / result.games)}"


def _solo(say: Translator, worth: Worth) -> str:
    if not worth.is_clear:
        return say("Alone, it makes no measurable difference.")
    return say("Alone, it saves {cards} cards a game.", cards=_with_margin(say, worth))


def _team(say: Translator, worth: Worth) -> str:
    if worth.cards < -worth.margin:
        return say("At a table of three, it even costs {cards} cards a game.", cards=_with_margin(say, worth))
    if not worth.is_clear:
        return say("At a table of three, it makes no measurable difference.")
    return say("At a table of three, it saves {cards} cards a game.", cards=_with_margin(say, worth))


def _with_margin(say: Translator, worth: Worth) -> str:
    return f"{say.number(abs(worth.cards), 1)} ± {say.number(worth.margin, 1)}"
