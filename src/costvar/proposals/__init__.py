"""Guesses a hospital's names for the input, as lines for costvar.yml. No guess is ever applied.

The lines quote the names of tables and columns, and never a value.
"""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

import yaml

from costvar.inputs.contract import Table
from costvar.inputs.headers import listed
from costvar.inputs.renaming import Renaming
from costvar.proposals.columns import Evidence
from costvar.proposals.samples import Sample
from costvar.proposals.tables import EQUAL, Match, match_tables
from costvar.proposals.words import ideas_in

_QUOTED: dict[str, Any] = {"default_style": '"', "allow_unicode": True, "width": 10**6}


def propose(
    samples: list[Sample],
    contract: Mapping[str, Table],
    settings: Mapping[str, Any],
    terms: Mapping[str, list[str]],
) -> list[str]:
    """Lines of YAML for what the settings lack. `terms` has the patterns of each kind of word."""
    mappings = (json.dumps(settings.get(name) or {}) for name in ("table_names", "column_names"))
    renaming = Renaming.from_json(contract, *mappings)
    known = {kind: re.compile("|".join(patterns), re.I) for kind, patterns in terms.items()}
    matches = match_tables(renaming, Evidence(known, samples))
    tables = [line for table, match in matches.items() for line in _table(table, match, matches)]
    columns = [
        line
        for table, match in matches.items()
        for line in _under(table, ["# " * _is_aside(match) + line for line in _columns(match)])
    ]
    lines = _under("table_names", tables) + _under("column_names", columns)
    if "drgs" in matches and not settings.get("default_drg_system"):
        lines += _drg_system(matches["drgs"])
    return lines


def scalar(name: str) -> str:
    """A name as YAML that reads back as that text."""
    is_plain = re.fullmatch(r"(?i)(?!(null|true|false|yes|no|on|off|y|n)$)[a-z_/][\w./*-]*", name)
    return name if is_plain else yaml.dump(name, **_QUOTED).strip()


def _line(key: str, name: str, remark: str = "") -> str:
    return f"{key}: {scalar(name)}" + (f"  # {remark}" if remark else "")


def _under(key: str, lines: list[str]) -> list[str]:
    """A key with only comments below it is a comment too: it would be null."""
    mark = "# " if all(line.lstrip().startswith("#") for line in lines) else ""
    return [f"{mark}{key}:", *(f"  {line}" for line in lines)] if lines else []


def _is_aside(match: Match) -> bool:
    """A table that can be done without must not stop the build for want of a column."""
    return match.is_new and bool(match.missing) and not match.is_needed


def _table(table: str, match: Match, matches: Mapping[str, Match]) -> Iterator[str]:
    taken = [each.sample for each in matches.values()]
    rivals = [rival for rival in match.rivals if rival.sample not in taken]
    equal = [rival.sample.name for rival in rivals if rival.score > match.score - EQUAL]
    remark = f"or {listed((rival.sample.name for rival in rivals), 5)}" if rivals else ""
    if match.is_new:
        yield "# " * _is_aside(match) + _line(
            table, match.sample.name, f"equally likely: {listed(equal)}" if equal else remark
        )


def _columns(match: Match) -> Iterator[str]:
    for column, guess in match.guesses.items():
        if len(guess.names) == 1:
            yield _line(column, guess.names[0], guess.remark)
        else:
            for name in guess.names:
                yield "# " + _line(column, name, "equally likely: choose one")
    for column in match.missing:
        yield f"# {column.split()[0]}: ?  # needed, but no column looks like it"


def _drg_system(drgs: Match) -> list[str]:
    if "drg_system" in drgs.columns or "drg_code" not in drgs.columns:
        return []
    for name in (drgs.columns["drg_code"], drgs.sample.name):
        if len(systems := ideas_in(name) & {"ms", "apr"}) == 1:
            return [_line("default_drg_system", f"{systems.pop().upper()}-DRG")]
    return ["# default_drg_system: MS-DRG  # or APR-DRG: needed, and no name shows which"]
