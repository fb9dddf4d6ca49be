"""SciPy has this too, but importing it would add a fifth of a second to each model's start."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def softmax(scores: NDArray[Any]) -> NDArray[Any]:
    odds = np.exp(scores - scores.max())
    return np.asarray(odds / odds.sum())
