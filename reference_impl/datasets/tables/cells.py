"""A file as rows of cells, before anything is made of them."""

import csv
import io
from collections import Counter, namedtuple
from contextlib import suppress
from pathlib import Path

from reference_impl.datasets.dataset import listing
from reference_impl.datasets.tables.numbers import is_number

TEXTS = (".csv", ".tsv", ".tab", ".txt", ".dat", ".data", "")
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
Cells = namedtuple("Cells", ["rows", "sep", "notes"])


def read_cells(path: Path, sep: str | None, encoding: str, sheet: str | None) -> Cells:
    """The rows of a text file or of one sheet, with "" for an empty cell."""
    suffix = path.suffix.lower()
    if not path.is_file():
        cause = "it is a folder" if path.is_dir() else f"there is no file at {path.absolute()}"
        raise ValueError(f"{cause}. Give the path of a .csv, .tsv or .xlsx file")
    if path.stat().st_size > (limit := 10 if suffix in WORKBOOKS else 25) * 10**6:
        raise ValueError(f"it is past the limit of {limit} MB. Save a sample, or fewer columns")
    if suffix in WORKBOOKS:
        return _sheet(path.read_bytes(), sheet)
    if suffix in TEXTS or sep:
        return _delimited(path, sep, encoding)
    with suppress(ValueError):  # Under any other name, it must prove to be a plain table.
        cells = _delimited(path, sep, encoding)
        first, *rest = filter(None, cells.rows)
        if {len(row) for row in rest} == {len(first)} and any(map(is_number, rest[-1])):
            return cells
    raise ValueError(f"the {suffix} format is not read. Save its table as .csv or .xlsx")


def _sheet(content: bytes, sheet: str | None) -> Cells:
    try:
        from python_calamine import CalamineError, SheetTypeEnum, load_workbook
    except ImportError:
        raise ValueError("workbooks need python-calamine. Install it, or save as .csv") from None
    try:
        book = load_workbook(io.BytesIO(content))
        sheets = [s.name for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        if (sheet := next(iter(sheets), "") if sheet is None else sheet) not in sheets:
            raise ValueError(f"it has no sheet {sheet!r}: choose from {listing(sheets)}")
        rows = book.get_sheet_by_name(sheet).to_python(skip_empty_area=False)
    except CalamineError:
        cause = "it is damaged, has a password or is not a workbook"
        raise ValueError(f"{cause}. Save it again as .csv or .xlsx, with no password") from None
    rows = [[int(c) if isinstance(c, float) and c.is_integer() else c for c in row] for row in rows]
    others = listing(name for name in sheets if name != sheet)
    note = f"Read the sheet {sheet!r}. To read another ({others}), name it with sheet=."
    return Cells(rows, None, [note] if others else [])


def _delimited(path: Path, sep: str | None, encoding: str) -> Cells:
    text = None
    with suppress(UnicodeError, LookupError):
        text = path.read_text(encoding=encoding).removeprefix("\ufeff")
    if text is None or "\0" in text:
        raise ValueError(
            f'it is not plain {encoding} text. Save it again as "CSV UTF-8", or name its encoding: '
            'Excel on Windows saves CSV in encoding="cp1252", and Unicode text in encoding="utf-16"'
        )
    lines = [line for line in text.split("\n") if line.strip()][:200]
    sep = sep or _separator(lines)
    *rows, end = _split(text.rstrip("\n") + "\n\n", sep)
    if end:
        raise ValueError(f"row {len(rows) + 1} has a quotation mark that is never closed. Close it")
    # R's write.table starts each row with its name, and gives that column no cell in the header.
    shifted = {len(row) - len(rows[0]) for row in rows[1:] if row} == {1}
    from_r = sep == "\t" or all(line.startswith('"') for line in lines)
    if shifted and from_r and any(row[-1] for row in rows[1:] if row):
        rows[0].insert(0, "")
    return Cells(rows, sep, [])


def _split(text: str, sep: str) -> list[list[str]]:
    return list(csv.reader(io.StringIO(text), delimiter=sep, skipinitialspace=True))


def _separator(lines: list[str]) -> str:
    """The mark that splits the most lines alike. Spaces are common in cells, so must win by far."""

    def alike(sep: str) -> int:
        widths = Counter(len(row) for row in _split("\n".join(lines), sep) if len(row) > 1)
        return max(widths.values(), default=0)

    best = max("\t;|,", key=alike)  # The comma loses a tie, since it may be a decimal comma.
    whole = [line for line in lines if is_number(line)]
    if 2 * len(whole) < len(lines):
        return " " if alike(" ") > max(2 * alike(best), 1) else best
    if either := [line for line in whole if len(line.split()) == len(lines[0].split()) > 1]:
        cure = 'Give sep=" " for several columns, or sep=";" for one'
        raise ValueError(f"the spaces in {either[0]!r} may part columns or group digits. {cure}")
    return best
