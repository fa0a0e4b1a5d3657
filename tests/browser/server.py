"""The real server, as a process of its own."""

import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
#: Not localhost, which counts as secure and would hide what a phone on plain HTTP lacks.
HOST = "tavern.test"
CHECKOUT = (sys.executable, str(ROOT / "manage.py"))


class Server:
    def __init__(self, folder, command=CHECKOUT, **environment):
        self.folder, self.command, self.port = Path(folder), command, 0
        self.folder.mkdir(parents=True, exist_ok=True)
        self.errors = self.folder / "errors.log"
        self.environment = os.environ | {"TAVERN_DATA": str(self.folder / "data")}
        self.environment |= {"TAVERN_HOSTS": HOST, "TAVERN_RATE": "0"}
        for name in ("DJANGO_SETTINGS_MODULE", "DJANGO_ALLOW_ASYNC_UNSAFE", "PYTHONPATH"):
            self.environment.pop(name, None)
        for name in ("DATABASE_URL", "REDIS_URL"):
            self.environment.pop(name, None)
        self.environment |= environment
        self.process = None

    @property
    def origin(self):
        return f"http://{HOST}:{self.port}"

    def start(self, *options):
        """Started again, it takes the same port."""
        listen = ["--host", "127.0.0.1", "--port", str(self.port), "--no-browser"]
        with self.errors.open("a") as errors:
            self.process = subprocess.Popen(
                [*self.command, "serve", *listen, *options],
                cwd=self.folder,
                env=self.environment,
                stdout=subprocess.PIPE,
                stderr=errors,
                encoding="utf-8",
                errors="replace",
            )
        self.output = ""
        for line in self.process.stdout:
            self.output += line
            if found := re.match(r"GM link: http://127.0.0.1:(\d+)(\S+)", line):
                self.port, self.gm_path = int(found[1]), found[2]
                return self
        raise AssertionError(f"The server did not start:\n{self.errors.read_text()}")

    def run(self, *arguments):
        """Another command, on the same data."""
        return subprocess.run(
            [*self.command, *arguments],
            cwd=self.folder,
            env=self.environment,
            capture_output=True,
            encoding="utf-8",
            check=True,
        ).stdout

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        if self.process.returncode is None:
            self.kill()
