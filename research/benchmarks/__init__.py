"""Benchmarks. Each module here has a docstring and `run() -> list[Measurement]`; `bench` finds it by name."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from inspect import signature
from math import ceil
from pathlib import Path
from pkgutil import iter_modules
from time import perf_counter

__all__ = ["Measurement", "measure", "names", "percentile", "seconds"]


@dataclass(frozen=True, slots=True)
class Measurement:
    """One figure, with its target if it has one. Put a baseline beside it as a measurement of its own."""

    name: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None
    note: str = ""

    @property
    def met(self) -> bool | None:
        """Whether the target is met; None without one."""
        if self.at_most is not None:
            return self.value <= self.at_most
        return None if self.at_least is None else self.value >= self.at_least

    @property
    def target(self) -> str:
        if self.met is None:
            return ""
        bound = f">= {self.at_least:g}" if self.at_most is None else f"<= {self.at_most:g}"
        return f"{bound} {self.unit}: {'met' if self.met else 'MISSED'}"


def names() -> list[str]:
    """The benchmarks. A module whose name begins with an underscore is a part of others."""
    return sorted(module.name for module in iter_modules(__path__) if not module.name.startswith("_"))


def measure(name: str, baseline: Path | None = None) -> list[Measurement]:
    """Run one benchmark. One whose `run` takes a `baseline` also measures that checkout of another release."""
    run = import_module(f"{__name__}.{name}").run
    return list(run(baseline=baseline) if "baseline" in signature(run).parameters else run())


def seconds(work: Callable[[], object]) -> float:
    """How long one call takes."""
    start = perf_counter()
    work()
    return perf_counter() - start


def percentile(values: list[float], share: float) -> float:
    """The smallest value that at least this share of them do not exceed: 0.5 for the median."""
    return sorted(values)[max(ceil(share * len(values)) - 1, 0)]
