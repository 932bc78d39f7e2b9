"""Turns the marts of a passing build into a published run: tables, report and workbook."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pyarrow as pa

from costvar import FORMAT_VERSION, __version__, disk, engine
from costvar.publish import relations, runs, scope
from costvar.publish.runs import NotPublished
from costvar.publish.workbook import write_workbook
from costvar.report import aliases, write_report
from costvar.report.packets import write_packets
from costvar.savings import store

# Why it could not, in the shape that stops a build.
CHECK = {
    "detail": pa.string(),
    "action": pa.string(),
    "row_count": pa.int64(),
    "stop_order": pa.int32(),
}
OUTCOME = pa.schema({"is_published": pa.bool_(), "run": pa.string()} | CHECK)
PARTIAL = (
    "Not published: this command did not build and test the whole project, so latest/ is "
    "unchanged. Run `dbt build`, or `dbt build --select verdict_source+` after new verdicts."
)


def publish(session: engine.Session, this: str, say: Callable[[str], None]) -> engine.Table:
    """Publish if this command may, by the plan that the model's hook left beside `this`."""
    table = "publish_plan".join(this.rsplit("publish", 1))
    plan = json.loads(engine.settings(session.sql(f"select * from {table}")).plan)
    try:
        run = publish_plan(session, plan)
    except Exception as error:
        if not (disk.is_full(error) or isinstance(error, NotPublished | OSError)):
            raise
        cause = disk.FULL if disk.is_full(error) else error
        outcome = {"is_published": False, "detail": f"Not published: {cause}.", "stop_order": 1}
    else:
        say(f"Published to {run.parent.parent / 'latest'}" if run else PARTIAL)
        outcome = {"is_published": bool(run), "run": run and str(run)}
    return engine.in_session(session, pa.Table.from_pylist([outcome], OUTCOME))


def publish_plan(session: engine.Session, plan: dict[str, Any]) -> Path | None:
    """The new run's folder, or None if the command built only part of the project."""
    if plan["project_version"] != __version__:
        raise NotPublished(
            f"the dbt project is version {plan['project_version']} and the Python package is "
            f"{__version__}. Install both from the same revision"
        )
    if plan["scope"] == "part":
        return None
    is_whole = plan["scope"] == "whole"

    output_dir = Path(plan["settings"]["output_dir"]).expanduser().absolute()
    latest = output_dir / "latest"
    if latest.exists() and not latest.is_symlink():
        raise NotPublished(f"{latest} is not the link that costvar keeps there. Move it away")
    record = {
        "format_version": FORMAT_VERSION,
        "costvar_version": __version__,
        "settings": plan["settings"],
        "fingerprints": {
            name: relations.fingerprint(session, table)
            for name, table in sorted(plan["kept"].items())
        },
    }
    published = read_record(latest)
    if not is_whole and (reason := scope.difference(record, published)):
        raise NotPublished(f"{reason}. Use the vars of that run, or build the whole project")

    previous = None
    if published and published["format_version"] <= FORMAT_VERSION:
        # New verdicts are on the same findings, so "since the last run" keeps its meaning.
        name = latest.resolve().name if is_whole else published["previous_run"]
        previous = earlier_run(output_dir, name)
    query = f"select path, record from {plan['baselines']} where record is not null"
    baselines = dict(engine.collect(session.sql(query)).to_numpy())
    with store.saving(baselines), runs.new_run(output_dir) as draft:
        (draft / "tables").mkdir()
        for mart, table in plan["marts"].items():
            relations.write_parquet(session, table, draft / "tables" / f"{mart}.parquet")
        write_workbook(draft / "tables", draft / "findings.xlsx")
        key, earlier = aliases.kept_key(output_dir), previous and previous / "tables"
        write_report(draft / "tables", earlier, draft / "report.html", key)
        write_packets(draft / "tables", draft / "packets", key)
        record["previous_run"] = previous and previous.name
        (draft / "run.json").write_text(json.dumps(record, indent=2))
    return latest.resolve()


def read_record(run: Path) -> dict[str, Any] | None:
    """A published run's settings and versions, if the run is there."""
    path = run / "run.json"
    return json.loads(path.read_text()) if path.exists() else None


def earlier_run(output_dir: Path, name: str | None) -> Path | None:
    """The run of this name, unless it has been deleted."""
    run = output_dir / "runs" / str(name)
    return run if name and (run / "tables").is_dir() else None
