"""How kernel functions are compiled."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, Final, TypeAlias, TypeVar, cast

import numpy as np
from numba import types
from numba.core import compiler, typing
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher

from thegame.search.kernel.cache import Cache

Struct: TypeAlias = Any
"""One NumPy record. numba passes it by pointer and counts no references, which the hot loops depend on."""

Function = TypeVar("Function", bound=Callable[..., Any])

_CACHE_LINE: Final = 64
_OPTIONS: Final = {"nopython": True, "nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}


class _Part(JITCodeLibrary):
    """Code that is only ever linked into its callers, and optimised there."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


@contextmanager
def _remembering_calls(context: Any) -> Iterator[None]:
    """numba searches all its templates each time it meets `int64 + int64`."""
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
