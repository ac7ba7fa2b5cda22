"""What stands between the network and marimo while it serves the tutor.

marimo finds `lifespan` through the package's entry point, so `marimo run tutor.py` gets all that `thegame serve` does.
"""

import ast
import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from thegame.ui import patches

log = logging.getLogger(__name__)


@asynccontextmanager
async def lifespan(app: Any) -> AsyncIterator[None]:
    """Every marimo server of this environment runs it. An editor and other people's notebooks are left alone."""
    served = patches.served(app)
    if served is None or not opens_a_visit(served.notebook):
        yield
        return

    from thegame.ui.addresses import is_answering
    from thegame.ui.server.middleware import LONGEST_ADDRESS, Middleware
    from thegame.ui.server.warming import warm_up

    if is_answering(served.host, served.port):
        log.error("Port %d is in use. Choose another with --port.", served.port)
        served.stop()
        yield
        return

    patches.parse_one_at_a_time()
    patches.cache_settings_fields()
    patches.read_settings_once()
    patches.mute_embedded_statuses()
    patches.note_session_timers()
    patches.stop_without_asking()
    served.set_limits(LONGEST_ADDRESS)
    middleware = Middleware(served)
    served.put_in_front(middleware)
    warming = asyncio.create_task(warm_up(middleware))
    try:
        yield
    finally:
        warming.cancel()


def opens_a_visit(notebook: Path) -> bool:
    """Whether its code imports our kit and calls `open_visit`. Words in a comment or a string do not count."""
    try:
        nodes = list(ast.walk(ast.parse(notebook.read_bytes())))
    except (OSError, SyntaxError, ValueError):
        return False
    imported = [name.name for node in nodes if isinstance(node, ast.Import) for name in node.names]
    imported += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
    called = [ast.unparse(node.func).rpartition(".")[2] for node in nodes if isinstance(node, ast.Call)]
    return any(name.partition(".")[0] == "thegame" for name in imported) and "open_visit" in called
