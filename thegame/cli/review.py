"""`thegame review`: every turn graded, with decisions apart from luck."""

import click
from rich.padding import Padding

from thegame.cli.files import deep_option, files_argument, for_each_record
from thegame.cli.output import json_option, progress_bar, show, show_json, table
from thegame.coach import Review, ReviewedTurn, review
from thegame.engine.errors import phrase
from thegame.engine.notation import Record
from thegame.engine.rules import write_turn
from thegame.language import Translator
from thegame.language.coaching import grade_name
from thegame.language.reviewing import signed, summary, verdict


@click.command("review", help=phrase("Grade every turn of a game, and tell decisions from luck."))
@files_argument
@deep_option
@json_option
@click.pass_obj
def command(say: Translator, files: tuple[str, ...], deep: bool, as_json: bool) -> None:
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
        head = ("#", say("Seat"), say("As played"), say("Grade"), say("Better"), say("decisions"), say("draws"))
        show(table(map(str.capitalize, head), (_row(say, turn) for turn in reviewed.turns)))
    show(*summary(say, reviewed))
    for turn in filter(None, map(reviewed.turn, reviewed.moments)):
        heading = say("Worth another try: turn {number} ({turn})", number=turn.number, turn=write_turn(turn.played))
        show("", heading, style="bold")
        show(*(Padding.indent(line, 2) for line in verdict(say, turn)))


def _row(say: Translator, turn: ReviewedTurn) -> tuple[object, ...]:
    better = "" if turn.grade.is_right else write_turn(turn.best) or say("stop")
    loss = signed(say, turn.loss) if round(turn.loss, 1) else ""
    grade = grade_name(say, turn.grade)
    return turn.number, turn.seat, write_turn(turn.played), grade, better, loss, signed(say, turn.draws)
