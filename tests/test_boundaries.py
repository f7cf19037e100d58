"""The import rules in pyproject.toml catch what they are there to catch."""

import importlib
import inspect
import os
import pkgutil
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import reference_impl

ROOT = Path(__file__).parents[1]


def test_each_rule_names_the_import_that_breaks_it(tmp_path):
    modules = {
        "inputs": "",
        "trace": "import reference_impl.views",
        "algorithms": "import math, numpy, scipy.linalg, sklearn, reference_impl.inputs",
        "views": "import ipywidgets",
    }
    for name, source in {"": "", **modules}.items():
        package = tmp_path / "reference_impl" / name
        package.mkdir()
        (package / "__init__.py").write_text(source, encoding="utf-8")
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    result = subprocess.run(
        [Path(sysconfig.get_path("scripts"), "lint-imports")],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert result.returncode == 1
    assert "reference_impl.trace -> reference_impl.views" in result.stdout
    assert "reference_impl.views -> ipywidgets" in result.stdout
    strays = [line for line in result.stdout.splitlines() if "algorithms imports" in line]
    assert strays == ["reference_impl.algorithms imports sklearn"]


def test_an_algorithm_loads_no_plots_tables_or_widgets():
    script = "import sys; from reference_impl import kmeans, Step; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"matplotlib", "pandas", "ipywidgets", "anywidget", "IPython"}.isdisjoint(loaded)


def test_no_export_hides_a_module():
    for found in pkgutil.walk_packages(reference_impl.__path__, "reference_impl."):
        package, _, name = found.name.rpartition(".")
        if "grading" not in found.name:  # which needs an extra
            held = vars(importlib.import_module(package)).get(name, sys)
            assert inspect.ismodule(held), found.name


def test_a_family_has_one_name_in_the_algorithms_the_views_and_the_tests():
    root = Path(reference_impl.__file__).parents[1]
    folders = "reference_impl/algorithms", "reference_impl/views", "tests/algorithms"
    algorithms, views, tests = (
        {path.parent.name for path in root.glob(f"{folder}/*/*.py")} for folder in folders
    )
    table = {path.stem for path in root.glob("tests/table/[a-z]*.py")}
    assert algorithms == views - {"comparison"} == tests == table
