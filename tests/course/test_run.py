"""run.py with a real environment and real pip, on a tiny stand-in for the course's packages."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

RUN = Path(__file__).parents[2] / "run.py"
ECHO = "import json, sys; print(json.dumps([sys.prefix, *sys.argv[1:]])); sys.exit(3)"
WHEEL = "standin-1-py3-none-any.whl"


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "a cöurse"
    folder.mkdir()
    shutil.copy(RUN, folder)
    (folder / "requirements.txt").write_text(f"--no-index\n./{WHEEL}\n", encoding="utf-8")
    (folder / "requirements-test.txt").write_text("# more\n", encoding="utf-8")
    with zipfile.ZipFile(folder / WHEEL, "w") as wheel:
        wheel.writestr("reference_impl/course/__main__.py", ECHO)
        wheel.writestr("pytest.py", ECHO)
        about = "standin-1.dist-info"
        wheel.writestr(f"{about}/METADATA", "Metadata-Version: 2.1\nName: standin\nVersion: 1\n")
        wheel.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr(f"{about}/RECORD", "")
    return folder


def run(checkout, *arguments, before="", path=""):
    """Run run.py from another folder, after some code that changes its world."""
    script = f"{before}\nimport runpy, sys; runpy.run_path(sys.argv.pop(1), run_name='__main__')"
    return subprocess.run(
        [sys.executable, "-c", script, checkout / "run.py", *arguments],
        cwd=checkout.parent,
        env=os.environ | {"PYTHONPATH": str(path), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )


def test_an_install_is_repaired_then_reused_until_the_requirements_change(checkout):
    leftover = checkout / ".venv" / "half-written"
    leftover.parent.mkdir()
    for path in leftover, leftover.with_name("course-installing"):
        path.touch()
    first = run(checkout, "--port", "9999")
    assert "did not finish" in first.stdout
    assert "Installing" in first.stdout
    assert not leftover.exists()
    prefix, *arguments = json.loads(first.stdout.splitlines()[-1])
    assert Path(prefix) == checkout / ".venv"
    assert arguments == ["start", str(checkout / "my-course"), "--port", "9999"]
    assert first.returncode == 3

    assert "Installing" not in run(checkout).stdout
    assert "Installing" in run(checkout, "test").stdout  # the tools for testing come only now
    second = run(checkout, "test", "-k", "a or b")
    arguments = json.loads(second.stdout)  # nothing else was said, by us or by pip
    assert "--nbval" in arguments
    assert arguments[-2:] == ["-k", "a or b"]

    requirements = checkout / "requirements.txt"
    working = requirements.read_bytes()
    requirements.write_bytes(working + b"./missing.whl\n")
    failed = run(checkout)
    assert failed.returncode == 1
    assert failed.stderr.splitlines()[-1].startswith("The install failed")

    requirements.write_bytes(working)
    stop = "import subprocess\ndef stop(*_, **__): raise KeyboardInterrupt\nsubprocess.call = stop"
    interrupted = run(checkout, before=stop)
    assert "afresh" not in interrupted.stdout  # the failure did not cost the environment
    assert interrupted.stderr.strip() == "The install was interrupted. Start again to finish it."
    assert leftover.with_name("course-installing").exists()


def test_an_old_python_is_told_so(checkout):
    result = run(checkout, before="import sys; sys.version_info = (3, 9, 0)")
    assert result.stderr.startswith("The course needs Python 3.11 or later, and this is Python 3.9")
    assert not (checkout / ".venv").exists()


def test_a_python_without_venv_is_told_the_cure(checkout, tmp_path):
    debian = tmp_path / "debian"
    debian.mkdir()
    (debian / "venv.py").write_bytes(b"raise SystemExit('ensurepip is not available')")
    result = run(checkout, path=debian)
    assert result.returncode == 1
    assert f"apt install python3.{sys.version_info.minor}-venv" in result.stderr
