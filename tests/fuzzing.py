"""Damaged texts and stray values. `FUZZ_SECONDS=120 pytest -k fuzz` keeps each fuzz test going, on fresh seeds."""

import os
import re
import secrets
from random import Random
from time import process_time

# fmt: off
WORDS = (
    "", " ", "0", "1", "2", "3", "10", "-1", "100", "007", "1.5", "1,5", "1e999", "nan", "inf", "-inf", "²", "٣",
    "１２", "9" * 30, "9" * 5000, "0-99999999999", "1/0", "50%", "%", "%zz", "{", "}", "{x}", "[", "]", "[]", "{}",
    '"', '""', "\\", "\n", "\0", "\ud800", "<b>", "я", "true", "null", "9a", "9a 9a", "own", "daily",
    "mistakes", "1.eNo", "http://[",
)
# fmt: on
VALUES = (*WORDS, None, True, 0, -1, 50, 10**30, 1.5, float("nan"), [], [[]], ["1"], {}, {"a": None})


def dice(rounds):
    """Seeded dice for each round. A failing test shows the last seed."""
    if seconds := float(os.environ.get("FUZZ_SECONDS", 0)):
        end = process_time() + seconds
        seeds = iter(lambda: secrets.randbits(32) if process_time() < end else None, None)
    else:
        seeds = range(rounds)
    for seed in seeds:
        print("seed", seed)
        yield Random(seed)


def damaged(text, rng):
    """The text with a few of its words, values or lines replaced, dropped or repeated."""
    for _ in range(rng.choice((1, 1, 2, 3))):
        pattern = rng.choice((r"\d+", r"\w+", r"(?<=[:=] )[^,}\n]+", r".+\n", r"(?s)."))
        if places := list(re.finditer(pattern, text)):
            place = rng.choice(places)
            other = rng.choice((rng.choice(WORDS), rng.choice(WORDS), rng.choice(places)[0], place[0] * 2))
            text = text[: place.start()] + other + text[place.end() :]
    return text
