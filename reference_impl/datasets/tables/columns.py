"""Deciding what each column of a table holds, and which ones go into X."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np
import pandas as pd

from reference_impl.datasets.dataset import listing
from reference_impl.datasets.tables import numbers
from reference_impl.datasets.tables.layout import Layout, rows_named

# The less that a name says, the more the values must bear it out.
_SURE_NAME = r"(.* )?id( \d+)?|id .*|unnamed 0.*"  # any whole numbers
_LIKELY_NAME = r".+ (number|num|no|nr|code|key|#)|index|row|#"  # those that hardly repeat
_POSSIBLE_NAME = r".*id|number|no|nr|column 1"  # those that run on with few gaps


@dataclass(frozen=True)
class Column:
    """The cells of a column that are not missing, and their values with each decimal mark."""

    name: str
    cells: pd.Series
    read: pd.DataFrame
    values: pd.Series  # its numbers, with the table's likelier mark
    marks: set[str]  # the entries, such as NA, that were taken to mean "missing"
    is_index: bool  # unnamed, and before the named columns, as pandas and R write row names

    @property
    def numeric(self) -> bool:
        """Whether at least half the cells are numbers, so that any others are strays."""
        return len(self.cells) > 0 and self.read.notna().any(axis=1).mean() >= 0.5

    @cached_property
    def coded(self) -> bool:
        """Whether it holds codes such as the postcode 01234, which a number would spoil."""
        return bool(self.cells.astype(str).str.fullmatch(r"0\d+").any())

    def identifies(self) -> tuple[bool, bool]:
        """Whether it is evidently a row number or an identifier, and whether it may be one."""
        if self.is_index or ((values := self.values) % 1).any() or (values < 0).any():
            return self.is_index, False
        n, low, span = len(values), values.min(), values.max() - values.min()
        distinct = values.duplicated().sum() <= max(n > 2, n / 10)
        counts = n > 3 and (np.diff(values) == 1).all()
        serial = distinct and span < 2 * n and (n >= 10 or (counts and low <= 1))
        words = " ".join(re.findall(r"[^\W_]+|#", re.sub("(?<=[a-z])(?=[A-Z])", " ", self.name)))
        names = compress([_SURE_NAME, _LIKELY_NAME, _POSSIBLE_NAME], [True, distinct, serial])
        evident = bool(re.fullmatch("|".join(names), words, re.IGNORECASE))
        rises, long = n >= 10 and values.is_monotonic_increasing, n > 3 and low / 2 > max(span, 5e3)
        named = bool(re.fullmatch(_LIKELY_NAME, words, re.IGNORECASE))
        return evident, named or (distinct and (counts or serial or rises or long))

    def why_not(self, n: int) -> str | None:
        """Why the column is no measurement of the n rows, if it is not."""
        if self.cells.empty or (self.numeric and len(self.cells) < n / 2):
            return f"only {len(self.cells)} of {n} rows have a value"
        if not self.numeric:
            text = self.cells[self.read.isna().all(axis=1)]
            if text.str.fullmatch(r"-?[\d.,]+ ?[^\d\s.,][^\d\s]{0,5}").all():
                return f"its numbers carry a unit, as in {text.iloc[0]!r}: move it to the header"
            return f"it holds text, such as {text.iloc[0]!r}"
        if self.coded:
            return "its leading zeros suggest codes, not amounts"
        return "it looks like a row number or an identifier" if self.identifies()[0] else None

    def strays(self, mark: str) -> pd.Series:
        """What is wrong with each cell that is not a number like the rest."""
        units = self.cells.astype(str).str.replace(f"[^{numbers.UNITS}]+", "", regex=True)
        usual, other = units.mode()[0], f"lacks the decimal {numbers.MARKS[mark]} of the rest"
        odd = (units != usual) & ((units != "") | (usual == "%"))
        faults = [self.read.isna().all(axis=1), self.read[mark].isna(), odd]
        causes = ["is not a number", f"{other} (see decimal=)", "is not in the unit of the rest"]
        return pd.Series(np.select(faults, causes, ""), self.cells.index)[np.any(faults, axis=0)]

    def examples(self, mark: str) -> str:
        """How it reads each form that is more than a plain number, such as $1,200 or (45)."""
        forms = self.cells.astype(str).str.replace(rf"^[+-]|[eE][+-]|[\deE{mark}]+", "", regex=True)
        rows = forms[forms != ""].drop_duplicates().index[:4]
        return listing(f"{self.cells[row]!r} as {self.read.at[row, mark]:.12g}" for row in rows)


def split_columns(layout: Layout, missing_values: list[str]) -> dict[str, Column]:
    """Each column under a name of its own, without its gaps."""
    codes = [numbers.number(value, ".") for value in missing_values if numbers.is_number(value)]
    leading = (layout.header == "").cummin() & any(layout.header)
    columns: dict[str, Column] = {}
    for place, cells in layout.body.items():
        name = given = layout.header[place] or f"column {place + 1}"
        while name in columns:
            name = f"{name} (column {place + 1})"
        if name != given:
            layout.notes.append(f"Two columns are named {given!r}, so the later is now {name!r}.")
        text, read = cells.astype(str), layout.read[place].loc[cells.index]
        gap = text.isin(["", *missing_values]) | read.isin(codes).any(axis=1)
        values, marks = layout.values[place][cells.index[~gap]].dropna(), set(text[gap]) - {""}
        columns[name] = Column(name, cells[~gap], read[~gap], values, marks, leading[place])
    if found := listing(map(repr, sorted({mark for c in columns.values() for mark in c.marks}))):
        where = listing(name for name in columns if columns[name].marks)
        layout.notes.append(f"Read {found} as missing (see missing_values=), in {where}.")
    return columns


def refuse_strays(chosen: list[Column], mark: str, layout: Layout) -> None:
    """Name the first cell that is no number like the rest, and cures that cover every one."""
    if strays := [(column, causes) for column in chosen if len(causes := column.strays(mark))]:
        rows = sorted({row for _, causes in strays for row in causes.index})
        cells = {str(cell) for column, causes in strays for cell in column.cells[causes.index]}
        missing = f"missing_values={sorted(cells.union(*(column.marks for column in chosen)))}"
        cures = [layout.skipping(rows)] * (len(rows) < 20) + [missing] * (len(missing) < 100)
        (column, causes), row = strays[0], strays[0][1].index[0]
        raise ValueError(
            f"column {column.name!r} has {column.cells[row]!r} in row {row}, which {causes[row]}. "
            f"Correct {rows_named(rows)}, or give {' or '.join([*cures, 'other columns=[...]'])}"
        )


def find_name(wanted: object, names: Iterable[str], argument: str) -> str:
    """The column meant, whatever its letter case, and with spaces and underscores alike."""
    text, *keys = (re.sub(r"[\s_-]", "", str(numbers.tidy(n)).casefold()) for n in [wanted, *names])
    alike = [name for name, key in zip(names, keys, strict=True) if key == text]
    matches = [name for name in alike if name == str(numbers.tidy(wanted))] or alike
    if len(matches) != 1:
        problem = "could be several columns" if matches else "is not a column"
        choices = listing(map(repr, matches or names), 40)
        raise ValueError(f"{argument} names {wanted!r}, which {problem}. Choose from {choices}")
    return matches[0]
