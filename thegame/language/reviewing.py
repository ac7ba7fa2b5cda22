"""A review in words."""

from collections.abc import Collection
from dataclasses import replace

from thegame.coach import Grade, Review, ReviewedTurn
from thegame.coach.grading import GradedTurn
from thegame.course.progress import was_helped
from thegame.course.strategy import saving
from thegame.engine.rules import Outcome, Rules
from thegame.language import coaching
from thegame.language.habits import count_words, habit_name
from thegame.language.names import turn_words
from thegame.language.translator import Translator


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
    """The start, what changed it, and the result, as figures with captions. As rounded, they add up."""
    start, loss, draws, result = (round(each, 1) for each in (review.start, review.loss, review.draws, review.result))
    over = review.record.view.outcome is not None
    return [
        (say.number(start, 1), say("start")),
        (signed(say, loss), say("decisions")),
        (signed(say, draws), say("draws")),
        (signed(say, result - start - loss - draws), say("the rest")),
        (say.number(result, 0 if over else 1), say("result") if over else say("now")),
    ]


def ledger_note(say: Translator, review: Review) -> str:
    notes = [
        say("The figures are cards left, so a minus is good."),
        say("The start is the expert's average over many shuffles of the cards still to come."),
        say("The rest is what the partners turned out to hold, and the error of the coach's estimates.")
        if review.record.rules.players > 1
        else say("The rest is the error of the coach's estimates."),
    ]
    if review.record.guessing:
        notes.append(say("The played cards are not known, so the coach is guessing."))
    return " ".join(notes)


def luck_words(say: Translator, review: Review) -> str:
    cards = round(round(review.draws, 1))
    if cards > 0:
        return say.plural(
            "The draws were unlucky: they cost about {n} card.",
            "The draws were unlucky: they cost about {n} cards.",
            cards,
        )
    if cards < 0:
        return say.plural(
            "The draws were lucky: they saved about {n} card.",
            "The draws were lucky: they saved about {n} cards.",
            -cards,
        )
    return say("The draws were neither lucky nor unlucky.")


def loss_words(say: Translator, review: Review) -> str:
    return say("Cards lost per turn: {loss}.", loss=say.number(review.loss_per_turn, 2))


def context_words(say: Translator, review: Review) -> str:
    """What the result is worth. It is empty for a game that is not over, or that no measured table resembles."""
    record, said = review.record, []
    if record.game and record.view.outcome and replace(record.rules, requests=True) == Rules(record.rules.players):
        usual = round(saving(record.rules.players).smallest_steps)
        said.append(
            say.plural(
                "If everybody takes the smallest step, about {n} card is usually left.",
                "If everybody takes the smallest step, about {n} cards are usually left.",
                usual,
            )
        )
    if review.was_carried:
        said.append(say("A strong bot was on your team, and it did much of the work."))
    return " ".join(said)


def work_title(say: Translator, review: Review) -> str:
    if weakest := review.habits.practise:
        return say("Work on this first: {habit}", habit=habit_name(say, weakest.habit).lower())
    return say("No habit stands out as weak in this game.")


def gist(say: Translator, result: str, review: Review | None) -> str:
    """The result with the habit to work on, for a phone's table. Without such a habit it is empty."""
    return f"{result} {work_title(say, review)}." if review and review.habits.practise else ""


def strength_words(say: Translator, review: Review, hinted: Collection[str] = ()) -> str:
    """One thing done well with no hint: a habit, or else the longest turn that was the coach's own. It may be empty."""
    unaided = [turn for turn in review.own_turns if not was_helped(turn, hinted)]
    shown = review.habits.of_turns({turn.number for turn in unaided}).strength
    # The count is that of the whole game, as everywhere else.
    if shown and not (strength := review.habits.count(shown.habit)).is_weak:
        title = say("Going well: {habit}.", habit=habit_name(say, strength.habit).lower())
        return f"{title} {count_words(say, strength)}"
    same = (turn for turn in unaided if turn.grade == Grade.BEST and not review.hidden_miss(turn.number))
    turn = max(same, key=lambda each: len(each.played), default=None)
    return say("Going well: your turn {number} was the best possible.", number=turn.number) if turn else ""


def expert_words(say: Translator, review: Review) -> str:
    """Empty for a position, which has no deal."""
    if (outcome := review.expert) is None:
        return ""
    if outcome.won:
        return say("With this one shuffle, the expert wins. It sees only what a player sees.")
    return say.plural(
        "With this one shuffle, the expert ends with {n} card left. It sees only what a player sees.",
        "With this one shuffle, the expert ends with {n} cards left. It sees only what a player sees.",
        outcome.cards_left,
    )


def summary(say: Translator, review: Review, hinted: Collection[str] = ()) -> list[str]:
    """The whole review in a few sentences. `hinted` is that of a `Progress`: such turns get no praise."""
    start, loss, draws, rest, result = (figure for figure, _ in ledger(say, review))
    lines = [outcome_words(say, review.record.view.outcome), context_words(say, review)]
    if review.own_turns and not review.record.guessing:
        title, weakest = work_title(say, review), review.habits.practise
        lines += [f"{title}. {count_words(say, weakest)}" if weakest else title, strength_words(say, review, hinted)]
    lines += [
        luck_words(say, review),
        say(
            "Start {start}, decisions {loss}, draws {draws}, the rest {rest}: {result} in all.",
            start=start,
            loss=loss,
            draws=draws,
            rest=rest,
            result=result,
        ),
        ledger_note(say, review),
        loss_words(say, review) if review.own_turns else "",
        expert_words(say, review),
    ]
    return [line for line in lines if line]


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
