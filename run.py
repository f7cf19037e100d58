"""Set the course up and open it.

    python run.py          open the lessons in JupyterLab (further arguments go to JupyterLab)
    python run.py test     run the tests and check the lessons (further arguments go to pytest)
    python run.py test --quick    only what needs no browser, no lesson run and no grading

This file keeps to syntax that any Python can read, so that an old one gets a plain message.
"""

import sys

if sys.version_info < (3, 11):
    sys.exit(
        "The course needs Python 3.11 or later, and this is Python %d.%d. Install a newer one "
        "from https://www.python.org/downloads/ and run this file with it." % sys.version_info[:2]
    )

import contextlib
import hashlib
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")
UNFINISHED = VENV / "course-installing"  # exists while packages may be half written


def say(message):
    sys.stdout.write(message + "\n")
    sys.stdout.flush()


def fingerprint(requirements):
    """What an install depends on: the requirements, and where this folder stands."""
    return hashlib.sha256(os.fsencode(ROOT) + (ROOT / requirements).read_bytes()).digest()


def receipt(requirements):
    """The file that holds the fingerprint of their last complete install."""
    return VENV / ("installed-" + requirements)


def is_installed(requirements):
    has_receipt = PYTHON.exists() and receipt(requirements).exists() and not UNFINISHED.exists()
    return has_receipt and receipt(requirements).read_bytes() == fingerprint(requirements)


def has_pip():
    command = [PYTHON, "-m", "pip", "--version"]
    return subprocess.run(command, capture_output=True).returncode == 0


def make_environment(clear):
    say("Making a private Python environment in %s" % VENV)
    command = [sys.executable, "-m", "venv", VENV] + (["--clear"] if clear else [])
    made = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if made.returncode != 0:
        report = (made.stdout + made.stderr).strip()
        if "ensurepip" in report or "No module named venv" in report:
            sys.exit(
                "This Python lacks its venv module. On Debian or Ubuntu, run "
                "'sudo apt install python%d.%d-venv', then start again." % sys.version_info[:2]
            )
        sys.exit(
            "Could not make %s (%s). Move the course to a folder that you can write to, "
            "then start again." % (VENV, report)
        )


def install(needed):
    if UNFINISHED.exists():
        say("The last install did not finish, so it starts afresh.")
    fresh = UNFINISHED.exists() or not PYTHON.exists()
    if fresh or not has_pip():
        make_environment(clear=fresh)
    say("Installing the course and its libraries. This needs the network, and a few minutes.")
    for requirements in needed:
        receipt(requirements).unlink(missing_ok=True)
    UNFINISHED.touch()
    pip = [PYTHON, "-m", "pip", "install", "--disable-pip-version-check"]
    pip += ["--requirement=" + requirements for requirements in needed]
    if subprocess.call(pip, cwd=ROOT) != 0:
        if not fresh:
            UNFINISHED.unlink()  # pip stopped in good order: keep what was there before
        sys.exit(
            "The install failed, for the reason that pip gives above. Check your network "
            "connection and free disk space, then start again. Your lessons are untouched."
        )
    for requirements in needed:
        receipt(requirements).write_bytes(fingerprint(requirements))
    UNFINISHED.unlink()


def hand_over(arguments):
    """Run the environment's Python in our place, as if the environment had been activated."""
    os.environ["VIRTUAL_ENV"] = str(VENV)
    os.environ["PATH"] = os.pathsep.join([str(SCRIPTS), os.environ.get("PATH", os.defpath)])
    command = [str(PYTHON)] + arguments
    if os.name == "posix":
        os.execv(PYTHON, command)
    process = subprocess.Popen(command)
    while process.returncode is None:
        with contextlib.suppress(KeyboardInterrupt):  # Ctrl+C is for the child to answer
            process.wait()
    sys.exit(process.returncode)


def main(arguments):
    if arguments in (["-h"], ["--help"]):
        return say(__doc__.rsplit("\n\n", 1)[0])
    is_test = arguments[:1] == ["test"]
    needed = ["requirements.txt"] + ["requirements-test.txt"] * is_test
    try:
        if not all(map(is_installed, needed)):
            install(needed)
    except KeyboardInterrupt:
        sys.exit("\nThe install was interrupted. Start again to finish it.")
    if is_test:
        os.chdir(ROOT)
        for name in "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS":
            os.environ.setdefault(name, "1")
        hand_over(["-m", "pytest", "--nbval", "-n", "2", "--dist", "loadgroup"] + arguments[1:])
    else:
        course = ["-P", "-m", "reference_impl.course"]
        hand_over(course + ["start", str(ROOT / "my-course")] + arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
