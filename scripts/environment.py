"""Sets up .venv for the scripts beside this file. It needs nothing but Python."""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def install(extra: str = "") -> None:
    """Does nothing, and needs no internet, until pyproject.toml changes."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Tavern needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    stamp = VENV / f"installed-{extra or 'tavern'}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up .venv. This needs the internet, once.", flush=True)
    project = f"{ROOT}[{extra}]" if extra else str(ROOT)
    try:
        if not PYTHON.exists() or not any(VENV.glob("installed-*")):
            venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
        pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*pip, "--editable", project], check=True)
    except subprocess.CalledProcessError:
        sys.exit("Setting up failed; see above. On Debian or Ubuntu, install python3-venv first.")
    stamp.write_text(wanted)


def hand_over(*arguments: str) -> None:
    """Become the environment's Python, so that Ctrl-C and the exit code are its own."""
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))
