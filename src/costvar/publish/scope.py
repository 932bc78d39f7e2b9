"""Which dbt commands may publish.

The warehouse can hold tables from several builds, some of which failed their tests. So only two
commands publish: a build of everything, and a build of all that follows the verdicts, on top of
tables that are provably those of the last published run.
"""

from collections.abc import Mapping
from typing import Any


def difference(run: Mapping[str, Any], published: Mapping[str, Any] | None) -> str | None:
    """Why this run is more than the published one with new verdicts, if it is."""
    if published is None:
        return "there is no published run to add the verdicts to"
    if published["costvar_version"] != run["costvar_version"]:
        return f"the last run was published by costvar {published['costvar_version']}"
    for name, value in run["settings"].items():
        if name != "output_dir" and value != (was := published["settings"].get(name)):
            return f"the var {name} is {value!r}, but was {was!r} in the last published run"
    for name, rows in run["fingerprints"].items():
        if rows != published["fingerprints"].get(name):
            return f"the table {name} has changed since the last published run"
    return None
