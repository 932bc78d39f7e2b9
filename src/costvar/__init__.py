"""The statistics, report and command line behind the costvar dbt project."""

__version__ = "0.2.0"

# Goes up when a published table or the workbook changes in a way that old readers cannot follow.
FORMAT_VERSION = 2
