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

# Places to work on at once. Natively, the processor's cache matters more than the number of calls.
BLOCK = 2**19 if IN_BROWSER else 2**16


def keep(values: Array, chosen: Array) -> Array:
    """values[chosen], for a flat mask: in two steps it is several times quicker."""
    return pick(values, chosen.nonzero()[0])
