"""What stands around the table in Review: the summary, a verdict, the winning line, and the sheets to open or save."""

from collections.abc import Iterator
from typing import Final

from thegame.coach import Grade, Review, ReviewedTurn
from thegame.course.examples import example, examples
from thegame.engine.errors import phrase
from thegame.engine.notation import Record, RecordedTurn
from thegame.engine.rules import Turn
from thegame.export.annotations import MARKS
from thegame.hindsight import Rescue, Winnable
from thegame.language import Translator, reviewing
from thegame.language.coaching import grade_name, headline, method_label
from thegame.language.habits import habit_name, miss_words
from thegame.language.names import turn_words
from thegame.store.library.merging import LONGEST_WORDS
from thegame.ui.board.blocks import (
    Block,
    Button,
    Cards,
    Choice,
    Field,
    Fold,
    Grid,
    Heading,
    Link,
    Paragraph,
    ProgressBar,
    Row,
    Share,
    Upload,
)
from thegame.ui.jobs import Call
from thegame.ui.review.address import fits_a_link
from thegame.ui.review.replay import Replay
from thegame.ui.review.state import DeepLook, Grading, LastWin, Study
from thegame.ui.summary import folds, summary_blocks
from thegame.ui.turn import grade_tone, verdict_blocks
from thegame.ui.visit import Visit

CARDS_TO_COME: Final = 7

_WAITING: Final[dict[type, str]] = {
    Grading: phrase("Grading every turn…"),
    Call: phrase("Judging your turn…"),
    DeepLook: phrase("Playing this turn out on many shuffles…"),
    LastWin: phrase("Looking for a win, with all cards in sight…"),
}


def panel(visit: Visit, study: Study, replay: Replay) -> list[Block]:
    say = visit.say
    if study.win_line and study.rescue:
        return [*_win_line(say, study.rescue, replay), *_to_come(say, replay)]
    blocks = list(_to_come(say, replay)) if study.hindsight else []
    if study.review is None and study.task is None:
        blocks.append(Button(say("Grade the turns"), "review", primary=True))
    if study.guesses:
        return [*blocks, *_guessed(say, study)]
    if study.on_summary or replay.turn is None or not (replay.turn.plays or replay.turn.end):
        return [*blocks, *_summary(visit, study, replay)]
    return [*blocks, *_turn(visit, study, replay, replay.turn)]


def waiting(say: Translator, study: Study) -> Iterator[Block]:
    if (task := study.task) is None:
        return
    if task.needs_search and not study.search_ready and task not in study.shares:
        yield ProgressBar(say("The coach is starting up. The first time, this can take a minute."))
    else:
        yield ProgressBar(say(_WAITING[type(task)]), study.shares.get(task))
    if study.trial is None:
        yield Row([Button(say("Cancel"), "cancel")])


def score(say: Translator, study: Study) -> str:
    assert study.review is not None and study.guesses is not None
    guesses = study.guesses
    return say(
        "Right: {right} of {turns}. Cards lost: you {mine}, the game {theirs}.",
        right=sum(guess.grade.is_right for guess in guesses.values()),
        turns=len(guesses),
        mine=say.number(sum(guess.loss for guess in guesses.values()), 1),
        theirs=say.number(sum(turn.loss for turn in study.review.turns if turn.number in guesses), 1),
    )


def _guessed(say: Translator, study: Study) -> Iterator[Block]:
    yield Heading(say("Your score"))
    yield Paragraph(score(say, study), "good")
    if missed := {number: guess for number, guess in (study.guesses or {}).items() if not guess.grade.is_right}:
        yield Paragraph(say("Turns worth another look:"))
        yield Row([_turn_button(say, number, guess.grade) for number, guess in missed.items()])
    yield Row([Button(say("Summary"), "summary")])


def _turn_button(say: Translator, number: int, grade: Grade) -> Button:
    spoken = say("Turn {number}: {grade}", number=number, grade=grade_name(say, grade))
    return Button(f"{number} {MARKS[grade]}", "turn", str(number), spoken=spoken)


def _summary(visit: Visit, study: Study, replay: Replay) -> Iterator[Block]:
    say, record, review = visit.say, replay.record, study.review
    if study.rescue and study.rescue.verdict != Winnable.WON:
        proven = study.rescue.verdict == Winnable.IMPOSSIBLE
        none = say("No win was found, even with all cards in sight. That does not prove that there is none.")
        yield Paragraph(say("This deal cannot be won: every way to play it was tried.") if proven else none, "warn")
    if review is not None:
        yield Heading(reviewing.outcome_words(say, record.view.outcome))
        if review.numbers is None:
            yield Paragraph(say("Here “you” means whoever played these turns."), "quiet")
        yield from summary_blocks(say, review, study.library.learned.hinted, visit.link, _opener)
        yield from folds(say, review, _opener)
        yield Row(list(_next_steps(visit, review)))
        if study.people:
            seats = [("team", say("Team")), *((str(seat), study.names(say)[seat - 1]) for seat in study.people)]
            yield Choice(say("Whose turns"), "seat", seats, str(review.seat or "team"), compact=len(seats) > 3)
    if record.practice:
        yield Paragraph(say("A practice game: some turns were played with knowledge of cards to come."), "quiet")
    if record.intro and study.example is None:
        yield Paragraph(record.intro.in_language(say.language))


