"""Runs the dbt project from any folder, showing progress and keeping errors for last."""

import json
import logging
import os
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.cli.main import dbtRunner
from dbt_common.events.base_types import EventMsg

from costvar.cli.progress import Progress
from costvar.cli.project import connectors, default_settings, input_project, project_dir
from costvar.dbt_plugin import WORKING
from costvar.inputs import InputProblem

STOPPED = "costvar stopped: "  # The macro `stop` logs this before its sentence.


@dataclass
class Outcome:
    """The models that were built, and a message for each failure."""

    built: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


def dbt_build(
    selection: list[str],
    settings: dict[str, Any],
    database: Path,
    work_dir: Path,
    only_input: bool = False,
) -> Outcome:
    """Run `dbt build`, with its compiled SQL and log in `work_dir`."""
    # dbt would speak of a missing model, before any macro could check the name.
    if (name := (default_settings() | settings)["connector"]) not in connectors():
        raise InputProblem(
            f"The var connector must be one of {', '.join(connectors())}, not '{name}'."
        )
    os.environ["COSTVAR_DATABASE"] = str(database)
    logging.raiseExceptions = False  # On a full disk, each line of the log would be a traceback.
    project, target = project_dir(), work_dir / "target"
    if only_input:
        project, target = input_project(work_dir / "check", name), work_dir / "check_target"
    options = {
        "--project-dir": project,
        "--profiles-dir": project_dir(),
        "--profile": "costvar",
        "--target-path": target,
        "--log-path": work_dir / "logs",
        "--log-level": "none",
        "--log-level-file": "debug",
        "--vars": json.dumps(settings, default=str),
    }
    arguments = [str(word) for option in options.items() for word in option]
    sentences: dict[str, str] = {}
    with Progress() as progress:
        runner = dbtRunner(callbacks=[partial(listen, progress, sentences)])
        run = runner.invoke(["build", "--no-write-json", *arguments, *selection])
    DuckDBConnectionManager.close_all_connections()
    if run.exception:
        message = getattr(run.exception, "msg", None) or str(run.exception)
        return Outcome(errors=[message or "The build was interrupted."])
    outcome = Outcome()
    for result in run.result.results:  # type: ignore[union-attr]
        if result.status == "success":
            outcome.built.append(result.node.name)
        elif result.status == "fail":
            outcome.errors.append(f"The test {result.node.name} failed: {result.message}.")
        elif result.status == "error":
            outcome.errors.append(sentences.get(result.node.name) or str(result.message))
    return outcome


def listen(progress: Progress, sentences: dict[str, str], event: EventMsg) -> None:
    """Show the stage and what costvar's steps say, and keep why any stopped."""
    data: Any = event.data
    if event.info.name == "LogStartLine" and data.node_info.resource_type == "model":
        progress.start_step(data.node_info.node_path, data.index, data.total)
    elif event.info.name == "AdapterEventInfo" and data.name == "costvar":
        if not data.base_msg.startswith(WORKING):  # Progress keeps its own time.
            progress.remark(data.base_msg)
    elif event.info.name == "JinjaLogDebug" and data.msg.startswith(STOPPED):
        sentences[data.node_info.node_name] = data.msg.removeprefix(STOPPED)
