"""report.html: one offline page, masked so that it can be emailed.

The queries in sql/ choose, round and mask. page/ lays out the first screen and the data checks,
which read without scripts. scripts/ makes every other view, each at an address of its own.
"""

import base64
import hashlib
from importlib.resources import files
from pathlib import Path
from typing import Any

from costvar.report import aliases, checks, vega, wording
from costvar.report.marts import LIMITS, open_marts

# The queries, by who reads them: the templates, the scripts or both.
TEMPLATE_ROWS = ("excesses", "unsearched", "fates")
SHARED_ROW = ("settings", "headline", "totals", "sought")
SHARED_ROWS = ("practices", "initiatives", "entities", "differences", "lagged")
SCRIPT_TABLES = (
    *("uses", "left_out", "parts", "trends", "shares", "progress", "items", "hypotheses"),
    *("phewas_points", "phewas_bins", "drgs", "calibration", "splines", "beeswarm", "fifths"),
)
SCRIPTS = (
    *("base", "parts", "charts", "trends", "figures", "practices", "practice", "evidence"),
    *("who", "entity", "hypotheses", "drgs", "savings", "initiative", "search", "main"),
)


def write_report(
    tables: Path, previous_tables: Path | None, page: Path, key: bytes | None = None
) -> None:
    """Write the page for the published marts in `tables`, with what changed since the last run.

    Without the hospital's `key`, providers get aliases that no other page has.
    """
    with open_marts(tables) as marts:
        marts.label_entities(key or aliases.new_key())
        marts.prepare("listed")
        content: dict[str, Any] = {
            **{name: marts.rows(name) for name in (*TEMPLATE_ROWS, *SHARED_ROWS)},
            **{name: marts.row(name) for name in SHARED_ROW},
            "has_earlier_run": previous_tables is not None,
            "since": previous_tables and marts.since(previous_tables),
        }
        connector = content["settings"]["connector"]
        content["checks"] = [checks.explain(row, connector) for row in marts.rows("quality")]
        content["no_practices"] = wording.why_no_practices(content["sought"])
        content["data"] = {
            **{
                name: content[name] for name in (*SHARED_ROW, *SHARED_ROWS, "since", "no_practices")
            },
            "limits": LIMITS,
            "words": wording.WORDS,
            "tables": {name: marts.columns(name) for name in SCRIPT_TABLES},
        }
    page.write_text(_render(content), encoding="utf-8", newline="\n")


def _render(content: dict[str, Any]) -> str:
    folder = files("costvar.report") / "scripts"
    scripts = [
        vega.script(),
        "\n".join((folder / f"{name}.js").read_text(encoding="utf-8") for name in SCRIPTS),
    ]
    page = wording.templates(
        **content, limits=LIMITS, fixed_sources=checks.FIXED_SOURCES
    ).get_template("page/page.html")
    return page.render(scripts=scripts, policy=_policy(scripts))


def _policy(scripts: list[str]) -> str:
    """Lets the browser run exactly these scripts, and fetch nothing."""
    digests = (base64.b64encode(hashlib.sha256(script.encode()).digest()) for script in scripts)
    allowed = " ".join(f"'sha256-{digest.decode()}'" for digest in digests)
    return (
        f"default-src 'none'; script-src {allowed}; style-src 'unsafe-inline'; img-src data:; "
        "base-uri 'none'; form-action 'none'"
    )
