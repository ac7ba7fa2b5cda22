"""`thegame hint` and `thegame review`: the coach on a position, and on every turn of a game."""

from dataclasses import replace

import click
from rich.padding import Padding

from thegame.cli.check import files_argument, for_each_record
from thegame.cli.output import json_option, progress_bar, show, show_json, table
from thegame.coach import Advice, Option, Review, ReviewedTurn, advise, review
from thegame.engine.errors import phrase
from thegame.engine.notation import Record, read_turn
from thegame.engine.rules import write_turn
from thegame.language import Translator
from thegame.language.coaching import (
    THIS,
    YOURS,
    comparison,
    explanation,
    grade_name,
    hint,
    method_label,
    outlook,
    whole_turn,
    win_chance,
)
from thegame.language.reviewing import signed, summary, verdict
from thegame.search import Holdings, Method, is_rough

deep_option = click.option("--deep", is_flag=True, help=phrase("Look deeper, by playing many games out."))


@click.command("hint", help=phrase("Rank the ways to finish the turn, with reasons."))
@files_argument
@deep_option
@click.option("--try", "tried", metavar="TURN", help=phrase('Also judge this turn, such as "20d 30d"; "" is stopping.'))
@json_option
@click.pass_obj
def hint_command(say: Translator, files: tuple[str, ...], deep: bool, tried: str | None, as_json: bool) -> None:
    turn = None if tried is None else read_turn(tried)

    def answer(record: Record) -> None:
        with progress_bar(say("The coach is thinking")) as progress:
            advice = advise(record.view, turn, deep=deep, progress=progress, guessing=record.guessing)
        if as_json:
            show_json(_advice_fields(say, advice))
        else:
            _show_advice(say, advice)

    for_each_record(say, files, as_json, answer)


def _advice_fields(say: Translator, advice: Advice) -> dict[str, object]:
    options = [_option_fields(say, option) for option in advice.options]
    tried = {"tried": _option_fields(say, advice.tried)} if advice.tried else {}
    other = advice.tried or advice.rival
    compared = {
        "advised": write_turn(advice.advised.turn),
        "advised_option": _option_fields(say, advice.advised),
        "words": hint(say, advice).lines(say),
        "rival": advice.rival and _option_fields(say, advice.rival),
        "contrast": comparison(say, replace(advice, tried=other), YOURS if advice.tried else THIS) if other else [],
        "toss_up": other is not None and other.loss <= other.margin and other.win_loss <= other.win_margin,
    }
    method = {
        "method": advice.method,
        "guessing": advice.guessing,
        "rough": advice.method != Method.EXACT and is_rough(advice.view.rules),
    }
    # Without the played cards, nobody knows which are unseen.
    holders = {} if advice.guessing else Holdings(advice.view).by_seat
    return {"options": options, **tried, **compared, **method, "holders": holders}


def _option_fields(say: Translator, option: Option) -> dict[str, object]:
    chances = ("cards_left", "win_chance", "near_win_chance")
    names = (*chances, "loss", "win_loss", "margin", "win_margin", "grade", "exact")
    figures = {name: getattr(option, name) for name in names}
    return {"turn": write_turn(option.turn), **figures, "reasons": explanation(say, option)}


def _show_advice(say: Translator, advice: Advice) -> None:
    show(whole_turn(say, advice), style="bold")
    show(*(Padding.indent(line, 2) for line in hint(say, advice).lines(say)), outlook(say, advice.advised))
    head = (say("Cards to play"), say("Expected cards left"), say("Chance to win"), say("Grade"))
    show(table(head, (_option_row(say, option) for option in advice.options)))
    if advice.tried:
        show(say("Your turn: {turn}", turn=write_turn(advice.tried.laid) or say("stop")), style="bold")
        show(*(Padding.indent(line, 2) for line in (*comparison(say, advice), outlook(say, advice.tried))), "")
    show(method_label(say, advice), style="dim")


def _option_row(say: Translator, option: Option) -> tuple[str, ...]:
    margin = f" ± {say.number(option.margin, 1)}" if round(option.margin, 1) else ""
    turn = write_turn(option.turn) or say("stop")
    return turn, say.number(option.cards_left, 1) + margin, win_chance(say, option), grade_name(say, option.grade)


@click.command("review", help=phrase("Grade every turn of a game, and tell decisions from luck."))
@files_argument
@deep_option
@json_option
@click.pass_obj
def review_command(say: Translator, files: tuple[str, ...], deep: bool, as_json: bool) -> None:
    def answer(record: Record) -> None:
        with progress_bar(say("The coach is thinking")) as progress:
            reviewed = review(record, deep=deep, progress=progress)
        if as_json:
            turns = [_turn_fields(turn) for turn in reviewed.turns]
            fields = {"start": reviewed.start, "result": reviewed.result, "turns": turns, "moments": reviewed.moments}
            show_json(fields | _habit_fields(reviewed))
        else:
            _show_review(say, reviewed)

    for_each_record(say, files, as_json, answer)


def _turn_fields(turn: ReviewedTurn) -> dict[str, object]:
    turns = {"played": write_turn(turn.played), "best": write_turn(turn.best)}
    figures = {name: getattr(turn, name) for name in ("loss", "win_loss", "luck", "draws", "grade")}
    return {"number": turn.number, "seat": turn.seat, **turns, **figures}


def _habit_fields(reviewed: Review) -> dict[str, object]:
    seats = {
        seat: reviewed.diagnosis.of_turns([turn.number for turn in reviewed.turns if turn.seat == seat])
        for seat in reviewed.record.rules.seats
    }
    habits = [
        {
            "seat": seat,
            "habit": count.habit,
            "chances": len(count.chances),
            "missed": len(count.missed),
            "missed_turns": [chance.number for chance in count.missed],
        }
        for seat, found in seats.items()
        for count in found.counts
    ]
    practise = {str(seat): found.practise and found.practise.habit for seat, found in seats.items()}
    return {"habits": habits, "practise": practise}


def _show_review(say: Translator, reviewed: Review) -> None:
    if reviewed.turns:
        head = ("#", say("Player"), say("As played"), say("Grade"), say("Better"), say("decisions"), say("draws"))
        show(table(map(str.capitalize, head), (_turn_row(say, turn) for turn in reviewed.turns)))
    show(*summary(say, reviewed))
    for turn in filter(None, map(reviewed.turn, reviewed.moments)):
        heading = say("Worth another try: turn {number} ({turn})", number=turn.number, turn=write_turn(turn.played))
        show("", heading, style="bold")
        show(*(Padding.indent(line, 2) for line in verdict(say, turn)))


def _turn_row(say: Translator, turn: ReviewedTurn) -> tuple[object, ...]:
    better = "" if turn.grade.is_right else write_turn(turn.best) or say("stop")
    loss = signed(say, turn.loss) if round(turn.loss, 1) else ""
    grade = grade_name(say, turn.grade)
    return turn.number, turn.seat, write_turn(turn.played), grade, better, loss, signed(say, turn.draws)
