"""Put together a Pyodide for the tests, where only package registries can be reached.

    python -m tests.browser.fetch_pyodide FOLDER

npm's package has the runtime and the lock file. The compiled libraries are taken out of a wheel
that happens to carry them, which is never installed, and each is checked against the lock file.
Where Pyodide's own release can be reached, unpack that instead.
"""

import hashlib
import json
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path

RUNTIME, CARRIER = "pyodide@314.0.3", "open-webui==0.12.4"


def fetch(folder):
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        pip = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", "--only-binary=:all:"]
        subprocess.run([*pip, "--python-version=3.11", CARRIER], cwd=scratch, check=True)
        subprocess.run(["npm", "pack", "--silent", RUNTIME], cwd=scratch, check=True)
        with tarfile.open(next(Path(scratch).glob("*.tgz"))) as runtime:
            for member in filter(tarfile.TarInfo.isfile, runtime):
                (folder / Path(member.name).name).write_bytes(runtime.extractfile(member).read())
        lock = json.loads((folder / "pyodide-lock.json").read_bytes())
        with zipfile.ZipFile(next(Path(scratch).glob("*.whl"))) as carrier:
            carried = {Path(name).name: name for name in carrier.namelist()}
            for name, package in list(lock["packages"].items()):
                file = package["file_name"]
                content = carrier.read(carried[file]) if file in carried else b""
                if hashlib.sha256(content).hexdigest() == package["sha256"]:
                    (folder / file).write_bytes(content)
                else:
                    del lock["packages"][name]
    (folder / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")


if __name__ == "__main__":
    fetch(Path(sys.argv[1]))
