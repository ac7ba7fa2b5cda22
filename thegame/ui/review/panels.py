"""What stands beside the table in a replay: the summary, one turn's verdict, or the winning line."""

from collections.abc import Iterator
from typing import Final

from thegame import search
from thegame.coach import Grade, Review, ReviewedTurn
from thegame.engine.errors import phrase
from thegame.engine.notation import RecordedTurn
from thegame.engine.notation import Text as Words
from thegame.engine.rules import Turn
from thegame.export.annotations import MARKS, without_coach
from thegame.hindsight import Rescue, Verdict
from thegame.language import Translator, reviewing
from thegame.language.cards import turn_words
from thegame.language.coaching import grade_name, headline, method_label
from thegame.ui.board.blocks import (
    Block,
    Bullets,
    Button,
    Cards,
    Field,
    Figure,
    Fold,
    Grid,
    Heading,
    Link,
    Progress,
    Row,
    Text,
    Tone,
)
from thegame.ui.review.replay import Replay
from thegame.ui.review.study import Guess, Study, Work
from thegame.ui.visit import Visit

CARDS_TO_COME: Final = 7

_WAITING: Final = {
    Work.REVIEW: phrase("Grading every turn…"),
    Work.VERDICT: phrase("Judging your turn…"),
    Work.DEEP_LOOK: phrase("Playing this turn out on many shuffles…"),
    Work.WIN: phrase("Looking for a win, with all cards in sight…"),
}


def panel(visit: Visit, study: Study, replay: Replay) -> list[Block]:
    say = visit.say
    if study.win_line and study.rescue:
        return [*_win_line(say, study.rescue, replay), *_to_come(say, replay)]
    blocks = list(_to_come(say, replay)) if study.hindsight else []
    if study.review is None and study.task is None:
        blocks.append(Button(say("Grade the turns"), "review", primary=True))
    if study.guesses:
        return [*blocks, *_guessed(say, study.guesses)]
    if study.on_summary or replay.turn is None or not (replay.turn.plays or replay.turn.end):
        return [*blocks, *_summary(visit, study, replay)]
    return [*blocks, *_turn(say, study, replay, replay.turn)]


def waiting(say: Translator, study: Study) -> Iterator[Block]:
    if (task := study.task) is None:
        return
    if task.work != Work.WIN and not task.share and not search.is_ready():
        yield Progress(say("The coach is starting up. The first time, this can take a minute."))
    else:
        yield Progress(say(_WAITING[task.work]), task.share or None)
    if task.work != Work.VERDICT:
        yield Row([Button(say("Cancel"), "cancel")])


def cards(say: Translator, turn: Turn, label: str) -> Block:
    """A turn as small cards, or in words if it only stops."""
    return Cards(turn, label) if turn else Text(f"{label}: {turn_words(say, turn)}")


def tone(grade: Grade) -> Tone:
    return "good" if grade.is_right else "bad" if grade.is_costly else "warn"


def comment(say: Translator, replay: Replay, number: int) -> str:
    """What people wrote about a turn. The coach's remarks in a file are left out: the page makes its own."""
    return without_coach(replay.record.comments.get(number, Words())).in_language(say.language)


def score(say: Translator, guesses: tuple[Guess, ...]) -> str:
    return say(
        "Right: {right} of {turns}. Cards lost: you {mine}, the game {theirs}.",
        right=sum(guess.mine.grade.is_right for guess in guesses),
        turns=len(guesses),
        mine=say.number(sum(guess.mine.loss for guess in guesses), 1),
        theirs=say.number(sum(guess.theirs.loss for guess in guesses), 1),
    )


def _guessed(say: Translator, guesses: tuple[Guess, ...]) -> Iterator[Block]:
    yield Heading(say("Your score"))
    yield Text(score(say, guesses), "good")
    if missed := [guess for guess in guesses if not guess.mine.grade.is_right]:
        yield Text(say("Turns worth another look:"))
        yield Row([_turn_button(say, "turn", guess.theirs.number, guess.mine.grade) for guess in missed])
    yield Row([Button(say("Summary"), "summary")])


def _turn_button(say: Translator, action: str, number: int, grade: Grade, primary: bool = False) -> Button:
    spoken = say("Turn {number}: {grade}", number=number, grade=grade_name(say, grade))
    return Button(f"{number} {MARKS[grade]}", action, str(number), primary, spoken=spoken)


def _summary(visit: Visit, study: Study, replay: Replay) -> Iterator[Block]:
    say, record, review = visit.say, replay.record, study.review
    if study.rescue and study.rescue.verdict != Verdict.WON:
        proven = study.rescue.verdict == Verdict.IMPOSSIBLE
        none = say("None found, even with all cards in sight. That is no proof that there is none.")
        yield Text(say("This deal cannot be won: every line was tried.") if proven else none, "warn")
    if review is not None:
        figures = reviewing.ledger(say, review)
        yield Text(reviewing.ledger_note(say, review), "quiet")
        yield Grid([caption for _, caption in figures], [[Figure(value, "") for value, _ in figures]])
        own = (reviewing.loss_words, reviewing.feat_words, reviewing.habit_words) if review.own_turns else ()
        yield Bullets([line for words in (*own, reviewing.expert_words) if (line := words(say, review))])
        yield from _next_steps(visit, review)
    if record.practice:
        yield Text(say("A practice game: some turns were played with knowledge of cards to come."), "quiet")
    if record.intro and study.example is None:
        yield Text(record.intro.in_language(say.language))


