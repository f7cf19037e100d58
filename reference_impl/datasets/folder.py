"""Where the shipped files are."""

from pathlib import Path

import pandas as pd

FILES = Path(__file__).parent / "files"


def read_csv(name: str) -> pd.DataFrame:
    return pd.read_csv(FILES / f"{name}.csv", encoding="utf-8")
