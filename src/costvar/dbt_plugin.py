"""Switched on in profiles.yml: progress, a short lock error, private files and DuckDB's threads."""

import logging
import threading
import time
import weakref
from collections.abc import Callable
from pathlib import Path
from typing import Any

import duckdb
from dbt.adapters.duckdb.credentials import DuckDBCredentials
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt.adapters.events.logging import AdapterLogger
from dbt_common.exceptions import DbtRuntimeError

from costvar import collect_seldom, disk
from costvar.engine.local import threads

QUIET_SECONDS = 10.0  # the longest that a running step says nothing
WORKING = "Still working"


def say_while_open(cursor: Callable[[], object], is_done: threading.Event) -> None:
    """Say again and again that a step is running, until its cursor is gone or the next has one."""
    started = time.monotonic()
    while not is_done.wait(QUIET_SECONDS) and cursor() is not None:
        AdapterLogger("costvar").info(f"{WORKING} ({time.monotonic() - started:.0f} s)")


class Plugin(BasePlugin):
    """dbt-duckdb calls these as it opens the warehouse, and a cursor for each step."""

    is_done = threading.Event()

    def initialize(self, plugin_config: dict[str, Any]) -> None:
        # A host project's warehouse is the host's to share.
        self.is_private = plugin_config.get("private", False)
        collect_seldom()

    def configure_cursor(self, cursor: Any) -> None:
        self.is_done.set()
        self.is_done = threading.Event()
        step = (weakref.ref(cursor), self.is_done)
        threading.Thread(target=say_while_open, args=step, daemon=True).start()

    def update_connection_config(self, creds: DuckDBCredentials, config: dict[str, Any]) -> None:
        config.setdefault("threads", threads())
        logging.raiseExceptions = False  # On a full disk, each line of the log is a traceback.
        if self.is_private:
            disk.create_files_private()
            disk.keep_private(Path(creds.path))
        try:
            duckdb.connect(creds.path, config=config).close()
        except duckdb.IOException as error:
            reason = str(error).splitlines()[0]
            if "Conflicting lock" in reason or "another process" in reason:
                reason = (
                    "another program has it locked. Close that program or let the other build "
                    "finish; dashboards should read the published Parquet files instead."
                )
            message = f"The warehouse file {creds.path} cannot be opened: {reason}"
            raise DbtRuntimeError(message) from None