def _opener(label: str, number: int, guided: bool) -> Block:
    return Button(label, "moment" if guided else "turn", str(number), primary=guided)


def advice_link(visit: Visit, primary: bool = False) -> Link:
    return Link(visit.say("Advice for this position"), visit.link("review", tab="position"), primary, carry=True)


def _next_steps(visit: Visit, review: Review) -> Iterator[Block]:
    say, game = visit.say, review.record.game
    if review.record.view.outcome is None:
        yield Link(say("Resume"), visit.link("play"), carry=True) if game else advice_link(visit)
    if game and game.cards_left:
        yield Button(say("Show me a win"), "win")
    if review.turns:
        yield Button(say("Guess the turns"), "guess")


def cards(say: Translator, turn: Turn, label: str) -> Block:
    """A turn as small cards, or in words if it only stops."""
    return Cards(turn, label) if turn else Paragraph(f"{label}: {turn_words(say, turn)}")


def _turn(visit: Visit, study: Study, replay: Replay, turn: RecordedTurn) -> Iterator[Block]:
    say = visit.say
    record, graded, words = replay.record, study.graded, study.comment(turn.number).in_language(say.language)
    if replay.at_start and record.intro:
        yield Paragraph(record.intro.in_language(say.language))
    if replay.at_start and study.example and study.review:
        yield Row([Button(say("Guess the turns"), "guess")])
    if record.rules.players > 1:
        yield Heading(f"{say('Turn')} {turn.number}, {study.player_name(say, turn)}")
    else:
        yield Heading(f"{say('Turn')} {turn.number}")
    yield cards(say, turn.plays, say("Played"))
    if words:
        yield Paragraph(words)
    if graded is not None:
        yield from _verdict(visit, study, graded)
    elif study.hides(turn.seat):
        yield Paragraph(
            say("The game is not over yet. To see a partner's hand and grades, switch on Hindsight."), "quiet"
        )
    elif study.review and turn.plays:
        yield Paragraph(say("This turn is not graded: the record does not show the hand."), "quiet")
    yield Row(list(_offers(say, study, replay)))
    if graded is not None and not study.secret_in(graded):
        yield Fold(say("Forecasts"), [_figures(say, graded)])
    field = words_field(study, say("Comment"), f"comment-{turn.number}", words, lines=3)
    # On a phone the table, which shows a refusal, is out of sight from here.
    refusal = [Paragraph(say.error(study.error), "bad")] if field.invalid and study.error else []
    yield Fold(say("Your comment"), [field, *refusal])


def _verdict(visit: Visit, study: Study, turn: ReviewedTurn) -> Iterator[Block]:
    assert study.review is not None
    say, secret, hidden = visit.say, study.secret_in(turn), study.review.hidden_miss(turn.number)
    if secret is not None:
        yield from [] if turn.grade.is_right else [Paragraph(headline(say, turn.verdict), grade_tone(turn.grade))]
        if secret == turn.number:
            yield Paragraph(f"{say('There is a better turn.')} {say('Can you find it?')}")
        else:
            yield Paragraph(
                say("The coach's choice here would give away turn {number}, which you can retry.", number=secret)
            )
        return
    if hidden and hidden.advice:
        yield Paragraph(say("This turn costs little here, but it misses a chance."), "warn")
        earlier = turn.played[: len(turn.played) - len(hidden.played)]
        yield cards(say, earlier + hidden.advice.advised.turn, say("The coach"))
    else:
        yield from verdict_blocks(say, turn.advice, reviewing.verdict_words(say, turn), visit.link)
    for chance in study.review.diagnosis.of_turns({turn.number}).chances:
        if chance.missed:
            yield Paragraph(f"{habit_name(say, chance.habit)}. {miss_words(say, chance)}")


def _figures(say: Translator, turn: ReviewedTurn) -> Paragraph:
    figures = say(
        "The forecast of cards left went from {before} to {after}. The decision counts {loss}, and the draw {draw}.",
        before=say.number(turn.before.cards_left, 1),
        after=say.number(turn.after.cards_left, 1),
        loss=reviewing.signed(say, turn.loss),
        draw=reviewing.signed(say, turn.draws),
    )
    return Paragraph(f"{figures} {method_label(say, turn.advice)}", "quiet")


