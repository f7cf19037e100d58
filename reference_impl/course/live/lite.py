"""Build JupyterLite around a learner's folder of lessons."""

import json
import shutil
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

import nbformat
from jupyter_core.paths import jupyter_path

from reference_impl.course.errors import CourseError
from reference_impl.course.learner_folder import add_missing
from reference_impl.course.live.pyodide import LOCK_FILE, copy_pyodide
from reference_impl.course.live.wheels import pack_wheels

HERE = Path(__file__).parent
EXTENSIONS = [
    "@jupyterlite/pyodide-kernel-extension",
    "@jupyter-widgets/jupyterlab-manager",
    "anywidget",
]
SETTINGS = {
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 10},
    "@jupyterlab/notebook-extension:tracker": {
        "windowingMode": "none",
        "autoStartDefaultKernel": True,
    },
}


def build_live(lessons: Path, folder: Path, pyodide: str | None) -> None:
    """`pyodide` is a release's folder or address: by default, the one that JupyterLite names."""
    if not (find_spec("jupyterlite_core") and find_spec("jupyterlite_pyodide_kernel")):
        raise CourseError('--live needs JupyterLite: in the checkout, run pip install ".[live]"')
    from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL

    with tempfile.TemporaryDirectory() as scratch:
        lite = Path(scratch)
        packages = _write_python(lite / "static" / "pyodide", pyodide or PYODIDE_CDN_URL)
        add_missing(lessons, lite / "files")
        _write_help(lite / "files" / "your_work.ipynb")
        _write_configuration(lite, packages)
        command = [sys.executable, "-m", "jupyterlite_core", "build", "--output-dir", str(folder)]
        done = subprocess.run(command, cwd=lite, capture_output=True, text=True)
    if done.returncode:
        raise CourseError(f"JupyterLite could not be built:\n{done.stdout[-2000:]}{done.stderr}")
    shutil.copy(HERE / "notice.js", folder / "lab")
    page = folder / "lab" / "index.html"
    script = '<script type="module" src="notice.js"></script></body>'
    page.write_text(page.read_text("utf-8").replace("</body>", script), encoding="utf-8")


def _write_python(folder: Path, source: str) -> list[str]:
    """Return the packages that a kernel loads as it starts, so that no cell installs anything."""
    lock, at_start = copy_pyodide(source, folder)
    ours = pack_wheels(folder, lock["packages"])
    _write_json(folder / LOCK_FILE, {**lock, "packages": lock["packages"] | ours})
    return [*at_start, *ours]


def _write_help(path: Path) -> None:
    cells = [
        nbformat.v4.new_markdown_cell((HERE / "your_work.md").read_text("utf-8"), id="about"),
        nbformat.v4.new_code_cell(
            "from reference_impl.learner.download import download_my_work\n\ndownload_my_work()",
            id="download",
        ),
    ]
    language = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": language}), path)


def _write_configuration(lite: Path, packages: list[str]) -> None:
    build = {
        "apps": ["lab"],
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "ignore_sys_prefix": ["federated_extensions"],
        "federated_extensions": [str(_extension(name)) for name in EXTENSIONS],
    }
    hidden = {"ContentsManager": {"allow_hidden": True}}  # the mark of a learner's folder
    _write_json(lite / "jupyter_lite_config.json", {"LiteBuildConfig": build, **hidden})
    kernel = {"loadPyodideOptions": {"packages": packages}}
    page = {
        "appName": "Clustering, Step by Step",
        "exposeAppInBrowser": True,
        "litePluginSettings": {f"{EXTENSIONS[0]}:kernel": kernel},
    }
    config = {"jupyter-lite-schema-version": 0, "jupyter-config-data": page}
    _write_json(lite / "jupyter-lite.json", config)
    _write_json(lite / "overrides.json", SETTINGS)


def _extension(name: str) -> Path:
    return next(filter(Path.is_dir, (Path(p, name) for p in jupyter_path("labextensions"))))


def _write_json(path: Path, data: dict) -> None:
    path.write_text(json.dumps(data), encoding="utf-8")
