"""How kernel functions are compiled and kept on disk. A fault of the disk costs time, and never an answer."""

import os
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, Final, TypeAlias, TypeVar, cast

import llvmlite
import numba
import numpy as np
from numba import types
from numba.core import compiler, typing
from numba.core.caching import NullCache
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher
from numba.core.serialize import dumps
from platformdirs import user_cache_path

from thegame.engine.disk import write_whole

Struct: TypeAlias = Any
"""One NumPy record. numba passes it by pointer and counts no references, which the hot loops depend on."""

Function = TypeVar("Function", bound=Callable[..., Any])

_CACHE_LINE: Final = 64
_OPTIONS: Final = {"nopython": True, "nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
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
    """One file for each function, signature and processor, under a checksum: damaged machine code would crash.

    It saves each start about 14 seconds of compiling. numba's own cache would keep a function after a change to one
    that it calls in another file, and raises if no folder can be written.
    """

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


class _Part(JITCodeLibrary):
    """Code that is only ever linked into its callers, and optimised there."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


@contextmanager
def _remembering_calls(context: Any) -> Iterator[None]:
    """numba searches all its templates each time it meets `int64 + int64`.

    Without this, the first hint after installing takes a quarter more processor time: 7.0 seconds, and not 5.6.
    """
    resolve = context.resolve_function_type
    remembered = cache(lambda function, args: resolve(function, args, {}))

    def resolve_once(function: Any, args: Any, kws: Any) -> Any:
        return resolve(function, args, kws) if kws else remembered(function, tuple(args))

    context.resolve_function_type = resolve_once
    try:
        yield
    finally:
        context.resolve_function_type = resolve


class _Compiled(CPUDispatcher):
    """Only a call from Python makes machine code.

    numba by itself optimises and assembles every function with all that it calls, and again for each constant argument.
    That doubles the wait for the first hint after installing: 13 seconds of processor time against 7.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function, targetoptions=_OPTIONS)
        self._cache = Cache(function)
        self._parts: dict[tuple[Any, ...], Any] = {}

    def compile(self, sig: Any) -> Any:
        with global_compiler_lock, _remembering_calls(self.typingctx):
            return super().compile(sig)

    def get_call_template(self, args: Any, kws: Any) -> Any:
        """Types a call from another kernel function."""
        pysig, args = self._compiler.fold_argument_types(args, kws)
        args = tuple(map(types.unliteral, args))
        if args not in self._parts:
            flags = compiler.Flags()
            self.targetdescr.options.parse_as_flags(flags, _OPTIONS)
            flags.no_compile = flags.no_cpython_wrapper = flags.no_rewrites = True
            code = _Part(self.targetctx.codegen(), self.__name__)
            part = compiler.compile_extra(self.typingctx, self.targetctx, self.py_func, args, None, flags, {}, code)
            self.targetctx.insert_user_function(part.fndesc, part.fndesc, [code])
            self._parts[args] = part
        template = typing.make_concrete_template(self.__name__, self.__name__, [self._parts[args].signature])
        return template, pysig, args, {}

    def get_overload(self, sig: Any) -> Any:
        return self._parts[tuple(sig)].fndesc


def compiled(function: Function) -> Function:
    """Compile at the first call, to serial code that releases the GIL."""
    return cast(Function, _Compiled(function))


def new(layout: np.dtype[np.void]) -> Struct:
    """A zeroed record that starts on a cache line, as vector loads like it."""
    memory = np.zeros(layout.itemsize + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + layout.itemsize].view(np.dtype((np.record, layout)))[0]
