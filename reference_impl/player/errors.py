"""An error, as the player tells it to the reader."""

import traceback
from pathlib import Path


def explain(error: Exception) -> str:
    """An error in one line, pointing at the last line of the reader's own code that it passed."""
    frames = traceback.extract_tb(error.__traceback__)
    library = {"reference_impl", "site-packages", "lib"}
    own = [
        frame for frame in frames if frame.line and not library & set(Path(frame.filename).parts)
    ]
    text = str(error) if type(error) is ValueError else f"{type(error).__name__}: {error}"
    return text + (f" (in {own[-1].name}, line {own[-1].lineno}: {own[-1].line})" if own else "")
