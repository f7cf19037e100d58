"""Writing cluster labels beside the rows that they belong to."""

import os
import re
import shutil
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from reference_impl.datasets.dataset import Dataset
from reference_impl.datasets.tables.numbers import is_number, readings, tidy
from reference_impl.datasets.tables.reading import FileDataset


def write_labels(
    data: Dataset,
    labels: Any,
    path: str | os.PathLike,
    *,
    column: str = "cluster",
    overwrite: bool = False,
) -> Path:
    """Write data's table to a new .csv, .tsv or .xlsx file, with the labels as a last column.

    `labels` is one label for each row of X, or a run that has them. Every cell of a file that was
    read keeps its row and column, and rows that `read_table` left out get no label. That file is
    never written over, and any other only with `overwrite=True`, and then wholly or not at all.
    """
    if not isinstance(data, Dataset):
        raise ValueError("data must be what read_table or load returned, not its X")
    target = Path(path).expanduser()
    _check_target(target, data, overwrite)
    labels = np.asarray(getattr(labels, "labels", labels))
    if labels.shape != (len(data),):
        raise ValueError(
            f"labels has shape {labels.shape} but the data has {len(data)} rows: "
            "give one label for each row of data.X"
        )
    if column in data.table.columns:
        raise ValueError(f"the table already has a column {column!r}: name another with column=")
    suffix, real = target.suffix.lower(), target.resolve()
    cells = _labelled(data, labels.tolist(), column, as_numbers=suffix == ".xlsx")
    draft = real.with_name(f".draft-{os.getpid()}{suffix}")
    try:
        if suffix == ".xlsx":
            _write_workbook(cells, draft)
        else:
            sep = "\t" if suffix == ".tsv" else ";" if getattr(data, "sep", None) == ";" else ","
            # The byte-order mark is how Excel knows that accents are in UTF-8.
            safe = pd.DataFrame([list(map(_defused, row)) for row in cells], dtype=object)
            safe.to_csv(draft, sep=sep, header=False, index=False, encoding="utf-8-sig")
        if real.exists():
            shutil.copymode(real, draft)
        draft.replace(real)
    except OSError as error:
        raise ValueError(
            f"{target} cannot be written ({error.strerror}): close it in other programs, "
            "or choose another folder"
        ) from None
    finally:
        draft.unlink(missing_ok=True)
    return target


def _labelled(data: Dataset, labels: list, column: str, as_numbers: bool) -> list[list]:
    """The rows to write. With `as_numbers`, the text in columns of numbers is converted."""
    if not isinstance(data, FileDataset):
        table = data.table.astype(object).assign(**{column: labels})
        return [list(table.columns), *table.to_numpy(na_value="").tolist()]
    grid = data.grid.copy()
    for name in data.table.select_dtypes("number") if as_numbers else []:
        values = readings(data.saved[name].map(tidy))[data.decimal].dropna()
        grid.loc[values.index, name] = values
    added = {data.header_row: column, **dict(zip(data.rows, labels, strict=True))}
    return [[*cells, added.get(row, "")] for row, *cells in grid.itertuples()]


def _check_target(target: Path, data: Dataset, overwrite: bool) -> None:
    if target.suffix.lower() not in (".csv", ".tsv", ".xlsx"):
        raise ValueError(f"path is {str(target)!r}: end it with .csv, .tsv or .xlsx")
    if not target.parent.is_dir():
        raise ValueError(f"there is no folder {target.parent}: make it, or choose another")
    if not target.exists():
        return
    if isinstance(data, FileDataset) and data.path.exists() and target.samefile(data.path):
        raise ValueError(
            f"{target.name} is the file that was read, and is never written over: "
            f"choose another name, such as {target.stem}_clusters{target.suffix}"
        )
    if not overwrite:
        raise ValueError(f"{target.name} exists: choose another name, or pass overwrite=True")


def _defused(cell: Any) -> Any:
    """Text that a spreadsheet would run as a formula, with the apostrophe that stops it."""
    formula = isinstance(cell, str) and re.match(r"\s*[=+@-].", cell, re.DOTALL)
    return f"'{cell}" if formula and not is_number(tidy(cell)) else cell


def _write_workbook(cells: list[list], target: Path) -> None:
    try:
        from openpyxl import Workbook
        from openpyxl.utils.exceptions import IllegalCharacterError
    except ImportError:
        raise ValueError("writing a workbook needs openpyxl: install it, or write a .csv") from None
    book = Workbook()
    sheet = book.worksheets[0]
    for i, row in enumerate(cells, 1):
        for j, value in enumerate(row, 1):
            try:
                cell = sheet.cell(i, j, None if value == "" else value)
            except IllegalCharacterError:
                raise ValueError(
                    f"a workbook cannot hold the control character in {value!r}: write a .csv"
                ) from None
            if isinstance(cell.value, str):
                cell.data_type = "s"  # never a formula
    book.save(target)
