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
