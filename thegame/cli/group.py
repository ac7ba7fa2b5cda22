"""Commands that are imported when asked for, and that speak the chosen language, Click's own messages included."""

import errno
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from importlib import import_module
from itertools import pairwise
from typing import Any, Final

import click

from thegame.cli.output import complain, printable
from thegame.engine.errors import GameError, phrase
from thegame.language import LANGUAGES, Translator

CLICK_SAYS: Final = (
    phrase("Usage:"),
    phrase("Options"),
    phrase("Commands"),
    phrase("Aborted!"),
    phrase("Missing command."),
    phrase("Missing argument"),
    phrase("Missing option"),
    phrase("required"),
    phrase("default: {default}"),
    phrase("Error: {message}"),
    phrase("Show this message and exit."),
    phrase("Try '{command} {option}' for help."),
    phrase("Invalid value: {message}"),
    phrase("Invalid value for {param_hint}: {message}"),
    phrase("No such option {name!r}."),
    phrase("No such command {name!r}."),
    phrase("Did you mean {possibility}?"),
    phrase("(Did you mean one of: {possibilities}?)"),
    phrase("Option {name!r} does not take a value."),
    phrase("Option {name!r} requires an argument."),
    phrase("Got unexpected extra argument ({args})"),
    phrase("Got unexpected extra arguments ({args})"),
    phrase("{value!r} is not {choice}."),
    phrase("{value!r} is not one of {choices}."),
    phrase("{value!r} is not a valid {number_type}."),
    phrase("{value} is not in the range {range}."),
    # The placeholders of a usage line.
    phrase("OPTIONS"),
    phrase("COMMAND"),
    phrase("ARGS"),
    phrase("FILE"),
    phrase("FOLDER"),
    phrase("NAME"),
    phrase("TURN"),
    phrase("ADDRESS"),
)


class Commands(click.Group):
    """Each name is a module of this package."""

    def __init__(self, say: Translator, names: Sequence[str], summary: str) -> None:
        super().__init__(help=say(summary), params=[_language_option(say)])
        self.say, self.names = say, names
        self.options_metavar = self._placeholders("[OPTIONS]")
        self.subcommand_metavar = self._placeholders("COMMAND [ARGS]...")

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.names)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.names:
            return None
        command: click.Command = self._translated(import_module(f"{__package__}.{cmd_name}").command)
        command.options_metavar = self.options_metavar
        command.params = [*map(self._translated, command.params)]
        for param in command.params:
            is_number = isinstance(param.type, click.IntRange | click.FloatRange)
            param.metavar = "N" if is_number else self._placeholders(param.make_metavar(ctx))
        command.params.append(_language_option(self.say))
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except GameError as error:
            complain(self.say.error(error))
        except click.ClickException as error:
            vars(error)["message"] = printable(error.message)
            raise
        except BrokenPipeError:
            raise
        except OSError as error:
            complain(f"{error.filename or 'thegame'}: {file_trouble(self.say, error)}")
        raise click.exceptions.Exit(1)

    def _translated(self, original: Any) -> Any:
        translated = copy(original)
        if getattr(original, "help", None):
            translated.help = self.say.catalogue.gettext(original.help)
        return translated

    def _placeholders(self, usage: str) -> str:
        return re.sub("[A-Z]{2,}", lambda word: self.say.catalogue.gettext(word[0]), usage)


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


def chosen_language(arguments: Sequence[str]) -> str | None:
    """The last `--lang`, wherever it stands. It is needed before parsing, whose errors it words."""
    words = [part for word in arguments for part in (word.split("=", 1) if word.startswith("--lang=") else [word])]
    chosen = [value.lower() for option, value in pairwise(words) if option == "--lang"]
    return chosen[-1] if chosen else None


@contextmanager
def speaking(say: Translator) -> Iterator[None]:
    """Lend Click our catalogue. It looks only for compiled catalogues on disk, and ours are compiled in memory."""
    gettext = say.catalogue.gettext
    lent = {"_": gettext, "ngettext": lambda one, many, n: gettext(one if n == 1 else many)}
    parts = ("core", "decorators", "exceptions", "formatting", "parser", "types")
    spaces = [vars(import_module(f"click.{part}")) for part in parts]
    originals = [{name: space[name] for name in lent if name in space} for space in spaces]
    for space, original in zip(spaces, originals, strict=True):
        space.update({name: lent[name] for name in original})
    try:
        yield
    finally:
        for space, original in zip(spaces, originals, strict=True):
            space.update(original)


def _language_option(say: Translator) -> click.Option:
    choice = click.Choice(list(LANGUAGES), case_sensitive=False)
    return click.Option(["--lang"], type=choice, expose_value=False, help=say("The language of the output."))
