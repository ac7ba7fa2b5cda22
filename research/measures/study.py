"""What all studies share: deals that tuning never saw, processes, and results that survive an interruption."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any, Final

from thegame.engine.disk import write_whole
from thegame.lab.workers import workers
from thegame.odds import wilson
from thegame.search import weights
from thegame.search.estimates import Progress

FIRST_SEED: Final = 1_000_000
STANDARD: Final = ("solo", "pair", "trio", "team", weights.READER)
"""All that advises under the standard rules."""
_CHUNK = 100


@dataclass(frozen=True)
class Study:
    """`scale` multiplies every sample size. Partial results go to `checkpoints`, and pictures to `images`."""

    checkpoints: Path
    images: Path | None = None
    jobs: int = 1
    scale: float = 1.0
    progress: Progress = lambda share: None

    def size(self, usual: int) -> int:
        return max(2, round(usual * self.scale))

    def gather(
        self,
        label: str,
        work: Callable[[int], Any],
        count: int,
        part: tuple[int, int] = (0, 1),
        networks: Sequence[str] | None = None,
    ) -> list[Any]:
        """`work(seed)` for that many seeds, as JSON values.

        What was gathered under this label is reused until one of the work's `networks` changes; all, by default.
        """
        shipped = weights.manifest()["networks"]
        hashes = [shipped[each]["sha256"] for each in (shipped if networks is None else networks)]
        name = sha256(json.dumps([label, hashes]).encode()).hexdigest()[:16]
        path = self.checkpoints / f"{name}.jsonl"
        path.parent.mkdir(parents=True, exist_ok=True)
        # The piece after the last line break is empty, or was cut off.
        lines = path.read_text(encoding="utf-8").split("\n")[:-1] if path.exists() else []
        with workers(self.jobs) as spread:
            while len(lines) < count:
                seeds = range(FIRST_SEED + len(lines), FIRST_SEED + min(count, len(lines) + _CHUNK))
                lines += map(json.dumps, spread(work, seeds))
                write_whole(path, "\n".join([*lines, ""]).encode())
                self.progress((part[0] + len(lines) / count) / part[1])
        return [json.loads(line) for line in lines[:count]]


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in (head, ["---"] * len(head), *rows))


def share(count: int, total: int) -> str:
    """`12 of 300, 4.0% (2.3-6.9)`, with Wilson's 95% interval."""
    low, high = wilson(count, total)
    return f"{count} of {total}, {count / max(1, total):.1%} ({100 * low:.1f}-{100 * high:.1f})"
