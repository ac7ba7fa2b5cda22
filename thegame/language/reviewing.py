"""A review in words."""

from dataclasses import replace
from typing import Final

from thegame.coach import Grade, Review, ReviewedTurn, Theme
from thegame.coach.grading import GradedTurn
from thegame.coach.themes import Tip
from thegame.engine.errors import phrase
from thegame.engine.rules import Outcome
from thegame.language import coaching
from thegame.language.cards import turn_words
from thegame.language.teamwork import team_remarks, team_summary
from thegame.language.translator import Translator

_HABITS: Final = {
    Theme.SMALL_STEPS: phrase("jumping further than needed"),
    Theme.BACKWARD_TRICK: phrase("letting backward tricks slip"),
    Theme.FRESH_PILE: phrase("using up the pile with more room"),
    Theme.ORDER: phrase("not planning the cards together"),
    Theme.STOPPING: phrase("stopping at the wrong moment"),
    Theme.LEAST_BAD_JUMP: phrase("choosing the wrong big jump"),
    Theme.LIVE_CARDS: phrase("losing sight of the cards still to come"),
    Theme.REQUESTS: phrase("overruling requests"),
    Theme.ENDGAME: phrase("miscounting the ending"),
    Theme.JUDGEMENT: phrase("a matter of judgement"),
}


def theme_words(say: Translator, theme: Theme) -> str:
    return say(_HABITS[theme])


def outcome_words(say: Translator, outcome: Outcome | None) -> str:
    if outcome is None:
        return say("The game is not over yet.")
    if outcome.won:
        return say("Won: all 98 cards are played.")
    if outcome.almost_won:
        return say.plural("Almost a win: {n} card left.", "Almost a win: {n} cards left.", outcome.cards_left)
    return say.plural("Lost with {n} card left.", "Lost with {n} cards left.", outcome.cards_left)


def signed(say: Translator, cards: float) -> str:
    """`+1.2` or `−0.4`."""
    return f"{'−' if round(cards, 1) < 0 else '+'}{say.number(abs(cards), 1)}"


def ledger(say: Translator, review: Review) -> list[tuple[str, str]]:
    """The start, the decisions, the luck and the result, as figures with captions. As rounded, they add up."""
    start, loss, result = (round(value, 1) for value in (review.start, review.loss, review.result))
    over = review.record.view.outcome is not None
    luck = say("luck, with partners' cards") if review.record.rules.players > 1 else say("luck")
    return [
        (say.number(start, 1), say("start")),
        (signed(say, loss), say("decisions")),
        (signed(say, result - start - loss), luck),
        (say.number(result, 0 if over else 1), say("result") if over else say("now")),
    ]


def ledger_note(say: Translator, review: Review) -> str:
    note = say("In cards left. Estimates suppose that the expert plays on.")
    if review.record.rules.players > 1:
        note += " " + say("Luck includes what the partners turned out to hold.")
    if review.record.guessing:
        note += " " + say("The played cards are not known, so the coach is guessing.")
    return note


def loss_words(say: Translator, review: Review) -> str:
    right = sum(turn.grade.is_right for turn in review.own_turns)
    return say(
        "Cards lost per turn: {loss}. Turns as good as the coach's: {right} of {turns}.",
        loss=say.number(review.loss_per_turn, 2),
        right=right,
        turns=len(review.own_turns),
    )


def feat_words(say: Translator, review: Review) -> str:
    """One thing done well; empty if no turn was right."""
    if (feat := review.highlights.feat) is not None:
        turn = feat.turn
        return say(
            "Well played: turn {number} ({turn}) saved about {cards} over the smallest jumps.",
            number=turn.number,
            turn=turn_words(say, turn.played),
            cards=say.plural("{n} card", "{n} cards", feat.saved, digits=1),
        )
    right = [turn for turn in review.own_turns if turn.grade in (Grade.BEST, Grade.FINE) and turn.played]
    if not right:
        return ""
    turn = min(right, key=lambda turn: (turn.size, -len(turn.played)))
    return say(
        "Well played: turn {number} ({turn}) was as good as the coach's.",
        number=turn.number,
        turn=turn_words(say, turn.played),
    )


def habit_words(say: Translator, review: Review) -> str:
    if (habit := review.habit) is None:
        return say("No habit cost you anything worth naming.")
    return say.plural(
        "To practise: {habit}. It cost about {cards} in {n} turn.",
        "To practise: {habit}. It cost about {cards} in {n} turns.",
        len(habit.turns),
        habit=say("leaving fire uncovered") if all(map(_is_about_fire, habit.turns)) else theme_words(say, habit.theme),
        cards=say.plural("{n} card", "{n} cards", sum(turn.loss for turn in habit.turns), digits=1),
    )


def _is_about_fire(turn: ReviewedTurn) -> bool:
    return turn.verdict.tip == Tip.FIRE


def expert_words(say: Translator, review: Review) -> str:
    """Empty for a position, which has no deal."""
    if (outcome := review.highlights.expert) is None:
        return ""
    if outcome.won:
        return say("The expert wins this deal, without seeing any hidden card.")
    return say.plural(
        "The expert ends this deal with {n} card left, without seeing any hidden card.",
        "The expert ends this deal with {n} cards left, without seeing any hidden card.",
        outcome.cards_left,
    )


def summary(say: Translator, review: Review) -> list[str]:
    """The whole review in a few sentences."""
    (start, _), (loss, _), (luck, _), (result, _) = ledger(say, review)
    lines = [
        outcome_words(say, review.record.view.outcome),
        say(
            "Start {start}, decisions {loss}, luck {luck}: {result} in all.",
            start=start,
            loss=loss,
            luck=luck,
            result=result,
        ),
        ledger_note(say, review),
    ]
    if review.own_turns:
        lines += [loss_words(say, review), feat_words(say, review), habit_words(say, review)]
        lines += [team_summary(say, review), *(remark for _, remark in team_remarks(say, review))]
    return [line for line in (*lines, expert_words(say, review)) if line]


def verdict_words(say: Translator, turn: GradedTurn) -> coaching.Words:
    """The verdict on a turn of a game. If a request came in mid-turn, it says which part it is about."""
    words = coaching.verdict(say, turn.advice, coaching.PLAYED if isinstance(turn, ReviewedTurn) else coaching.YOURS)
    if not (earlier := turn.explained.earlier):
        return words
    grade, *rest = words.remarks
    news = say(
        "The turn began with {turn}. Then the requests changed, and this is about the rest.",
        turn=turn_words(say, earlier),
    )
    return replace(words, remarks=(grade, news, *rest))


def verdict(say: Translator, turn: GradedTurn) -> list[str]:
    return verdict_words(say, turn).lines(say)
