"""A PostgreSQL server of its own, on loopback, for the tests and benchmarks of the connectors."""

import os
import re
import shutil
import socket
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

import duckdb
from adbc_driver_postgresql import dbapi

PASSWORD = "Kx7qTn2d/Zr9wHc5s@Vb3mLp8f"


def programs() -> Path | None:
    """The folder of initdb and pg_ctl, which Debian keeps off the path."""
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
    return next((Path(path).resolve().parent for path in found if path), None)


@dataclass(frozen=True)
class Server:
    port: int

    def address(self, user: str = "postgres", password: str = PASSWORD) -> str:
        return f"postgresql://{user}:{quote(password, safe='')}@127.0.0.1:{self.port}/postgres"

    def env(self, user: str = "postgres") -> dict[str, str]:
        return {"COSTVAR_SOURCE": self.address(user)}

    def leaks(self, folder: Path, *outputs: str) -> list[str]:
        """The files under a folder, and the outputs, that hold a part of the password."""
        files = (path for path in folder.rglob("*") if path.is_file())
        contents = {str(path): path.read_bytes() for path in files}
        contents |= {output: output.encode() for output in outputs}
        parts = [part.encode() for part in re.split("[/@]", PASSWORD)]
        return [name for name, held in contents.items() if any(part in held for part in parts)]

    def run(self, *statements: str) -> None:
        with dbapi.connect(self.address(), autocommit=True) as connection:
            for statement in statements:
                with connection.cursor() as cursor:
                    cursor.executescript(statement)

    def load(self, folder: Path, schema: str) -> None:
        """Copy each Parquet file in the folder to a table of its name."""
        self.run(f"create schema {schema}")
        with dbapi.connect(self.address()) as connection, connection.cursor() as cursor:
            for path in sorted(folder.glob("*.parquet")):
                rows = duckdb.connect().read_parquet(str(path)).to_arrow_reader(100_000)
                cursor.adbc_ingest(path.stem, rows, db_schema_name=schema)
            connection.commit()
        self.run("vacuum analyze")


@contextmanager
def running() -> Iterator[Server]:
    folder = programs()
    if folder is None:
        raise SystemExit("PostgreSQL's server is not installed.")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with TemporaryDirectory(prefix="costvar-postgres-") as home:
        Path(home, "password").write_text(PASSWORD)
        as_user = []
        if os.geteuid() == 0:  # The server refuses to run as root.
            as_user = ["runuser", "-u", "postgres", "--"]
            for path in (home, f"{home}/password"):
                shutil.chown(path, "postgres")

        def run(program: str, *arguments: str) -> None:
            command = [*as_user, str(folder / program), "--pgdata=data", *arguments]
            subprocess.run(command, cwd=home, check=True, stdout=subprocess.DEVNULL)

        login = ["--username=postgres", "--pwfile=password", "--auth=scram-sha-256"]
        run("initdb", *login, "--encoding=UTF8", "--no-locale", "--no-sync")
        options = f"-h 127.0.0.1 -p {port} -k '' -c fsync=off"
        run("pg_ctl", "start", "--log=log", f"--options={options}")
        try:
            yield Server(port)
        finally:
            run("pg_ctl", "stop", "--mode=immediate")
