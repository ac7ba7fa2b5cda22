"""Compiled code on disk. Whatever is wrong with it costs a compilation, and never an answer."""

import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, Final

import llvmlite
import numba
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps
from platformdirs import user_cache_path

from thegame.engine.disk import write_whole

_PACKAGE: Final = Path(__file__).parents[2]
_SOURCES: Final = (
    "search/kernel/*.py",
    "search/network.py",
    "search/estimates.py",
    "engine/rules.py",
    "engine/asking.py",
)
"""The kernel, and the modules whose constants are compiled into it."""
_DIGEST_BYTES: Final = 32


@cache
def _version() -> str:
    sources = b"".join(source.read_bytes() for pattern in _SOURCES for source in sorted(_PACKAGE.glob(pattern)))
    tools = sys.implementation.cache_tag, numba.__version__, llvmlite.__version__, os.environ.get("NUMBA_BOUNDSCHECK")
    return sha256(sources + repr(tools).encode()).hexdigest()[:16]


def _folders() -> list[Path]:
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    roots = Path(chosen) if chosen else user_cache_path("thegame"), Path(__file__).with_name("__pycache__")
    return [root / _version() for root in roots]


def is_empty() -> bool:
    """Whether nothing has been compiled yet, though it could be kept."""
    for folder in _folders():
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            if os.access(folder, os.W_OK):
                return not any(folder.iterdir())
    return False


class Cache(NullCache):
    """One file for each function, signature and processor, under a checksum: damaged machine code would crash."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._name = f"{function.__module__.rpartition('.')[2]}.{function.__name__}"
        self._source = Path(function.__code__.co_filename)

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        target_context.refresh()
        for file in self._files(sig, target_context):
            with suppress(OSError):
                stored = file.read_bytes()
                if sha256(code := stored[_DIGEST_BYTES:]).digest() == stored[:_DIGEST_BYTES]:
                    return CompileResult._rebuild(target_context, *pickle.loads(code))
        return None

    def save_overload(self, sig: Any, cres: Any) -> None:
        code = dumps(cres._reduce())
        for file in self._files(sig, cres.target_context):
            with suppress(OSError):
                file.parent.mkdir(parents=True, exist_ok=True)
                write_whole(file, sha256(code).digest() + code)
                return

    def _files(self, signature: Any, context: Any) -> list[Path]:
        # Its own file counts too, since self-play is compiled from outside the kernel.
        target = repr((signature, context.codegen().magic_tuple())).encode()
        key = sha256(target + self._source.read_bytes()).hexdigest()[:16]
        return [folder / f"{self._name}.{key}" for folder in _folders()]
