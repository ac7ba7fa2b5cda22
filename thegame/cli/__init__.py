"""The `thegame` command.

To add a command, write a module here that defines `command`, and add its name to `COMMANDS`. Mark its help with
`phrase`; `click.pass_obj` gives it the translator, and a `GameError` that it raises ends in exit status 1.
"""

import sys
from collections.abc import Sequence
from typing import Final

import click

from thegame.cli.group import Commands, chosen_language, speaking
from thegame.cli.output import tolerate_any_console
from thegame.engine.errors import phrase
from thegame.language import translator

__all__ = ["main"]

COMMANDS: Final = ("serve", "copy", "check", "hint", "review", "arena", "hindsight", "margins")


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command, by default the process's own, and exit with 0 (done), 1 (bad input) or 2 (bad usage)."""
    tolerate_any_console()
    say = translator(chosen_language(sys.argv[1:] if arguments is None else arguments))
    group = Commands(say, COMMANDS, phrase("An unofficial tutor for the card game The Game."))
    click.version_option(package_name="thegame-tutor", message="%(version)s", help=say("Show the version."))(group)
    with speaking(say):
        group.main(arguments, "thegame", obj=say, help_option_names=["-h", "--help"])
