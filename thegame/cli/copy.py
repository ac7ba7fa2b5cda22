"""`thegame copy`: the notebooks, in a folder of one's own."""

from pathlib import Path

import click

from thegame.cli.output import show
from thegame.engine.errors import GameError, phrase
from thegame.language import Translator
from thegame.ui.launching import copy_into


@click.command(
    "copy", help=phrase("Copy the tutor's notebooks into FOLDER, or update them there. Your edits are kept.")
)
@click.argument("folder", type=click.Path(path_type=Path))
@click.pass_obj
def command(say: Translator, folder: Path) -> None:
    written, left_outdated = copy_into(folder)
    if not (written or left_outdated):
        raise GameError(
            phrase("{folder} already has every notebook. Delete one to get its original back."), folder=folder
        )
    if written:
        count = len(written)
        show(
            say.plural(
                "Copied {n} notebook into {folder}.", "Copied {n} notebooks into {folder}.", count, folder=folder
            ),
            say("To edit them: {command}", command=f'marimo edit "{folder}"'),
            say("To serve them: {command}", command=f'thegame serve "{folder}"'),
        )
    for file in left_outdated:
        advice = say(
            "{file} is from an older version, but it holds your edits, so it was left as it is. To update it, "
            "move it out of the folder, run this command again, and put your edits into the new file.",
            file=folder / file,
        )
        show(advice, style="yellow")
