"""A connection, through ADBC, to the database whose address is in $COSTVAR_SOURCE.

A driver's message may quote the address, with its password, or a patient's value. So none is ever
repeated: it only chooses one of the sentences here.
"""

import os
import pkgutil
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from typing import Any

from costvar.inputs import InputProblem

Connection = Any  # The library is optional, and imported only to connect.

VARIABLE = "COSTVAR_SOURCE"
_EXAMPLE = "postgresql://user:password@host:5432/database"
_NOT_VALID = (
    f"the address is not valid. Write it as {_EXAMPLE}, with any @, / or % in the password as "
    "%40, %2F or %25"
)
_DRIVERS = {"postgres": "postgresql", "sqlserver": "mssql"}
_CAUSES = {
    r"authenticat|password|login|pg_hba|role .* (does not exist|not permitted)": (
        "the login was refused. Check the user and the password"
    ),
    r"database .* does not exist": "the server has no database of that name",
    r"permission denied|privilege|not authorized": "the user has no permission to read it",
    r"terminating connection|closed the connection|connection (reset|lost|not open)|no connection"
    r"|broken pipe|eof detected|could not receive|lost sync|conflict with recovery": (
        "the connection was lost"
    ),
    r"statement timeout|canceling statement": "the server cancelled the query, as on a time limit",
    r"\bssl\b|\btls\b|certificate": "no secure connection could be made. Check its SSL settings",
    r"refused|timeout|timed out|translate host|no such host|unreachable|no route|server running": (
        "the server does not answer. Check the host and the port"
    ),
    r"\buri\b|invalid (integer|port|connection|percent|\w+ value)": _NOT_VALID,
}


def is_named() -> bool:
    return bool(os.environ.get(VARIABLE, "").strip())


@contextmanager
def failing_as(what: str) -> Iterator[None]:
    """Turn a driver's error, of whatever class, into a sentence that starts with `what`."""
    try:
        yield
    except InputProblem:
        raise
    except Exception as error:
        causes = (cause for sign, cause in _CAUSES.items() if re.search(sign, str(error), re.I))
        state = getattr(error, "sqlstate", None)
        kind = f"SQLSTATE {state}" if state else type(error).__name__
        unknown = f"it failed with {kind}. The server's log has the message, which may quote data"
        raise InputProblem(f"{what}: {next(causes, unknown)}.") from None


@contextmanager
def connected() -> Iterator[Connection]:
    """One transaction, never committed. On PostgreSQL it cannot write, and sees one moment."""
    address = os.environ.get(VARIABLE, "").strip()
    scheme = re.match(r"([a-z]+)://", address)
    if not scheme:
        raise InputProblem(f"Set {VARIABLE} to the database's address, such as {_EXAMPLE}.")
    if re.match(r"[^@]*://[^?]*[@/][^?]*@", address):  # Part of the password would be the host.
        raise InputProblem(f"The database in {VARIABLE} cannot be opened: {_NOT_VALID}.")
    driver = _DRIVERS.get(scheme[1], scheme[1])
    with failing_as(f"The database in {VARIABLE} cannot be opened"):
        connection = _connect(driver, address)
    try:
        if driver == "postgresql":
            with failing_as(f"The database in {VARIABLE} cannot be read"):
                connection.cursor().execute(
                    "set transaction isolation level repeatable read, read only"
                )
        yield connection
    finally:
        with suppress(Exception):  # A lost connection cannot be closed.
            connection.close()


def _connect(driver: str, address: str) -> Connection:
    """A driver is a Python package, or else one that ADBC's driver manager can find."""
    os.environ.setdefault("PGCONNECT_TIMEOUT", "30")  # PostgreSQL's client would wait for ever.
    if find_spec(f"adbc_driver_{driver}"):
        return pkgutil.resolve_name(f"adbc_driver_{driver}.dbapi:connect")(address)
    if driver == "postgresql" or not find_spec("adbc_driver_manager"):
        raise InputProblem(
            "Reading a database needs costvar's extra of that name. Install costvar again as "
            "costvar[database], or in a checkout run: make database"
        )
    try:
        return pkgutil.resolve_name("adbc_driver_manager.dbapi:connect")(driver, address)
    except Exception as error:
        if "[Driver Manager]" not in str(error):
            raise
        raise InputProblem(
            f"No ADBC driver is installed for the kind of database that {VARIABLE} starts with."
        ) from None
