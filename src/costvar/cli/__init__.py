"""The command line: `costvar build | check | template`.

Each command imports what it needs, so that `--help` answers at once.
"""

import argparse
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from costvar import __version__, collect_seldom, disk
from costvar.inputs import InputProblem, server

WORK_DIR = ".costvar"
LOG = Path(WORK_DIR) / "logs" / "dbt.log"


def main(arguments: list[str] | None = None) -> int:
    """Run one command. Whatever went wrong is the last thing printed."""
    options = parser().parse_args(arguments)
    disk.create_files_private()
    collect_seldom()
    try:
        errors = options.command(options)
    except (InputProblem, OSError) as error:
        errors = [str(error)]
    sys.stdout.flush()
    if any(map(disk.is_full, errors)):
        errors = [f"Stopped because {disk.FULL}."]
    for message in dict.fromkeys(errors):
        print(f"\nError: {message}", file=sys.stderr)
    return 1 if errors else 0


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="costvar", description="Find the care choices that drive a hospital's costs."
    )
    top.add_argument("--version", action="version", version=f"costvar {__version__}")
    commands = top.add_subparsers(required=True, metavar="{build,check,template}")
    parsers = {}
    for command in (build, check, template):
        parsers[command] = commands.add_parser(
            command.__name__, help=command.__doc__, description=command.__doc__
        )
        parsers[command].set_defaults(command=command)
    for each in (parsers[build], parsers[check]):
        each.add_argument(
            "--input-dir", metavar="DIR", help="the input files (default: a simulated hospital)"
        )
        each.add_argument(
            "--vars", default="", help="settings over those in costvar.yml: '{coverage: 0.8}'"
        )
    parsers[build].add_argument("--output-dir", metavar="DIR", help="default: output")
    parsers[build].add_argument(
        "--verdicts-only", action="store_true", help="republish with new verdicts, without a refit"
    )
    parsers[check].add_argument("folder", nargs="?", metavar="DIR", help="the same as --input-dir")
    parsers[template].add_argument("folder", nargs="?", metavar="DIR", help="default: input")
    parsers[template].add_argument("--input-dir", metavar="DIR", help="the same as DIR")
    return top


def chosen_settings(options: argparse.Namespace, **folders: str | None) -> dict[str, Any]:
    """costvar.yml, overridden by --vars and then by these options, with absolute folders."""
    from costvar.cli import settings

    if chosen := settings.saved():
        print(f"Using {settings.FILE}", file=sys.stderr)
    chosen |= settings.parse(options.vars, "--vars")
    for name, option in folders.items():
        path = option or chosen.get(name, "output" if name == "output_dir" else None)
        if path and isinstance(path, str):
            chosen[name] = str(Path(path).expanduser().absolute())
    return chosen


def build(options: argparse.Namespace) -> list[str]:
    """Analyse the input, and publish the tables, report and workbook."""
    from costvar.cli.running import dbt_build
    from costvar.cli.summary import summarise

    settings = chosen_settings(options, input_dir=options.input_dir, output_dir=options.output_dir)
    latest = Path(str(settings["output_dir"])) / "latest"
    if options.verdicts_only and not (warehouse().exists() and latest.exists()):
        return [
            f"--verdicts-only needs a whole build first, which leaves {warehouse()} and {latest}."
        ]
    selection = ["--select", "verdict_source+"] if options.verdicts_only else []
    outcome = dbt_build(selection, settings, warehouse(), Path(WORK_DIR).absolute())
    if outcome.errors or "publish" not in outcome.built:
        print(f"\nThe build failed. The full log is {LOG}.")
        return outcome.errors or ["The build was interrupted."]
    print(f"The full log is {LOG}.\n\n{summarise(latest)}")
    return []


def check(options: argparse.Namespace) -> list[str]:
    """Say what of the input can be used, and propose its mapping. Nothing is fitted."""
    from costvar.cli.check import SELECTION, describe
    from costvar.cli.proposing import proposal
    from costvar.cli.running import dbt_build

    settings = chosen_settings(options, input_dir=options.input_dir or options.folder)
    selection = ["--select", *SELECTION, "--exclude-resource-type", "test"]
    work_dir = Path(WORK_DIR).absolute()
    work_dir.mkdir(exist_ok=True)
    with TemporaryDirectory(dir=work_dir) as scratch:
        # Tables in the warehouse can be checked only there; files are checked apart from it.
        is_in_warehouse = settings.get("connector") == "warehouse" or (
            settings.get("connector") in ("tuva", "omop")
            and settings.get("input_schema")
            and not server.is_named()
        )
        database = warehouse() if is_in_warehouse else Path(scratch) / "check.duckdb"
        outcome = dbt_build(selection, settings, database, work_dir, only_input=True)
        if description := outcome.built and describe(database, outcome.built):
            print(f"\n{description}")
    # Nothing is built with bad settings, and a server that refused a login is not asked again.
    can_look = outcome.built and not any(server.VARIABLE in error for error in outcome.errors)
    if guesses := can_look and proposal(settings, warehouse()):
        print(f"\n{guesses}")
    if outcome.errors:
        print(f"\n# The full log is {LOG}." if guesses else f"\nThe full log is {LOG}.")
    return outcome.errors


def template(options: argparse.Namespace) -> list[str]:
    """Write an empty file for each input table, with its columns."""
    from costvar.cli.project import input_tables
    from costvar.inputs.template import write_templates

    folder = Path(options.folder or options.input_dir or "input").expanduser()
    for path in write_templates(folder, input_tables()):
        print(path)
    return []


def warehouse() -> Path:
    return Path(os.environ.get("COSTVAR_DATABASE") or "costvar.duckdb").absolute()
