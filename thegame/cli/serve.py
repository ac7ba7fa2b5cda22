"""`thegame serve`: start the tutor, in any folder."""

import os
import socket
from errno import EADDRINUSE
from pathlib import Path
from typing import Final

import click

from thegame.cli.output import show
from thegame.engine.errors import GameError, phrase
from thegame.language import Translator
from thegame.shared.store import server_store
from thegame.ui.launching import APP_FOLDER, run_tutor

_THIS_MACHINE: Final = ("127.0.0.1", "localhost", "::1")


@click.command("serve", help=phrase("Start the tutor. FOLDER is a copy that “thegame copy” made."))
@click.argument("folder", required=False, type=click.Path(path_type=Path))
@click.option(
    "--host",
    default=_THIS_MACHINE[0],
    metavar="ADDRESS",
    help=phrase("0.0.0.0 lets the local network in. By default only this machine."),
)
@click.option("--port", type=click.IntRange(1, 65535), help=phrase("By default the first free one from 2718."))
@click.option("--headless", is_flag=True, help=phrase("Do not open a browser."))
@click.option(
    "--data",
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    help=phrase("Where rooms and tables are kept. By default THEGAME_DATA, or else your data folder."),
)
@click.pass_obj
def command(
    say: Translator, folder: Path | None, host: str, port: int | None, headless: bool, data: Path | None
) -> None:
    folder = folder or APP_FOLDER
    if not ((folder / "tutor.py").is_file() and (folder / "notebooks").is_dir()):
        raise GameError(phrase("{folder} holds no tutor. Make one with “thegame copy {folder}”."), folder=folder)
    _check_address(host, port)
    if host not in _THIS_MACHINE:
        show(say("Anyone who can reach this machine can use the tutor, with no password and no encryption."))
    if data is not None:
        os.environ["THEGAME_DATA"] = str(data.resolve())
    # Opening the store erases what has grown too old, and warns of a folder that cannot be written.
    server_store()
    show(say("Ctrl+C stops the tutor."))
    options = ["--host", host, *(["--port", str(port)] if port else []), *(["--headless"] if headless else [])]
    run_tutor(folder / "tutor.py", options)


def _check_address(host: str, port: int | None) -> None:
    """marimo would print its address first, and fail afterwards."""
    try:
        socket.create_server((host, port or 0), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == EADDRINUSE:
            raise GameError(phrase("Port {port} is in use. Choose another, or leave --port out."), port=port) from None
        template = phrase("This machine cannot listen on {address}. Check --host and --port.")
        raise GameError(template, address=f"{host}:{port}" if port else host) from None
