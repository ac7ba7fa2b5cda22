"""Running a command on each of several files, so that a bad one does not stop the rest."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path

import click

from thegame.cli.group import file_trouble
from thegame.cli.output import complain, show
from thegame.engine.errors import GameError, phrase
from thegame.engine.notation import Record, read
from thegame.engine.notation.decoding import MOST_BYTES
from thegame.language import Translator

files_argument = click.argument("files", nargs=-1, required=True, metavar="FILE...")
deep_option = click.option("--deep", is_flag=True, help=phrase("Look deeper, by playing many games out."))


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
    if name == "-":
        return read(sys.stdin.buffer.read(MOST_BYTES + 1))
    try:
        with Path(name).open("rb") as file:
            return read(file.read(MOST_BYTES + 1))
    except OSError as error:
        raise GameError("{cause}", cause=file_trouble(say, error)) from None


def _show_heading(say: Translator, name: str, record: Record) -> None:
    if heading := ": ".join(filter(None, (name, record.title.in_language(say.language)))):
        show(heading, style="bold")
