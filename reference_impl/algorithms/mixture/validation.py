"""What a mixture needs of its arguments."""

import numpy as np

from reference_impl.inputs import Arguments


def require_spread(arguments: Arguments) -> None:
    if not np.ptp(arguments["X"], axis=0).any():
        raise ValueError(
            "X has only 1 distinct point, and a Gaussian needs some spread to measure: "
            "give at least 2 different points"
        )
