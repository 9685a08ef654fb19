"""The same results by the quickest NumPy call, which in a browser is not always the usual one."""

import operator
import sys
from collections.abc import Callable
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

IN_BROWSER = sys.platform == "emscripten"

# pick(values, indices) is values[indices], for flat values. In a browser, take is 3 times slower.
pick: Callable[[Array, Array], Array] = operator.getitem if IN_BROWSER else np.ndarray.take

# The default sort needs vector instructions. Without them it is 5 times slower than the stable one.
SORT: Literal["stable"] | None = "stable" if IN_BROWSER else None

BLOCK = 2**16  # cells to work on at once: few enough to stay in the processor's cache
_ONE_BLOCK = [slice(0, None)]
_COUNTED = np.arange(2**12)
_COUNTED.flags.writeable = False


def blocks_of(lines: int, length: int) -> list[slice]:
    """The lines of a table, as many at a time as fill a block."""
    step = BLOCK // length or 1
    return _ONE_BLOCK if lines <= step else [slice(at, at + step) for at in range(0, lines, step)]


def counting(length: int) -> Array:
    """0, 1, 2…, not to be written to. For a short run, making it costs more than using it."""
    return _COUNTED[:length] if length <= len(_COUNTED) else np.arange(length)


def cells_before(table: Array) -> Array:
    """(lines, 1): where each line of `table` starts, were it flattened."""
    return np.arange(0, table.size, table.shape[1])[:, None]


def keep(values: Array, chosen: Array) -> Array:
    """values[chosen], for a flat mask: in two steps it is several times quicker."""
    return pick(values, chosen.nonzero()[0])


def repeat_by_steps(values: Array, starts: Array, length: int) -> Array:
    """Each of the flat `values`, from its start to the next. In a browser, `repeat` is slower.

    A running total of the steps from one value's bits to the next's gives them back exactly.
    """
    bits = values.view(f"i{values.itemsize}")
    steps = np.zeros(length, bits.dtype)
    steps[0], steps[starts[1:]] = bits[0], bits[1:] - bits[:-1]
    return np.add.accumulate(steps, dtype=bits.dtype, out=steps).view(values.dtype)
