"""An IPython extension for the kernels of a site build: a displayed player brings its frames."""

import os
from collections.abc import Sequence
from typing import Any

from reference_impl.player import Player
from reference_impl.player.explorer import Explorer
from reference_impl.player.question import AnswerBox
from reference_impl.player.recording import packed

RECORDING = "application/vnd.clustering-recording+json"
ALLOWANCE = "CLUSTERING_BYTES_PER_PLAYER"  # an environment variable, set by the build
NAMED_STEPS = "CLUSTERING_NAMED_STEPS"  # likewise: the steps that the lesson's text speaks of
MOST_FRAMES, FEWEST_FRAMES = 120, 8


def record(player: Player, allowance: int, keep: Sequence[int] = ()) -> str:
    """The player's frames, packed: all of them if they fit the allowance, else a sample."""
    frames = MOST_FRAMES
    if len(player.outline["numbers"]) > 2 * FEWEST_FRAMES:
        trial = player.recording(FEWEST_FRAMES)
        fixed = len(packed({**trial, "frames": {}, "parts": []}))
        each = (len(packed(trial)) - fixed) / len(trial["frames"])
        frames = min(max(int((allowance - fixed) / each), FEWEST_FRAMES), MOST_FRAMES)
    return packed(player.recording(frames, keep))


def _bundle(player: Player | AnswerBox) -> tuple[dict, dict]:
    data, metadata = player._repr_mimebundle_()
    try:
        if isinstance(player, Player):
            named = [int(step) for step in os.environ[NAMED_STEPS].split()]
            frames = record(player, int(os.environ[ALLOWANCE]), named)
        else:
            frames = packed(player.recording())
        data[RECORDING] = {"frames": frames, "has_controls": isinstance(player, Explorer)}
    except Exception as error:  # IPython would print it and carry on
        data[RECORDING] = {"error": str(error)}
    return data, metadata


def load_ipython_extension(shell: Any) -> None:
    for kind in Player, AnswerBox:
        shell.display_formatter.mimebundle_formatter.for_type(kind, _bundle)
