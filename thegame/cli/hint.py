"""`thegame hint`: the best ways to finish the turn, and why."""

from dataclasses import replace

import click
from rich.padding import Padding

from thegame.cli.files import deep_option, files_argument, for_each_record
from thegame.cli.output import json_option, progress_bar, show, show_json, table
from thegame.coach import Advice, Option, advise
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
from thegame.search import Holdings, Method, is_rough


@click.command("hint", help=phrase("Rank the ways to finish the turn, with reasons."))
@files_argument
@deep_option
@click.option("--try", "tried", metavar="TURN", help=phrase('Also judge this turn, such as "20d 30d"; "" is stopping.'))
@json_option
@click.pass_obj
def command(say: Translator, files: tuple[str, ...], deep: bool, tried: str | None, as_json: bool) -> None:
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
    names = (
        "cards_left",
        "win_chance",
        "near_win_chance",
        "loss",
        "win_loss",
        "margin",
        "win_margin",
        "grade",
        "exact",
    )
    figures = {name: getattr(option, name) for name in names}
    return {"turn": write_turn(option.turn), **figures, "reasons": explanation(say, option)}


def _show_advice(say: Translator, advice: Advice) -> None:
    show(whole_turn(say, advice), style="bold")
    show(*(Padding.indent(line, 2) for line in hint(say, advice).lines(say)), outlook(say, advice.advised))
    head = (say("Cards to play"), say("Expected cards left"), say("Chance to win"), say("Grade"))
    show(table(head, (_row(say, option) for option in advice.options)))
    if advice.tried:
        show(say("Your turn: {turn}", turn=write_turn(advice.tried.laid) or say("stop")), style="bold")
        show(*(Padding.indent(line, 2) for line in (*comparison(say, advice), outlook(say, advice.tried))), "")
    show(method_label(say, advice), style="dim")


def _row(say: Translator, option: Option) -> tuple[str, ...]:
    margin = f" ± {say.number(option.margin, 1)}" if round(option.margin, 1) else ""
    turn = write_turn(option.turn) or say("stop")
    return turn, say.number(option.cards_left, 1) + margin, win_chance(say, option), grade_name(say, option.grade)
