"""The `thegame` command, which speaks the chosen language, Click's own messages included.

To add a command, write it in a module here, and add it to `COMMANDS`. Mark its help with `phrase`;
`click.pass_obj` gives it the translator, and a `GameError` that it raises ends in exit status 1.
"""

import re
import sys
from collections.abc import Sequence
from copy import copy
from itertools import pairwise
from pkgutil import resolve_name
from typing import Any, Final

import click

from thegame.cli.output import complain, file_trouble, printable, tolerate_any_console
from thegame.engine.errors import GameError, phrase
from thegame.language import LANGUAGES, Translator, translator

COMMANDS: Final = {
    "serve": "serve:serve_command",
    "copy": "serve:copy_command",
    "check": "check:check_command",
    "hint": "coaching:hint_command",
    "review": "coaching:review_command",
    "arena": "arena:arena_command",
    "hindsight": "arena:hindsight_command",
    "margins": "margins:command",
}
"""Where each is. Its module is imported only when asked for, since marimo and the search are slow to load."""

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


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command, by default the process's own, and exit with 0 (done), 1 (bad input) or 2 (bad usage)."""
    tolerate_any_console()
    say = translator(_chosen_language(sys.argv[1:] if arguments is None else arguments))
    _lend_to_click(say)
    try:
        _Commands(say).main(arguments, "thegame", obj=say, help_option_names=["-h", "--help"], show_default=True)
    finally:
        _lend_to_click(translator())


def load_command(name: str) -> click.Command:
    command: click.Command = resolve_name(f"{__name__}.{COMMANDS[name]}")
    return command


class _Commands(click.Group):
    def __init__(self, say: Translator) -> None:
        super().__init__(help=say("An unofficial tutor for the card game The Game."))
        self.say = say
        self.options_metavar = self._placeholders("[OPTIONS]")
        self.subcommand_metavar = self._placeholders("COMMAND [ARGS]...")
        choice = click.Choice(list(LANGUAGES), case_sensitive=False)
        self.lang = click.Option(["--lang"], type=choice, expose_value=False, help=say("The language of the output."))
        self.params.append(self.lang)
        click.version_option(package_name="thegame-tutor", message="%(version)s", help=say("Show the version."))(self)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = self._translated(load_command(cmd_name))
        command.options_metavar = self.options_metavar
        command.params = [*map(self._translated, command.params)]
        for param in command.params:
            is_number = isinstance(param.type, click.IntRange)
            param.metavar = "N" if is_number else self._placeholders(param.make_metavar(ctx))
        command.params.append(self.lang)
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


def _chosen_language(arguments: Sequence[str]) -> str | None:
    """The last `--lang`, wherever it stands. It is needed before parsing, whose errors it words."""
    words = [part for word in arguments for part in (word.split("=", 1) if word.startswith("--lang=") else [word])]
    chosen = [value.lower() for option, value in pairwise(words) if option == "--lang"]
    return chosen[-1] if chosen else None


def _lend_to_click(say: Translator) -> None:
    """Click's own gettext needs a compiled catalogue on disk, and the language in the environment."""
    gettext = say.catalogue.gettext
    for module in (click.core, click.decorators, click.exceptions, click.formatting, click.parser, click.types):
        vars(module).update(_=gettext, ngettext=lambda one, many, n: gettext(one if n == 1 else many))