def _offers(say: Translator, study: Study, replay: Replay) -> Iterator[Block]:
    if (graded := study.graded) and graded.grade != Grade.FORCED:
        secret = study.secret_in(graded)
        if secret and secret != graded.number:
            yield Button(say("Retry turn {number}", number=secret), "retry", str(secret), primary=True)
        else:
            yield Button(say("Try it yourself"), "retry", str(graded.number), primary=bool(secret))
        if secret:
            yield Button(say("Show the answer"), "reveal")
        elif not graded.deep and not graded.costliest.verdict.exact:
            yield Button(say("Look deeper"), "deep", enabled=study.task is None)
    if replay.game and not replay.view.outcome:
        yield Button(say("Play on from here"), "branch")


def _to_come(say: Translator, replay: Replay) -> Iterator[Block]:
    if replay.game and replay.game.deck:
        yield Paragraph(say("Hindsight: nobody at the table knew these cards. Next in the deck:"), "quiet")
        yield Cards(replay.game.deck[:CARDS_TO_COME])


def _win_line(say: Translator, rescue: Rescue, line: Replay) -> Iterator[Block]:
    yield Heading(say("A win, with hindsight"))
    found = say("With all cards known, the game could still be won from turn {number}.", number=rescue.turn)
    if rescue.next_turn_lost:
        found += " " + say("A turn later it could not: every way to play on was tried.")
    else:
        found += " " + say("No win was found from a later turn.")
    yield Paragraph(found, "good")
    if line.turn:
        yield Cards(line.turn.plays, f"{say('Turn')} {line.turn.number}")
    yield Paragraph(
        say(
            "Someone who sees every card wins nearly every deal. You could not see them, so these turns are not "
            "advice, and they change no grade."
        )
    )
    yield Row([Button(say("Back to the game"), "summary")])


def sheet(visit: Visit, study: Study) -> list[Block]:
    if study.sheet == "open":
        return opening(visit, study)
    return _saving(visit.say, study) if study.sheet == "save" and study.trial is None else []


def opening(visit: Visit, study: Study) -> list[Block]:
    """A file, a link, a position or an example. With no game open, it also says what the page is for."""
    say, first = visit.say, study.replay is None
    play = Link(say("Play a game first"), visit.link("play"), primary=True)
    purpose = say("See which turns cost you cards, what was just luck, and try the costly ones again.")
    typed = say("2 players, deal 42\nMe: 9 on A, 84 on C\nBob: 2 on B, 90 on D")
    stories: list[list[str | Block]] = [
        [Button(record.title.in_language(say.language), "example", str(number)), _blurb(say, record)]
        for number, record in enumerate(examples(), 1)
    ]
    return [
        Heading(say("Review a game")),
        *([Paragraph(purpose)] if first else []),
        Row(
            [
                *([Button(say("My last game"), "last-game", primary=True)] if study.last_game else [play] * first),
                Link(say("My games"), visit.link("review", tab="games")),
                Upload(say("Open a .game file"), "upload"),
                Link(say("Any position"), visit.link("review", tab="position")),
            ]
        ),
        Fold(
            say("Or paste a link, or a game's text"),
            [
                Field(say("Link or text"), "paste", study.pasted, lines=5, hint=typed),
                Row([Button(say("Open it"), "open-pasted")]),
            ],
        ),
        Heading(say("Annotated examples")),
        Grid([], stories),
    ]


def words_field(study: Study, label: str, action: str, kept: str, lines: int = 1) -> Field:
    """A title or a comment: as it is being typed, or else as the record has it."""
    text = study.typed[1] if study.typed[0] == action else kept
    return Field(label, action, text, lines, invalid=len(text) > LONGEST_WORDS)


def _blurb(say: Translator, record: Record) -> str:
    """The first sentence of the introduction."""
    sentence, stop, _ = record.intro.in_language(say.language).partition(". ")
    return sentence + stop.strip()


def _saving(say: Translator, study: Study) -> list[Block]:
    assert study.replay is not None
    record, graded = study.replay.record, study.review is not None
    too_long = say("Your comments are too long for a link. They stay in My games; to share them, save a file.")
    return [
        Heading(say("Save and share")),
        words_field(study, say("Title"), "title", record.title.in_language(say.language)),
        Row(
            [
                Button(say("Annotated .game file"), "export", "annotated", primary=True, enabled=graded),
                Button(say("Printable page"), "export", "page", enabled=graded),
                Button(say("The game and my comments only"), "export", "plain"),
            ]
        ),
        *(
            []
            if fits_a_link(record) or (study.example and record == example(study.example))
            else [Paragraph(too_long, "warn")]
        ),
        Share.of(say),
    ]
