"""The output folder: every run under runs/, and `latest`, a link to the newest whole one."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from costvar.disk import keep_private

NO_LINKS = (errno.ENOSYS, errno.EOPNOTSUPP, errno.EPERM, errno.EINVAL)
IS_WINDOWS = os.name == "nt"


class NotPublished(Exception):
    """A command that should have published could not. The message says why."""


@contextmanager
def new_run(output_dir: Path) -> Iterator[Path]:
    """An empty folder, which becomes `latest` in one step if the block finishes.

    Until that step no reader can see it, so the process may be killed at any moment.
    """
    runs, name = output_dir / "runs", datetime.now(UTC).strftime("%Y-%m-%dT%H%M%S.%fZ")
    runs.mkdir(parents=True, exist_ok=True)
    keep_private(runs)
    discard_unfinished(runs)
    workspace = runs / f".unfinished-{name}"
    draft, link = workspace / "run", workspace / "latest"
    draft.mkdir(parents=True)
    try:
        make_link(link, Path("runs") / name)
        yield draft
        flush(draft)
        keep_private(draft, *draft.rglob("*"))
        draft.rename(runs / name)
        replace_link(link, output_dir / "latest")
    finally:
        shutil.rmtree(workspace, ignore_errors=True)


def make_link(link: Path, run: Path) -> None:
    try:
        link.symlink_to(run, target_is_directory=True)
    except OSError as error:
        if error.errno not in NO_LINKS:
            raise
        raise NotPublished(
            "output_dir is on a disk where symbolic links cannot be made, and `latest` is one. "
            "Choose a folder on another disk; on Windows, turn on Developer Mode"
        ) from None


def replace_link(link: Path, latest: Path) -> None:
    """Windows cannot rename over a link to a folder, so there the old one first steps aside."""
    if not (IS_WINDOWS and latest.is_symlink()):
        link.replace(latest)
        return
    earlier = latest.rename(link.with_name("earlier"))
    try:
        link.rename(latest)
    except OSError:
        earlier.rename(latest)
        raise


def discard_unfinished(runs: Path) -> None:
    """Remove what killed builds left."""
    for workspace in list(runs.glob(".unfinished-*")):
        # Renamed first: a build that is still writing here then fails, and publishes no remnant.
        shutil.rmtree(workspace.rename(f"{workspace}.old"))


def flush(folder: Path) -> None:
    """Put the files on disk before anything points at them, in case the power fails."""
    for path in folder.rglob("*.*"):
        with path.open("r+b") as file:
            os.fsync(file.fileno())
