"""A data check's cause and action, in words that quote nothing of the input."""

import re
import tomllib
from importlib.resources import files

from costvar.report import wording
from costvar.report.marts import Row

REWORDED = tomllib.loads((files("costvar.report") / "checks.toml").read_text(encoding="utf-8"))
# Sources that are published as they are, so that their user can mend nothing.
FIXED_SOURCES = {"sparcs": "SPARCS", "mimic": "MIMIC"}
UNSHOWN = "The table data_quality has this in full."

_ONLY_WORDS = re.compile(r"(?:[A-Za-z_ ,;:'()-]+\.(?: |$))+")


def explain(check: Row, connector: str | None) -> Row:
    """A row of quality.sql with a title, and with its text made fit to email."""
    name = check["check_name"]
    own = {"cause": check["detail"], "action": check["action"]}
    told = {
        "title": wording.words(name.replace("events_", "orders_or_results:_")),
        **{
            part: text if _ONLY_WORDS.fullmatch(text or "") else UNSHOWN
            for part, text in own.items()
        },
        **REWORDED.get(name, {}),
    }
    is_mendable = check["table_name"] == "verdicts" or told["action"].startswith("Nothing")
    if connector in FIXED_SOURCES and not is_mendable:
        told["action"] = f"Nothing. {FIXED_SOURCES[connector]} is published this way."
    shown = ("table_name", "column_name", "is_counted", "row_count", "cost")
    return {part: check[part] for part in shown} | told
