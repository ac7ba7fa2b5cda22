"""A class of visitors without browsers, each at a table of their own."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from http.client import HTTPException
from typing import Any, Final

import psutil
from websockets.exceptions import WebSocketException

from research.browser import Server
from research.caller import Caller

SECONDS_PER_CARD: Final = 3
FIRST_SEED: Final = 1_000_000
SHORT_SESSIONS: Final = ("--session-ttl", "2")
"""For a release that keeps every visit for two minutes."""

_HINT_SHARE: Final = 1 / 3
_DEEP_SHARE: Final = 1 / 3


@dataclass
class Load:
    """What the visitors of one class saw, in seconds, and the server's greatest size meanwhile."""

    arrivals: list[float] = field(default_factory=list)
    moves: list[float] = field(default_factory=list)
    hints: list[float] = field(default_factory=list)
    deep_looks: list[float] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    peak_megabytes: float = 0


def megabytes(server: Server) -> float:
    return psutil.Process(server.pid).memory_info().rss / 2**20


def processor_seconds(server: Server) -> float:
    times = psutil.Process(server.pid).cpu_times()
    return times.user + times.system


def warmed(server: Server) -> Server:
    """Once somebody has had a whole hint, imports and compiling are behind it."""
    with Caller(server, f"seed={FIRST_SEED}") as caller:
        for _ in range(3):
            caller.send("hint")
        caller.wait_for(lambda: any(card.get("hint") for card in caller.frame["table"]["hand"]))
    return server


def hold_class(server: Server, visitors: int, arriving: float, playing: float, first_seed: int = FIRST_SEED) -> Load:
    """The visitors arrive evenly over `arriving` seconds, and all play until `playing` seconds after that."""
    load, start = Load(), time.monotonic()

    def visit(index: int) -> None:
        time.sleep(max(0, (arrive := start + arriving * index / visitors) - time.monotonic()))
        try:
            with Caller(server, f"page=play&seed={first_seed + index}&players=2") as caller:
                load.arrivals.append(time.monotonic() - arrive)
                _play(caller, load, random.Random(first_seed + index), start + arriving + playing)
        except (OSError, HTTPException, WebSocketException) as error:
            load.faults.append(f"{type(error).__name__}: {error}")

    with ThreadPoolExecutor(visitors) as pool:
        visits = [pool.submit(visit, index) for index in range(visitors)]
        while not all(each.done() for each in visits):
            load.peak_megabytes = max(load.peak_megabytes, megabytes(server))
            time.sleep(0.2)
    for each in visits:
        each.result()
    return load


def smallest_jump(table: dict[str, Any]) -> tuple[int, int]:
    """A card of the frame's hand, and its pile's index."""
    _, card, index = min(
        (abs(each["card"] - table["piles"][index]["top"]), each["card"], index)
        for each in table["hand"]
        for index, preview in enumerate(each.get("previews", ()))
        if preview["kind"] != "misfit"
    )
    return card, index


def move(caller: Caller, load: Load) -> None:
    """End the turn as soon as that is allowed; until then play the smallest jump."""
    frame = caller.frame
    if any(button.get("action") == "end-turn" and button["enabled"] for button in frame["actions"]):
        load.moves.append(caller.send("end-turn"))
        if caller.frame["revision"] == frame["revision"]:
            load.faults.append("a turn did not end")
        return
    card, index = smallest_jump(frame["table"])
    caller.send("select", card=card)
    # The way from the hand to the pile.
    caller.idle(0.3)
    load.moves.append(caller.send("play", card=card, pile=frame["table"]["piles"][index]["letter"]))
    if caller.frame["table"]["piles"][index]["top"] != card:
        load.faults.append("a card did not reach its pile")


def _play(caller: Caller, load: Load, rng: random.Random, leave: float) -> None:
    while time.monotonic() < leave:
        if caller.frame["table"]["playable"]:
            caller.idle(rng.uniform(0.5, 1.5) * SECONDS_PER_CARD)
            _consult(caller, load, rng)
            move(caller, load)
        elif caller.frame["tick"] is not None:
            caller.idle(caller.frame["tick"] / 1000)
            caller.send("tick")
        elif caller.offers("next-deal"):
            caller.send("next-deal")
        else:
            caller.idle(0.2)


def _consult(caller: Caller, load: Load, rng: random.Random) -> None:
    consults, deep = rng.random() < _HINT_SHARE, rng.random() < _DEEP_SHARE
    # A hint has three steps, and the last offers a deep look.
    for _ in range(3 if consults else 0):
        load.hints.append(caller.send("hint"))
        caller.idle(0.3)
    if consults and deep and caller.offers("deeper"):
        load.deep_looks.append(caller.send("deeper"))
        caller.idle(SECONDS_PER_CARD)
