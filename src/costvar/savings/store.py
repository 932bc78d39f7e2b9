"""The baselines under `output_dir`: a file for each initiative, which only publishing writes."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from pydantic import ValidationError

from costvar.disk import keep_private
from costvar.savings.record import BASELINE_FORMAT, Record


class Unreadable(Exception):
    """A stored baseline cannot be used. The message says why, and what to do."""


def folder_of(output_dir: str | Path, is_demo: bool, is_simulated: bool) -> Path:
    """Simulated hospitals keep their baselines apart, since their items have real names."""
    apart = "demo" if is_demo else "simulated" if is_simulated else ""
    return Path(output_dir).expanduser().absolute() / "baselines" / apart


def path_of(folder: Path, finding_id: str) -> Path:
    return folder / f"{finding_id}.json"


def read(folder: Path, finding_ids: Iterable[str]) -> dict[str, Record]:
    paths = (path_of(folder, name) for name in sorted(finding_ids))
    return {path.stem: _read(path) for path in paths if path.exists()}


def _read(path: Path) -> Record:
    try:
        return Record.model_validate_json(path.read_bytes())
    except OSError as error:
        raise Unreadable(f"The baseline {path} cannot be read: {error.strerror}.") from None
    except ValidationError as error:
        if any(e["loc"] == ("format_version",) and e["type"] != "missing" for e in error.errors()):
            cause = f"is not of format {BASELINE_FORMAT}. Upgrade costvar"
        else:
            cause = "is damaged. Restore it from a backup, or delete it to have it made again"
        raise Unreadable(f"The baseline {path} {cause}.") from None


@contextmanager
def saving(records: Mapping[str, str]) -> Iterator[None]:
    """Write each record out of sight, and move it to its path in one step if the block finishes."""
    drafts = {}
    try:
        for name, text in records.items():
            path = Path(name)
            drafts[path] = path.with_name(f".{path.name}")
            path.parent.mkdir(parents=True, exist_ok=True)
            with drafts[path].open("w", encoding="utf-8") as file:
                keep_private(path.parent, drafts[path])
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
        yield
        for path, draft in drafts.items():
            draft.replace(path)
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)
