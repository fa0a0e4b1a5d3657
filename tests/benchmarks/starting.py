"""From the command to the first answer, beside a new Django project on the same web server."""

import subprocess
import sys
import time
from http.client import HTTPConnection
from statistics import median

from tavern.server import network

STARTS = 7


def time_to_serve(command, path, **options):
    with network.listen("127.0.0.1", 0) as spare:
        port = spare.getsockname()[1]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    start = time.perf_counter()
    process = subprocess.Popen(
        [*command, "--host", "127.0.0.1", "--port", str(port)], **quiet, **options
    )
    try:
        while process.poll() is None:
            connection = HTTPConnection("127.0.0.1", port)
            try:
                connection.request("GET", path)
                assert connection.getresponse().status == 200
                return time.perf_counter() - start
            except ConnectionRefusedError:
                time.sleep(0.005)
            finally:
                connection.close()
        raise AssertionError(f"{command} stopped.")
    finally:
        process.kill()
        process.wait()


def start_to_serving(server):
    # As Python does by default, so that the first run leaves bytecode for the rest.
    folder, environment = server.folder, server.environment | {"PYTHONDONTWRITEBYTECODE": ""}
    subprocess.run(
        [sys.executable, "-m", "django", "startproject", "bare", folder],
        check=True,
        env=environment,
    )
    commands = [
        ([*server.command, "serve", "--no-browser"], "/healthz"),
        ([sys.executable, "-m", "uvicorn", "bare.asgi:application"], "/"),
    ]
    times = [
        [time_to_serve(*each, cwd=folder, env=environment) for each in commands]
        for _ in range(STARTS)
    ]
    real, bare = map(median, zip(*times, strict=True))
    print(f"start: {real:.2f} s, against {bare:.2f} s for a bare project ({real / bare:.2f}×)")
