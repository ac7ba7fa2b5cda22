"""`thegame check`, and the reading of game files, which `hint` and `review` share."""

from collections.abc import Callable, Sequence

import click

from thegame.cli.output import complain, file_trouble, json_option, show, show_json
from thegame.engine.errors import GameError, phrase
from thegame.engine.notation import Record, read
from thegame.engine.notation.text import MOST_BYTES
from thegame.engine.rules import PILES, write_turn
from thegame.engine.view import View
from thegame.language import Translator
from thegame.language.names import deadlines, record_words

files_argument = click.argument("files", nargs=-1, required=True, metavar="FILE...")


def for_each_record(say: Translator, files: Sequence[str], as_json: bool, answer: Callable[[Record], None]) -> None:
    """Answer for each file in order, and exit with status 1 if any was refused."""
    refused = False
    for name in files:
        try:
            record = _read(say, name)
            for warning in record.warnings:
                complain(f"{name}: {say.error(warning)}")
            if not as_json:
                _show_heading(say, name if len(files) > 1 else "", record)
            answer(record)
        except GameError as error:
            complain(f"{name}: {say.error(error)}")
            refused = True
    if refused:
        click.get_current_context().exit(1)


def _read(say: Translator, name: str) -> Record:
    try:
        with click.open_file(name, "rb") as file:
            return read(file.read(MOST_BYTES + 1))
    except OSError as error:
        raise GameError("{cause}", cause=file_trouble(say, error)) from None


def _show_heading(say: Translator, name: str, record: Record) -> None:
    if heading := ": ".join(filter(None, (name, record.title.in_language(say.language)))):
        show(heading, style="bold")


@click.command("check", help=phrase("Replay games or positions, and say where they stand. “-” reads standard input."))
@files_argument
@json_option
@click.pass_obj
def check_command(say: Translator, files: tuple[str, ...], as_json: bool) -> None:
    def answer(record: Record) -> None:
        if as_json:
            show_json(_fields(record.view) | {"warnings": [say.error(warning) for warning in record.warnings]})
        else:
            show(record_words(say, record), *_sentences(say, record.view))

    for_each_record(say, files, as_json, answer)


def _standing(say: Translator, view: View) -> str:
    """One sentence: won, lost, or who is to move."""
    if view.outcome is None:
        return say("Player {seat} is to move.", seat=view.mover)
    if view.outcome.won:
        return say("Won: all 98 cards are played.")
    if view.outcome.burnt:
        return say.plural(
            "Lost with {n} card left: the fire on pile {pile} was not covered in time.",
            "Lost with {n} cards left: the fire on pile {pile} was not covered in time.",
            view.cards_left,
            pile=view.outcome.burnt[0],
        )
    return say.plural(
        "Lost with {n} card left: player {seat} has no move.",
        "Lost with {n} cards left: player {seat} has no move.",
        view.cards_left,
        seat=view.mover,
    )


def _fields(view: View) -> dict[str, object]:
    status = "playing" if view.outcome is None else "won" if view.outcome.won else "lost"
    fields = {"status": status, "cards_left": view.cards_left, "tops": view.tops, "deck_size": view.deck_size}
    if view.outcome is None:
        legal = [str(play) for play in view.legal if view.seat == view.mover]
        fields |= {"to_move": view.mover, "hand": view.hand, "owed": view.owed, "legal": legal}
    if view.rules.fire:
        fields |= {"burning": [pile.letter for pile in view.burning], "fire_due": [pile.letter for pile in view.due]}
    return fields


def _sentences(say: Translator, view: View) -> list[str]:
    sentences = [
        _standing(say, view),
        say("Piles: {tops}", tops=", ".join(f"{pile} {view.tops[pile]}" for pile in PILES)),
        say("Cards left: {left}, in the deck: {deck}", left=view.cards_left, deck=view.deck_size),
    ]
    if view.outcome is None:
        sentences.append(say("Hand of player {seat}: {cards}", seat=view.seat, cards=" ".join(map(str, view.hand))))
        sentences.append(say("Cards still owed in this turn: {owed}", owed=view.owed))
        sentences += deadlines(say, view)
        if view.seat == view.mover and view.legal:
            sentences.append(say("Legal plays: {plays}", plays=write_turn(view.legal)))
    return sentences
