import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[2]


def test_the_wheel_works_outside_the_checkout_and_holds_no_assignment(tmp_path, write_notebook):
    checkout, installed = tmp_path / "checkout", tmp_path / "installed"
    shutil.copytree(ROOT / "reference_impl", checkout / "reference_impl")
    for name in "pyproject.toml", "build_version.py", "README.md", ".gitignore":
        shutil.copy(ROOT / name, checkout)
    for name in "notebooks/00_a", "notebooks/.ipynb_checkpoints/00_a", "assignments/secret":
        path = checkout / f"{name}.ipynb"
        path.parent.mkdir(exist_ok=True)
        write_notebook(path, "1")

    (built,) = WheelBuilder(str(checkout)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(built) as wheel:
        names = wheel.namelist()
        wheel.extractall(installed)
    assert [Path(name).name for name in names if name.endswith(".ipynb")] == ["00_a.ipynb"]
    assert "reference_impl/datasets/files/faithful.csv" in names
    assert any(n.endswith("jupyter_server_config.d/clustering-course.json") for n in names)

    write_notebook(checkout / "notebooks/00_a.ipynb", "2")
    assert WheelBuilder(str(checkout)).metadata.version not in built, "pip would keep the old one"

    subprocess.run(
        [sys.executable, "-m", "reference_impl.course", "start", "mine", "--no-launch"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(installed)},
        check=True,
    )
    assert [path.name for path in (tmp_path / "mine").glob("*.ipynb")] == ["00_a.ipynb"]
