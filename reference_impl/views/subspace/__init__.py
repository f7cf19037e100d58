"""Pictures for lesson 06."""

from reference_impl.views.subspace.flat import show_projection, show_tones
from reference_impl.views.subspace.prices import show_prices
from reference_impl.views.subspace.space import show_space
from reference_impl.views.subspace.waves import WavesView, show_waves

__all__ = ["WavesView", "show_prices", "show_projection", "show_space", "show_tones", "show_waves"]
