"""What costvar asks of the disk: that others cannot read patient data, and that there is room."""

import os
import stat
from contextlib import suppress
from pathlib import Path

FULL = "the disk is full. Free some space, or use another disk, and build again"
_FULL_SIGNS = ("no space left on device", "disk quota exceeded", "not enough space on the disk")


def keep_private(*paths: Path) -> None:
    """Leave these to their owner and group. Nothing is ever opened wider than it was."""
    for path in paths:
        # Some disks have no permissions, and only an owner may change them.
        with suppress(OSError):
            path.chmod(stat.S_IMODE(path.stat().st_mode) & ~stat.S_IRWXO)


def create_files_private() -> None:
    """The same for every file that this process makes from now on."""
    os.umask(os.umask(0o077) | stat.S_IRWXO)


def is_full(error: object) -> bool:
    """Whether an error says so. Each library has its own, around the system's words."""
    return any(sign in str(error).lower() for sign in _FULL_SIGNS)
