import gzip
import json
import subprocess

import pytest

from tavern import __version__
from tests.browser.server import Server
from tests.keeping.install import FIXTURES


def refusal(server, *arguments):
    with pytest.raises(subprocess.CalledProcessError) as failed:
        server.run(*arguments)
    assert "Traceback" not in failed.value.stderr
    return failed.value.stderr


@pytest.mark.parametrize("command", [["backup"], ["restore", "any.sqlite3"]])
def test_backups_are_left_to_postgresqls_own_tools(workers, command):
    assert "pg_dump" in refusal(workers[0], *command)
    assert not list((workers[0].folder / "data").glob("backups/*"))


def test_a_table_moves_from_a_laptop_to_postgresql(workers, tmp_path):
    old = gzip.decompress((FIXTURES / __version__ / "muncie.tavern.json.gz").read_bytes())
    (tmp_path / "old.json").write_bytes(old)
    code = workers[0].run("import", tmp_path / "old.json").split("/")[-2]
    workers[0].run("export", code, tmp_path / "new.json")
    new = json.loads((tmp_path / "new.json").read_bytes())
    assert (new["rows"], new["journal"]) == (json.loads(old)["rows"], json.loads(old)["journal"])


def test_a_database_that_cannot_be_reached_is_explained(workers, tmp_path):
    url = workers[0].environment["DATABASE_URL"] + "_misspelt"
    assert '_misspelt" does not exist' in refusal(Server(tmp_path, DATABASE_URL=url), "link")