def _next_steps(visit: Visit, review: Review) -> Iterator[Block]:
    say, game = visit.say, review.record.game
    if moments := [turn for turn in review.mistakes if turn.number in review.moments]:
        retries = (_turn_button(say, "retry", turn.number, turn.grade, turn is moments[0]) for turn in moments)
        yield Row([Text(say("Retry a turn:")), *retries])
    ways: list[Block] = []
    if review.habit:
        lesson = int(review.habit.theme)
        ways.append(Link(say("Lesson {number}", number=lesson), visit.link("learn", lesson=lesson)))
    if review.record.view.outcome is None:
        advice = Link(say("Advice for this position"), visit.link("review", tab="position"), carry=True)
        ways.append(Button(say("Play on from here"), "branch") if game else advice)
    if game and game.cards_left:
        ways.append(Button(say("Show me a win"), "win"))
    yield Row([*ways, Button(say("Guess the turns"), "guess")] if review.turns else ways)


def _turn(say: Translator, study: Study, replay: Replay, turn: RecordedTurn) -> Iterator[Block]:
    record, graded, words = replay.record, study.graded, comment(say, replay, turn.number)
    if replay.at_start and record.intro:
        yield Text(record.intro.in_language(say.language))
    if replay.at_start and study.example and study.review:
        yield Row([Button(say("Guess the turns"), "guess")])
    if record.rules.players > 1:
        yield Heading(say("Turn {number}, player {seat}", number=turn.number, seat=turn.seat))
    else:
        yield Heading(f"{say('Turn')} {turn.number}")
    yield cards(say, turn.plays, say("Played"))
    if words:
        yield Text(words)
    if graded is not None:
        yield from _verdict(say, study, graded)
    elif study.hides(turn.seat):
        yield Text(say("A partner's hand and grades stay behind the hindsight switch until the game is over."), "quiet")
    elif study.review and turn.plays:
        yield Text(say("This turn is not graded: the record does not show the hand."), "quiet")
    yield Row(list(_offers(say, study, replay)))
    if graded is not None and not study.keeps_secret(turn.number):
        yield _figures(say, graded)
    yield Fold(say("Your comment"), [Field(say("Comment"), f"comment-{turn.number}", words, lines=3)])


def _verdict(say: Translator, study: Study, turn: ReviewedTurn) -> Iterator[Block]:
    if study.keeps_secret(turn.number):
        yield Text(headline(say, turn.verdict), tone(turn.grade))
        yield Text(say("There is a better turn. Can you find it?"))
        return
    first, *rest = reviewing.verdict(say, turn)
    yield Text(first, tone(turn.grade))
    if rest:
        yield Bullets(rest)


def _figures(say: Translator, turn: ReviewedTurn) -> Text:
    figures = say(
        "Expected cards left: {before} → {after} (decision {loss}, luck {luck}).",
        before=say.number(turn.before.cards_left, 1),
        after=say.number(turn.after.cards_left, 1),
        loss=reviewing.signed(say, turn.loss),
        luck=reviewing.signed(say, turn.luck),
    )
    return Text(f"{figures} {method_label(say, turn.advice)}", "quiet")


def _offers(say: Translator, study: Study, replay: Replay) -> Iterator[Block]:
    if (graded := study.graded) and graded.grade != Grade.FORCED:
        secret = study.keeps_secret(graded.number)
        yield Button(say("Try it yourself"), "retry", str(graded.number), primary=secret)
        if secret:
            yield Button(say("Show the answer"), "reveal")
        elif not graded.deep and not graded.costliest.verdict.exact:
            yield Button(say("Look deeper"), "deep", enabled=study.task is None)
    if replay.game and not replay.view.outcome:
        yield Button(say("Play on from here"), "branch")


def _to_come(say: Translator, replay: Replay) -> Iterator[Block]:
    if replay.game and replay.game.deck:
        yield Text(say("Hindsight: nobody at the table knew these cards. Next in the deck:"), "quiet")
        yield Cards(replay.game.deck[:CARDS_TO_COME])


def _win_line(say: Translator, rescue: Rescue, line: Replay) -> Iterator[Block]:
    yield Heading(say("A win, with hindsight"))
    found = say("With all cards known, the game could still be won from turn {number}.", number=rescue.turn)
    if rescue.next_turn_lost:
        found += " " + say("A turn later it could not: every line was tried.")
    else:
        found += " " + say("No win was found from a later turn.")
    yield Text(found, "good")
    if line.turn:
        yield Cards(line.turn.plays, f"{say('Turn')} {line.turn.number}")
    yield Text(
        say(
            "Someone who sees every card wins nearly every deal: the game's whole difficulty is not knowing them. "
            "So this line is no advice, and it changes no grade."
        )
    )
    yield Row([Button(say("Back to the game"), "summary")])
