"""What stands between the network and marimo while it serves the tutor.

marimo finds `lifespan` through the package's entry point, so `marimo run tutor.py` gets all that `thegame serve` does.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from thegame.ui import patches


@asynccontextmanager
async def lifespan(app: Any) -> AsyncIterator[None]:
    """Every marimo server of this environment runs it. An editor and other people's notebooks are left alone."""
    served = patches.served(app)
    if served is None or "open_visit" not in served.notebook.read_text(encoding="utf-8", errors="replace"):
        yield
        return

    from thegame.ui.server.door import Door
    from thegame.ui.server.warming import warm_up

    patches.cache_settings_fields()
    patches.read_settings_once()
    patches.mute_embedded_statuses()
    patches.mute_empty_removals()
    patches.note_session_timers()
    patches.stop_without_asking()
    door = Door(served)
    served.put_in_front(door)
    warming = asyncio.create_task(warm_up(door))
    try:
        yield
    finally:
        warming.cancel()
