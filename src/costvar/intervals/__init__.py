"""Cost intervals, expected cost and their explanations. docs/intervals.md describes the methods."""

import logging

# MAPIE logs a line whenever quantiles cross, and unless there is a handler it installs its own.
logging.root.addHandler(logging.NullHandler())
