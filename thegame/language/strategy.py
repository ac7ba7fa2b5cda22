"""What the strategy card's habits are worth, in words."""

from typing import Final

from thegame.coach.themes import Theme
from thegame.course.strategy import TEAM, Result, Worth, figures
from thegame.engine.errors import phrase
from thegame.engine.rules import MOST_PLAYERS
from thegame.language.translator import Translator

WITHOUT: Final = {
    Theme.SMALL_STEPS: phrase("Measured against a bot that opens each turn with its second-cheapest move."),
    Theme.BACKWARD_TRICK: phrase("Measured against a bot that takes a trick when it is there, but never plans one."),
    Theme.FRESH_PILE: phrase("Measured against a bot that spends both piles of a direction alike."),
    Theme.ORDER: phrase("Measured against a bot that jumps over its own cards on the way to a trick."),
    Theme.STOPPING: phrase("Measured against a bot that pays up to 5 points for an extra card."),
    Theme.LEAST_BAD_JUMP: phrase("Measured against a bot that chooses one move at a time."),
    Theme.LIVE_CARDS: phrase("Measured against a bot that forgets which cards have been played."),
    Theme.REQUESTS: phrase("Measured against bots that neither ask nor listen."),
    Theme.ENDGAME: phrase("Measured against a bot that plays all it can once the deck is empty."),
}
_BOTS: Final = {
    "greedy": phrase("Greedy bot"),
    "planner": phrase("Planner bot"),
    "card": phrase("Strategy-card bot"),
    "expert": phrase("Expert bot"),
}


def worth_words(say: Translator, lesson: int) -> str:
    """What a lesson's habit saves, alone and in a team, and against whom that was measured."""
    theme, found = Theme(lesson), figures()
    if theme not in WITHOUT:
        return say(
            "This habit saves no cards by itself: it keeps you from learning the wrong thing. The greedy bot is far "
            "weaker than the strategy card, yet it scored better in {share} of {games} solo deals.",
            share=say.percent(found.upsets / found.upset_games),
            games=say.number(found.upset_games),
        )
    solo, team = found.worth(theme, 1), found.worth(theme, TEAM)
    sentences = (solo and _solo(say, solo), team and _team(say, team), say(WITHOUT[theme]))
    return " ".join(filter(None, sentences))


def strength_rows(say: Translator) -> tuple[tuple[str, ...], list[tuple[str, ...]]]:
    """The head and the rows of a table: each bot's mean cards left and wins, by table size."""
    sizes = (say.plural("{n} player", "{n} players", players) for players in range(1, MOST_PLAYERS + 1))
    rows = [(say(_BOTS[bot]), *(_cell(say, each) for each in results)) for bot, results in figures().by_bot.items()]
    return (say("Cards left · wins"), *sizes), rows


def _cell(say: Translator, result: Result) -> str:
    return f"{say.number(result.cards_left, 1)} · {say.percent(result.wins / result.games)}"


def _solo(say: Translator, worth: Worth) -> str:
    if not worth.is_clear:
        return say("Alone, it makes no measurable difference.")
    return say("Alone, it saves {cards} cards a game.", cards=_with_margin(say, worth))


def _team(say: Translator, worth: Worth) -> str:
    if (against := worth._replace(cards=-worth.cards)).is_clear:
        return say("At a table of three, it even costs {cards} cards a game.", cards=_with_margin(say, against))
    if not worth.is_clear:
        return say("At a table of three, it makes no measurable difference.")
    return say("At a table of three, it saves {cards} cards a game.", cards=_with_margin(say, worth))


def _with_margin(say: Translator, worth: Worth) -> str:
    return f"{say.number(worth.cards, 1)} ± {say.number(worth.margin, 1)}"
