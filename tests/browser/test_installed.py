"""Installed outside the checkout, with only the dependencies that it declares."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.browser.room import Room
from tests.browser.server import ROOT, Server
from tests.browser.test_muncie import play_a_scene


def run(*command, **options):
    subprocess.run(list(map(str, command)), check=True, **options)


def as_a_wheel(source):
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", ".", cwd=source)
    return next(source.glob("*.whl"))


def as_a_git_url(source):
    git = ("git", "-c", "user.name=Tavern", "-c", "user.email=tavern@example.com")
    for command in (("init", "-q"), ("add", "."), ("commit", "-q", "--no-gpg-sign", "-m", "Copy")):
        run(*git, *command, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [as_a_wheel, as_a_git_url])
def test_an_install_plays_a_scene(package, browser, tmp_path):
    source, venv = tmp_path / "source", tmp_path / "venv"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "__pycache__"))
    scripts = venv / ("Scripts" if os.name == "nt" else "bin")
    run(sys.executable, "-m", "venv", venv)
    run(scripts / "python", "-m", "pip", "install", "--quiet", "--no-compile", package(source))
    shutil.rmtree(source, ignore_errors=True)

    with Server(tmp_path / "elsewhere", command=[str(scripts / "tavern")]) as server:
        room = Room(browser, server)
        play_a_scene(room)
        room.close()
    assert server.errors.read_text() == ""
