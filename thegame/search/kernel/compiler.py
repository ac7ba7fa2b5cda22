"""How kernel functions are compiled and cached."""

import os
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from platformdirs import user_cache_path

Struct: TypeAlias = Any
"""One NumPy record. numba passes it by pointer and counts no references, which the hot loops depend on."""

Function = TypeVar("Function", bound=Callable[..., Any])

_CACHE_LINE = 64


def _cache_folder() -> Path | None:
    """A writable folder named after all kernel sources, since numba notices changes in a function's own file only."""
    kernel = Path(__file__).parent
    sources = [*sorted(kernel.glob("*.py")), kernel.parent / "network.py", kernel.parent / "estimates.py"]
    name = sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:16]
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    for root in (Path(chosen) if chosen else user_cache_path("thegame"), kernel / "__pycache__"):
        try:
            (root / name).mkdir(parents=True, exist_ok=True)
        except OSError:
            continue
        if os.access(root / name, os.W_OK):
            return root / name
    return None


_FOLDER = _cache_folder()


def compiled(function: Function, signature: Any = None) -> Function:
    """Compile to serial code that releases the GIL, cached on disk wherever something is writable."""
    config: Any = numba.config
    usual, config.CACHE_DIR = config.CACHE_DIR, str(_FOLDER or "")
    try:
        options: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
        return cast(Function, numba.njit(signature, cache=_FOLDER is not None, **options)(function))
    finally:
        config.CACHE_DIR = usual


def new(layout: np.dtype[np.void]) -> Struct:
    """A zeroed record that starts on a cache line, as vector loads like it."""
    memory = np.zeros(layout.itemsize + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + layout.itemsize].view(np.dtype((np.record, layout)))[0]
