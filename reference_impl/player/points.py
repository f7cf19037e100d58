"""What the pointer shows of a row: facts that hold for the whole run, and each step's details."""

import base64
from typing import Any

import numpy as np
from PIL import Image

from reference_impl.inputs import Array
from reference_impl.inputs.arrays import is_precomputed
from reference_impl.inputs.names import Sounds, column_titles
from reference_impl.trace.run import RecordedStep
from reference_impl.views.details import has_points
from reference_impl.views.display_list import data_url
from reference_impl.views.places import shown_rows
from reference_impl.views.view import View
from reference_impl.views.words import num

MOST_COLUMNS = 8
TILES_ACROSS = 40


def rows_of(view: View) -> Array:
    shape = getattr(view.run.X, "shape", ())
    return shown_rows(shape[0] if shape else 0)


def facts_of(view: View) -> dict[str, Any]:
    """Each drawn row's name, and its values in their original units, picture or sound."""
    rows, run, names = rows_of(view), view.run, view.framing.names
    about = dict(run.given_names.about or {})
    if not about and has_points(run) and not is_precomputed(run.arguments):
        about = dict(zip(column_titles(view.framing.axes, run.X), run.X.T, strict=False))
        if np.shape(run.arguments.get("y", ())) == (len(run.X),):
            about["y"] = run.arguments["y"]
    facts: dict[str, Any] = {"rows": rows.tolist(), "columns": []}
    facts["names"] = None if names is None else [str(names[row]) for row in rows]
    for title, values in about.items():
        if isinstance(values, Sounds):
            facts["sounds"] = _sounds(values[rows])
        elif values.ndim > 2:
            facts["pictures"] = _sheet(values[rows])
        else:
            facts["columns"].append([title, values[rows]])
    facts["more"] = max(len(facts["columns"]) - MOST_COLUMNS, 0)
    facts["columns"] = [[title, _written(v, 6)] for title, v in facts["columns"][:MOST_COLUMNS]]
    return facts


def details_of(view: View, step: RecordedStep) -> list[list[Any]]:
    """A title and a value for each drawn row, for each of the step's details."""
    rows = rows_of(view)
    details = view.details(step) if len(rows) else {}
    return [[title, _written(np.ravel(values)[rows], 3)] for title, values in details.items()]


def _written(values: Array, digits: int) -> list[str]:
    """Each value as the reader sees it. One that is missing is empty."""
    if values.dtype.kind == "b":
        values = np.where(values, "yes", "no")
    return [
        "" if v is None or v != v else num(v, digits) if isinstance(v, float) else str(v)
        for v in values.tolist()
    ]


def _sheet(images: Array) -> dict[str, Any]:
    """Small images in one, row by row. A grey one is dark where its values are high."""
    height, width = images.shape[1:3]
    sheet = Image.new(
        "RGB" if images.ndim == 4 else "L",
        (TILES_ACROSS * width, -(-len(images) // TILES_ACROSS) * height),
    )
    for i, image in enumerate(np.clip(images, 0, 255).astype(np.uint8)):
        tile = Image.fromarray(image if images.ndim == 4 else 255 - image)
        sheet.paste(tile, (i % TILES_ACROSS * width, i // TILES_ACROSS * height))
    form = "png" if width * height <= 256 else "jpeg"
    return {"sheet": data_url(sheet, form), "tile": [width, height], "across": TILES_ACROSS}


def _sounds(sounds: Sounds) -> dict[str, Any]:
    loudest = np.abs(sounds.waves).max(axis=1, keepdims=True)
    levels = np.round(127 * sounds.waves / np.where(loudest, loudest, 1)).astype(np.int8)
    data = base64.b64encode(levels.tobytes()).decode("ascii")
    repeats = [_period(wave) for wave in levels.astype(float)]
    return {"levels": data, "length": levels.shape[1], "rate": sounds.rate, "repeats": repeats}


def _period(wave: Array) -> int:
    """After how many samples a wave is most like itself. Repeating it there keeps its pitch."""
    lags = range(len(wave) // 4, 3 * len(wave) // 4)
    return min(lags, key=lambda lag: np.mean((wave[lag:] - wave[:-lag]) ** 2))
