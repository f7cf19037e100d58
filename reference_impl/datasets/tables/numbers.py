"""Numbers as people write them: with a decimal point or comma, grouped digits, a currency sign."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import permutations
from typing import Any

import numpy as np
import pandas as pd

MARKS = {".": "point", ",": "comma"}
UNITS = "%" + "".join(c for c in map(chr, range(0x2100)) if unicodedata.category(c) == "Sc")

# Digits in groups (G), perhaps a decimal mark (M), perhaps an exponent.
_SIZE = r"((?:(?:[1-9]\d{0,2}(?:[G '’]\d{3})+|\d+)(?:[M]\d*)?|[M]\d+)(?:[eE][+-]?\d+)?)"
_SIGNED = rf"\+?{_SIZE}|-{_SIZE}|\( ?{_SIZE} ?\)|{_SIZE}-"  # 45, or else -45, (45) or 45-
_GRAMMAR = {m: re.compile(_SIGNED.replace("M", m).replace("G", g)) for m, g in permutations(MARKS)}
_PLAIN = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}
_BARE = str.maketrans("−–", "--", UNITS)


def tidy(cell: Any) -> Any:
    """A cell without stray spaces. A workbook's numbers stay numbers, and all else becomes text."""
    if isinstance(cell, int | float) and not isinstance(cell, bool):
        return cell
    text = "" if cell is None else str(cell)
    if not text.isascii():
        text = unicodedata.normalize("NFC", re.sub("[\u200b\ufeff]", "", text))
    return " ".join(text.split())


def number(cell: Any, mark: str) -> float:
    """The value of a tidy cell if `mark` is the decimal mark, or NaN if it is then no number."""
    if not isinstance(cell, str):
        return float(cell)
    if not (found := _GRAMMAR[mark].fullmatch(cell.translate(_BARE).strip())):
        return np.nan
    size = float(found[found.lastindex or 0].translate(_PLAIN[mark])) / (100 if "%" in cell else 1)
    return np.nan if size == np.inf else size if found[1] else -size


def is_number(cell: Any) -> bool:
    """Whether a tidy cell is a number with either decimal mark."""
    return any(not np.isnan(number(cell, mark)) for mark in MARKS)


def readings(column: pd.Series) -> pd.DataFrame:
    """A column's cells, read once with each decimal mark."""
    which, distinct = pd.factorize(column.to_numpy())
    values = {mark: np.array([number(cell, mark) for cell in distinct])[which] for mark in MARKS}
    return pd.DataFrame(values, index=column.index)


def likelier_mark(columns: Iterable[pd.DataFrame]) -> str | None:
    """The decimal mark that makes more of these readings numbers, or None if they do not tell."""
    lead = sum(read["."].count() - read[","].count() for read in columns)
    return "." if lead > 0 else "," if lead else None
