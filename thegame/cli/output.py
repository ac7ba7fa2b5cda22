"""What commands print: tables and progress for people, JSON for programs, on any console."""

import errno
import io
import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager

import click
from rich import box
from rich.console import Console, RenderableType
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn
from rich.table import Table

from thegame.engine.errors import phrase
from thegame.language import Translator

json_option = click.option("--json", "as_json", is_flag=True, help=phrase("Print JSON, one object per line."))


def tolerate_any_console() -> None:
    """Files and pipes get UTF-8 on every system. A character that a console lacks is replaced."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            as_it_is = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=stream.encoding if as_it_is else "utf-8", errors="replace")


def printable(text: str) -> str:
    """With control codes spelt out, since a terminal would obey those in a file's name."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", lambda code: f"\\x{ord(code[0]):02x}", text)


def show(*parts: RenderableType, style: str | None = None) -> None:
    """Print for people. Text is never read as markup, since titles and comments are the users' own."""
    console = Console(markup=False, emoji=False, highlight=False)
    for part in parts:
        console.print(printable(part) if isinstance(part, str) else part, style=style, soft_wrap=isinstance(part, str))


def show_json(fields: Mapping[str, object]) -> None:
    click.echo(json.dumps(fields))


def complain(message: str) -> None:
    click.echo(printable(message), err=True)


def table(head: Iterable[str], rows: Iterable[Iterable[object]]) -> Table:
    drawn = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for heading in head:
        drawn.add_column(heading, overflow="fold")
    for row in rows:
        drawn.add_row(*(printable(str(cell)) for cell in row))
    return drawn


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """A function that takes the share of work done. The bar shows on standard error, if that is a terminal."""
    console = Console(stderr=True)
    columns = (TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeRemainingColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(printable(label), total=1)
        yield lambda share: bar.update(task, completed=share)


def file_trouble(say: Translator, error: OSError) -> str:
    """Why a file could not be read or written."""
    match error:
        case FileNotFoundError():
            return say("There is no such file.")
        case IsADirectoryError():
            return say("This is a folder, not a file.")
        case FileExistsError() | NotADirectoryError():
            return say("This is a file, not a folder.")
        case PermissionError():
            return say("Access is denied.")
        case OSError(errno=errno.ENOSPC):
            return say("The disk is full.")
    return error.strerror or str(error)
