"""Pack the course for Pyodide, with its pure-Python libraries as they are installed here."""

import hashlib
import io
import zipfile
from collections.abc import Iterator, Mapping
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import reference_impl

COURSE = "clustering-step-by-step"
LIBRARIES = ["anywidget", "ipython", "mistune", "openpyxl", "tqdm"]
# The first is 5 MB, and IPython completes names without it. The others serve a Jupyter server.
LEFT_EMPTY = {"jedi", "jupyterlab-widgets", "widgetsnbextension"}
BROWSER = {"sys_platform": "emscripten", "platform_system": "Emscripten", "extra": ""}
SUFFIXES_LEFT_OUT = {".pyc", ".pyi", ".so", ".pyd", ".c", ".map"}


def pack_wheels(folder: Path, present: Mapping[str, Any]) -> dict[str, Any]:
    """Write a wheel for each package that is not `present`, and return their lock entries."""
    entries = {COURSE: _write_wheel(folder, COURSE, dict(_course_files()))}
    wanted = list(LIBRARIES)
    while wanted:
        if (name := wanted.pop()) not in {*present, *entries}:
            is_empty = name in LEFT_EMPTY
            entries[name] = _write_wheel(folder, name, {} if is_empty else dict(_files_of(name)))
            wanted += [] if is_empty else _requirements_of(name)
    return entries


def _requirements_of(name: str) -> list[str]:
    needs = map(Requirement, distribution(name).requires or [])
    return [canonicalize_name(n.name) for n in needs if not n.marker or n.marker.evaluate(BROWSER)]


def _files_of(name: str) -> Iterator[tuple[str, Path]]:
    for file in distribution(name).files or []:
        if file.parts[0] != ".." and file.name not in ("RECORD", "direct_url.json"):
            yield file.as_posix(), Path(file.locate())


def _course_files() -> Iterator[tuple[str, Path]]:
    package = Path(reference_impl.__file__).parent
    for path in package.rglob("*"):
        if path.is_file() and not path.is_relative_to(package / "course" / "notebooks"):
            yield path.relative_to(package.parent).as_posix(), path


def _write_wheel(folder: Path, name: str, files: dict[str, Path]) -> dict[str, Any]:
    """Its name holds a digest, so that a browser keeps it exactly as long as it is current."""
    version, stem, content = distribution(name).version, name.replace("-", "_"), io.BytesIO()
    texts = {inside: p.read_bytes() for inside, p in files.items() if _is_needed(p)}
    about = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
    if not any(".dist-info/" in inside for inside in texts):
        texts[f"{stem}-{version}.dist-info/METADATA"] = about.encode()
    with zipfile.ZipFile(content, "w") as wheel:
        for inside in sorted(texts):
            wheel.writestr(zipfile.ZipInfo(inside), texts[inside], zipfile.ZIP_DEFLATED)
    digest = hashlib.sha256(content.getvalue()).hexdigest()
    file_name = f"{stem}-{version}-0{digest[:8]}-py3-none-any.whl"
    (folder / file_name).write_bytes(content.getvalue())
    kind = {"install_dir": "site", "package_type": "package", "imports": [], "depends": []}
    return {"name": name, "version": version, "file_name": file_name, "sha256": digest, **kind}


def _is_needed(path: Path) -> bool:
    return path.suffix not in SUFFIXES_LEFT_OUT
