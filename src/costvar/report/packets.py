"""packets/: a small, static page for each service and each provider. They are private."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from pathlib import Path

from costvar.report import wording
from costvar.report.marts import Row, open_marts

# The queries that have rows for each entity. Who clearly differs is the report's own finding.
OWN = ("measures", "categories", "outcome_rates", "habits", "stakes", "staff", "savings")
SECTIONS = {name: f"packets/{name}" for name in OWN} | {"differences": "differences"}


def write_packets(tables: Path, folder: Path, key: bytes) -> None:
    """Write every page, and an index in which the hospital can look up an alias."""
    sections: dict[int, Row] = defaultdict(lambda: {name: [] for name in SECTIONS})
    with open_marts(tables) as marts:
        marts.label_entities(key)
        known = {name: marts.row(name) for name in ("settings", "headline", "sought")}
        entities = marts.rows("packets/entities")
        for name, query in SECTIONS.items():
            for row in marts.rows(query):
                sections[row["entity"]][name].append(row)

    templates = wording.templates(**known, no_practices=wording.why_no_practices(known["sought"]))

    def write(path: str, template: str, **content: object) -> None:
        page = templates.get_template(f"packet/{template}.html").render(content)
        (folder / path).write_text(page, encoding="utf-8", newline="\n")

    for level in ("service", "provider"):
        (folder / f"{level}s").mkdir(parents=True)
    for entity in entities:
        # An alias is unique, and keeps a provider's id out of the listings of folders.
        name = entity["alias"].lower() if entity["alias"] else file_name(entity["entity_id"])
        entity["path"] = f"{entity['level']}s/{name}.html"
        write(entity["path"], entity["level"], who=entity, **sections[entity["entity"]])
    write("index.html", "index", entities=entities)


def file_name(name: str) -> str:
    """Safe on any disk, the same in every run, and unlike that of any other name."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    words = "-".join(re.findall(r"[a-z0-9]+", plain))[:40].strip("-")
    return f"{words or 'service'}-{hashlib.sha256(name.encode()).hexdigest()[:12]}"
