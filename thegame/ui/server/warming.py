"""What the server does between its start and its first visitor."""

import asyncio
import gc
import logging
from contextlib import suppress
from pathlib import Path
from typing import Final

from thegame.engine.game import Game
from thegame.engine.rules import Rules
from thegame.language import LANGUAGES, translator
from thegame.store.tables import server_tables
from thegame.ui.addresses import address_news
from thegame.ui.board import USUAL_WIDTH
from thegame.ui.drawing.situation import Situation
from thegame.ui.embedding import chart_designs
from thegame.ui.jobs import warm_up_search
from thegame.ui.launching import outdated
from thegame.ui.server.middleware import Middleware
from thegame.ui.visit import Visit

SEARCH_SECONDS: Final = 6
"""Enough to load the compiled search. Compiling it the first time takes longer, and tables play on meanwhile."""

log = logging.getLogger(__name__)


async def warm_up(middleware: Middleware) -> None:
    served, search = middleware.served, warm_up_search()
    try:
        for news in address_news(translator(), served.host):
            log.warning("%s", news)
        # The notebook is tutor.py, or one in the folder beside it that runs alone.
        folder = served.notebook.parent
        if old := outdated(folder.parent if folder.name == "notebooks" else folder):
            names = ", ".join(file.name for file in old)
            log.warning("These notebooks are outdated: %s. Run “thegame copy” on their folder again.", names)
        # Kept tables come back, and their bots move on.
        await asyncio.to_thread(server_tables)
        await asyncio.to_thread(_draw_first_pictures, folder)
        middleware.warm.set()
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.shield(asyncio.wrap_future(search)), SEARCH_SECONDS)
        # What has been loaded stays for good, and every full collection would walk through it while visitors wait.
        gc.freeze()
    except Exception:
        log.exception("The server could not warm up, so its first visitors will wait longer")
    finally:
        middleware.warm.set()
        middleware.ready.set()


def _draw_first_pictures(folder: Path) -> None:
    """This imports the pages and builds their designs, which would keep the first visitors waiting for 1.3 s."""
    charts, situation = chart_designs(Visit(folder=folder)), Situation(Game.deal(Rules(2), seed=1).view())
    for language in LANGUAGES:
        for picture in (charts.ranges, charts.chances):
            picture(Visit({"lang": language}), situation, USUAL_WIDTH)
