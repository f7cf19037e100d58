"""Copy the part of a Pyodide release that the course needs: Python, and the compiled libraries."""

import hashlib
import json
from pathlib import Path
from typing import Any
from urllib.request import urlopen

from tqdm import tqdm

from reference_impl.course.errors import CourseError

Lock = dict[str, Any]

LOCK_FILE = "pyodide-lock.json"
RUNTIME = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]
AT_START = ["micropip", "numpy", "scipy", "matplotlib", "pandas"]
AT_START_IF_THERE = ["python-calamine"]  # without it, a workbook must be saved as CSV
ON_IMPORT = ["scikit-learn"]


def copy_pyodide(source: str, folder: Path) -> tuple[Lock, list[str]]:
    """From a folder or an address. Return a lock of what was copied, and what to load at once."""
    folder.mkdir(parents=True)
    lock = json.loads(_fetch(source, LOCK_FILE))
    at_start = AT_START + [name for name in AT_START_IF_THERE if name in lock["packages"]]
    packages, wanted = {}, at_start + ON_IMPORT
    while wanted:
        name = wanted.pop()
        packages[name] = lock["packages"][name]
        wanted += set(packages[name]["depends"]) - set(packages)
    digests = {package["file_name"]: package["sha256"] for package in packages.values()}
    for name in tqdm([*RUNTIME, *digests], desc="Pyodide", unit="file", leave=False, disable=None):
        content = _fetch(source, name)
        if name in digests and hashlib.sha256(content).hexdigest() != digests[name]:
            raise CourseError(f"{name} in {source} is not the one in {LOCK_FILE}: fetch both again")
        (folder / name).write_bytes(content)
    return {**lock, "packages": packages}, at_start


def _fetch(source: str, name: str) -> bytes:
    base = source.rstrip("/") if "://" in source else Path(source).expanduser().resolve().as_uri()
    try:
        with urlopen(f"{base}/{name}", timeout=60) as response:
            return response.read()
    except OSError as error:
        raise CourseError(
            f"--live needs Pyodide, and cannot read {name} from {source} "
            f"({getattr(error, 'reason', error)}): unpack a full release of Pyodide 314 from "
            "github.com/pyodide/pyodide/releases, and name its folder with --pyodide"
        ) from error
