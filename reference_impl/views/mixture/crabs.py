"""A picture of the crabs that shows their shapes and leaves out their sizes."""

import numpy as np

from reference_impl.inputs import Array
from reference_impl.inputs.names import Map


def crab_shapes(logs: Array) -> Map:
    """Two ratios, for `named(drawn_on=)`, from the logarithms of the crabs' five measurements."""

    def log_ratios(logs: Array) -> Array:
        lobe, rear, length, width, _ = np.asarray(logs).T
        return np.column_stack([rear - length, lobe - width])

    titles = "log (rear width / shell length)", "log (front lobe / shell width)"
    return Map(log_ratios(logs), titles, log_ratios)
