"""The statistics, report and command line behind the costvar dbt project."""

import gc

__version__ = "0.2.0"

# Goes up when a published table or the workbook changes in a way that old readers cannot follow.
FORMAT_VERSION = 2


def collect_seldom() -> None:
    """dbt holds a million objects that never die, and Python's default is to go over them often."""
    gc.set_threshold(200_000)
