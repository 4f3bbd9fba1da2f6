"""Loops that Numba compiles. They run as plain Python at first, so a small input never waits."""

import threading
from collections.abc import Callable
from functools import cache, cached_property, partial, update_wrapper
from typing import Any, TypeVar

import numpy as np

Function = Callable[..., Any]
F = TypeVar("F", bound=Function)

SMALL_INPUT = 50_000
"""Items. So many characters, which is some 400 posts, take as long as loading machine code does."""

_LARGEST = 2**63 - 1
_helpers: list[Function] = []
_registering = threading.Lock()


class Kernel:
    """Once the first arguments of any one kernel have held `small` items, all are compiled."""

    are_compiled = False

    def __init__(
        self, loop: Function, plain: Function, small: int, same_types: bool, options: dict[str, Any]
    ) -> None:
        self._loop, self.plain, self._items_left, self._options = loop, plain, small, options
        self._same_types = same_types
        update_wrapper(self, loop)

    def __call__(self, *arguments: Any) -> Any:
        if not Kernel.are_compiled:
            self._items_left -= len(arguments[0])
            if self._items_left >= 0:
                return self.plain(*arguments)
            Kernel.are_compiled = True
        return self.compiled(*arguments)

    @cached_property
    def compiled(self) -> Function:
        """It is cached on disk. Where no folder is writable, each process compiles it anew."""
        from numba import njit
        from numba.extending import register_jitable

        with _registering:
            _define_product()
            _define_prefetch()
            while _helpers:
                register_jitable(_helpers[-1])
                _helpers.pop()
        try:
            dispatcher = njit(self._loop, cache=True, nogil=True, **self._options)
        except RuntimeError:
            dispatcher = njit(self._loop, nogil=True, **self._options)
        return partial(self._first_call, dispatcher) if self._same_types else dispatcher

    def _first_call(self, dispatcher: Any, *arguments: Any) -> Any:
        """Later calls go straight to the machine code."""
        from numba import typeof

        self.__dict__["compiled"] = code = dispatcher.compile(tuple(map(typeof, arguments)))
        return code(*arguments)


def kernel(
    function: Function | None = None,
    /,
    *,
    small: int = SMALL_INPUT,
    allocates: bool = False,
    same_types: bool = False,
    plain: Function | None = None,
    **options: Any,
) -> Any:
    """Use as `@kernel`, or with options. Both forms must give the same results.

    A kernel may call only a `helper`. Unless it `allocates` arrays, it fills those that it is
    given. It then counts no references, which makes a call to a helper many times cheaper.

    Working out the arguments' types takes longer than reading a post. A kernel that always gets
    the `same_types`, and only contiguous arrays, can skip that.

    A loop over every number of some vectors is too slow for Python, so it names a `plain` function
    that does the same with NumPy.
    """
    if function is None:
        options |= {"allocates": allocates, "same_types": same_types}
        return partial(kernel, small=small, plain=plain, **options)
    return Kernel(function, plain or function, small, same_types, options | {"_nrt": allocates})


def helper(function: F) -> F:
    """Let kernels call this function. Python calls it as it is."""
    _helpers.append(function)
    return function


def wrapped_product(a: int, b: int) -> int:
    """The last 63 bits of a product. Compiled code takes it that a signed one never overflows."""
    return a * b & _LARGEST


@cache
def _define_product() -> None:
    from numba.extending import overload

    def unsigned(a: int, b: int) -> np.int64:
        return np.int64(np.uint64(a) * np.uint64(b) & np.uint64(_LARGEST))

    overload(wrapped_product, strict=False)(lambda a, b: unsigned)


def prefetch(array: Any, at: int) -> None:
    """Start to load an item that will soon be read, so that several waits for memory overlap."""


@cache
def _define_prefetch() -> None:
    from llvmlite import ir
    from numba.core.types import void
    from numba.extending import intrinsic, overload

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), ir.IntType(8).as_pointer())
        values = [address, *map(ir.IntType(32), (0, 3, 1))]  # Read, keep in all caches, data.
        kind = ir.FunctionType(ir.VoidType(), [value.type for value in values])
        builder.call(
            builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind), values
        )

    load: Any = intrinsic(lambda _, array, at: (void(array, at), emit))
    overload(prefetch, strict=False)(lambda array, at: lambda array, at: load(array, at))
