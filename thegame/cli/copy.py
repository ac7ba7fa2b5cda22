"""`thegame copy`: the notebooks, in a folder of one's own."""

from pathlib import Path

import click

from thegame.cli.output import show
from thegame.engine.disk import write_whole
from thegame.engine.errors import GameError, phrase
from thegame.language import Translator
from thegame.ui.launching import APP_FOLDER, app_files


@click.command("copy", help=phrase("Copy the tutor's notebooks into FOLDER, to edit them. Nothing is overwritten."))
@click.argument("folder", type=click.Path(path_type=Path))
@click.pass_obj
def command(say: Translator, folder: Path) -> None:
    missing = [file for file in app_files() if not (folder / file).exists()]
    if not missing:
        raise GameError(
            phrase("{folder} already has every notebook. Delete one to get its original back."), folder=folder
        )
    for file in missing:
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        # Not shutil.copy: the copy must be writable even if the package is not.
        write_whole(folder / file, (APP_FOLDER / file).read_bytes())
    show(
        say.plural(
            "Copied {n} notebook into {folder}.", "Copied {n} notebooks into {folder}.", len(missing), folder=folder
        ),
        say("To edit them: {command}", command=f'marimo edit "{folder}"'),
        say("To serve them: {command}", command=f'thegame serve "{folder}"'),
    )
