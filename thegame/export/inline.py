"""How games, views, advice and reviews draw themselves in Jupyter and marimo."""

from thegame.coach import Advice, Review
from thegame.engine.game import Game
from thegame.engine.view import View
from thegame.export.pieces import grid, style, table, turn_cards
from thegame.export.printout import overview
from thegame.language import Translator, translator
from thegame.language.coaching import comparison, explanation, grade_name, hint, method_label
from thegame.language.markup import tag
from thegame.language.reviewing import outcome_words


def picture(subject: Game | View | Advice | Review, language: str = "en") -> str:
    """A fragment of HTML. A game shows its mover's view, and so no hidden card."""
    say = translator(language)
    if isinstance(subject, Review):
        parts: list[str] = [overview(say, subject)]
    elif isinstance(subject, Advice):
        parts = _advice(say, subject)
    else:
        view = subject.view() if isinstance(subject, Game) else subject
        parts = [table(say, view), *([tag("p", outcome_words(say, view.outcome))] if view.outcome else [])]
    return str(tag("div.tgx", style(), *parts))


def _advice(say: Translator, advice: Advice) -> list[str]:
    rows = (
        [
            turn_cards(option.turn),
            say.number(option.cards_left, 1),
            say.percent(option.win_chance),
            grade_name(say, option.grade),
            explanation(say, option)[0],
        ]
        for option in advice.options
    )
    return [
        table(say, advice.view),
        grid([say("Turn"), say("Cards left at the end"), say("Chance to win"), say("Grade"), say("Why")], rows),
        tag("p", " ".join(comparison(say, advice) if advice.tried else hint(say, advice).lines(say))),
        tag("p.tgx-quiet", method_label(say, advice)),
    ]
