"""`thegame serve` starts the tutor, and `thegame copy` puts its notebooks in a folder of one's own."""

import os
import socket
import time
import webbrowser
from contextlib import closing, suppress
from errno import EADDRINUSE
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from threading import Thread

import click

from thegame.cli.output import show
from thegame.engine.errors import GameError, phrase
from thegame.language import Translator
from thegame.ui.addresses import (
    EVERYWHERE,
    PUBLIC_URL,
    USUAL_PORTS,
    address_news,
    bracketed,
    checked_url,
    is_answering,
    is_this_machine,
    nearest,
    own_addresses,
)
from thegame.ui.launching import APP_FOLDER, command_line, copy_into, holds_tutor, run_tutor
from thegame.ui.server.capacity import MAX_VISITORS, USUAL_MOST


@click.command("serve", help=phrase("Start the tutor. FOLDER is a copy that “thegame copy” made."))
@click.argument("folder", required=False, type=click.Path(path_type=Path))
@click.option(
    "--host",
    default="127.0.0.1",
    metavar="ADDRESS",
    help=phrase("0.0.0.0 lets the local network in."),
)
@click.option("--port", type=click.IntRange(1, 65535), help=phrase("By default the first free one from 2718."))
@click.option("--headless", is_flag=True, help=phrase("Do not open a browser."))
@click.option(
    "--data",
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    help=phrase("Where games, rooms and tables are kept. By default THEGAME_DATA, or else your data folder."),
)
@click.option(
    "--public-url",
    envvar=PUBLIC_URL,
    metavar="URL",
    help=phrase("The address at which others reach it, behind a proxy or a forwarded port."),
)
@click.option(
    "--max-visitors",
    type=click.IntRange(1, 10_000),
    envvar=MAX_VISITORS,
    default=USUAL_MOST,
    help=phrase("How many pages may be open at once."),
)
@click.pass_obj
def serve_command(
    say: Translator,
    folder: Path | None,
    host: str,
    port: int | None,
    headless: bool,
    data: Path | None,
    public_url: str | None,
    max_visitors: int,
) -> None:
    folder = folder or APP_FOLDER
    if not holds_tutor(folder):
        raise GameError(phrase("{folder} holds no tutor. Make one with “thegame copy {folder}”."), folder=folder)
    public = checked_url(public_url) if public_url else ""
    port = _free_port(host, port)
    os.environ |= {PUBLIC_URL: public, MAX_VISITORS: str(max_visitors)}
    if data is not None:
        os.environ["THEGAME_DATA"] = str(data.resolve())
    if public or not is_this_machine(host) or host in EVERYWHERE:
        encrypted = public.startswith("https:") and host not in EVERYWHERE
        open_to_all = say("Anyone who can reach this machine can use the tutor, with no password and no encryption.")
        show(say("Anyone who knows the address can use the tutor, with no password.") if encrypted else open_to_all)
    # Opening the store also erases what has grown too old, and warns of a folder that cannot be written.
    for news in address_news(say, host):
        show(news, style="yellow")
    show(say("Warming up…"))
    Thread(target=_announce, args=(say, host, port, public, headless), daemon=True).start()
    # The user's marimo.toml may ask for a login or another path, which are meant for their editor.
    options = ["--host", host, "--port", str(port), "--headless", "--no-token", "--base-url", ""]
    run_tutor(folder / "tutor.py", options)


def _free_port(host: str, wanted: int | None) -> int:
    """marimo would fail only after its start, and would not say that it had taken another port."""
    for port in [wanted] if wanted else USUAL_PORTS:
        try:
            socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
        except (OSError, TypeError) as error:
            if getattr(error, "errno", None) != EADDRINUSE:
                template = phrase("This machine cannot listen on {address}. Check --host and --port.")
                raise GameError(template, address=f"{host}:{wanted}" if wanted else host) from None
        else:
            if not is_answering(host, port):
                return port
    raise GameError(phrase("Port {port} is in use. Choose another, or leave --port out."), port=str(port))


def _announce(say: Translator, host: str, port: int, public: str, headless: bool) -> None:
    """Once the server is ready. Browsers on Windows refuse 0.0.0.0."""
    near = nearest(host)
    while not _is_ready(near, port):
        time.sleep(0.1)
    here = f"http://{'localhost' if near in ('127.0.0.1', '::1') else bracketed(near)}:{port}/"
    show(say("The tutor is ready at {address}", address=here), style="bold")
    for address in [public] if public else [f"http://{each}:{port}/" for each in own_addresses({host})]:
        show(say("Others reach it at {address}", address=address))
    show(say("Ctrl+C stops the tutor. Rooms and tables are kept."))
    if not headless:
        webbrowser.open(here)


def _is_ready(host: str, port: int) -> bool:
    with suppress(OSError, HTTPException), closing(HTTPConnection(host, port)) as connection:
        connection.request("GET", "/health")
        return connection.getresponse().status == 200
    return False


@click.command(
    "copy", help=phrase("Copy the tutor's notebooks into FOLDER, or update them there. Your edits are kept.")
)
@click.argument("folder", type=click.Path(path_type=Path))
@click.pass_obj
def copy_command(say: Translator, folder: Path) -> None:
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
            say("To edit them: {command}", command=command_line("marimo", "edit", str(folder))),
            say("To serve them: {command}", command=command_line("thegame", "serve", str(folder))),
        )
    for file in left_outdated:
        advice = say(
            "{file} is from an older version, but it holds your edits, so it was left as it is. To update it, "
            "move it out of the folder, run this command again, and put your edits into the new file.",
            file=folder / file,
        )
        show(advice, style="yellow")
