"""The server as its own first visitor, so that imports, charts and compiled code are ready for the real one.

Without this, 30 visitors take three times as long to arrive at a server that has just started.
"""

import asyncio
import gc
import logging
import re
from contextlib import suppress
from typing import Final
from urllib.parse import urlencode

from starlette.types import Message, Scope

from thegame.language import LANGUAGES, translator
from thegame.store.tables import server_tables
from thegame.ui.addresses import address_news
from thegame.ui.jobs import warm_up_search
from thegame.ui.launching import outdated
from thegame.ui.server.middleware import Middleware
from thegame.ui.server.replies import reply_of

PAGE_SECONDS: Final = 60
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
        await _visit(middleware, lang="en")
        middleware.warm.set()
        page = await reply_of(served.app, _scope(middleware, "http", "/"))
        for name in dict.fromkeys(re.findall(r'"\./(assets/[\w.-]+)"', page.body.decode())):
            await middleware.assets.reply(_scope(middleware, "http", f"/{name}"))
        for language in list(LANGUAGES)[1:]:
            await _visit(middleware, lang=language)
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.shield(asyncio.wrap_future(search)), SEARCH_SECONDS)
        # What has been loaded stays for good, and every full collection would walk through it while visitors wait.
        gc.freeze()
    except Exception:
        log.exception("The server could not warm up, so its first visitors will wait longer")
    finally:
        middleware.warm.set()
        middleware.ready.set()


async def _visit(middleware: Middleware, **params: str) -> None:
    session, news = f"s_warm{params['lang']}", asyncio.Queue[Message]()
    news.put_nowait({"type": "websocket.connect"})

    async def hear(message: Message) -> None:
        if middleware.served.ends_run(message):
            news.put_nowait({"type": "websocket.disconnect", "code": 1000})

    scope = _scope(middleware, "websocket", "/ws", session_id=session, query_params=urlencode(params))
    try:
        with suppress(TimeoutError):
            await asyncio.wait_for(middleware.served.app(scope, news.get, hear), PAGE_SECONDS)
    finally:
        middleware.served.end_session(session)


def _scope(middleware: Middleware, kind: str, path: str, **query: str) -> Scope:
    return {
        "type": kind,
        "method": "GET",
        "scheme": "http" if kind == "http" else "ws",
        "path": middleware.served.base + path,
        "query_string": urlencode(query).encode(),
        "headers": [(b"host", b"localhost"), (b"accept-encoding", b"gzip")],
        "server": ("localhost", middleware.served.port),
        "app": middleware.served.starlette,
    }
