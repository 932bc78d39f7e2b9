"""dbt's own command line, in a fork of a process that has already made its imports."""

import atexit
import gc
import multiprocessing
import os
import pkgutil
import sys
import tempfile

from costvar import collect_seldom

IMPORTS = [
    "dbt.cli.main",
    "dbt.task.build",
    "dbt.adapters.duckdb",
    "costvar.inputs.connectors",
    "costvar.intervals.crossfit",
    "lightgbm",
    "costvar.opportunities.findings",
    "costvar.publish",
]
FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(IMPORTS)


def run(arguments, cwd, env):
    """Its exit code, and all that it printed."""
    with tempfile.NamedTemporaryFile("r") as log:
        process = FORKS.Process(target=_dbt, args=(list(map(str, arguments)), cwd, env, log.name))
        process.start()
        process.join()
        return process.exitcode, log.read()


def _dbt(arguments, cwd, env, log):
    gc.freeze()
    collect_seldom()
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    file = os.open(log, os.O_WRONLY | os.O_APPEND)
    for stream in (1, 2):
        os.dup2(file, stream)
    sys.argv = ["dbt", *arguments]
    try:
        pkgutil.resolve_name("dbt.cli.main:cli")()
    finally:
        atexit._run_exitfuncs()  # A fork skips them, and one closes the warehouse.
