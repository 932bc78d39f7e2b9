"""Sizes past which a file is refused. The limits on cells and codes are in quality_limits.sql."""

ROWS = 5_000_000_000
LINE_BYTES = 2_000_000
WORKBOOK_BYTES = 2_000_000_000
TEXT_BYTES = 200_000_000_000
# Tables pack 5 to 30 times. Past the first GB, far more than that is not a table.
PACKING_RATIO = 200
PACKING_RATIO_FROM_BYTES = 1_000_000_000
# A spreadsheet drops the rows past this one.
SHEET_ROWS = 1_048_576
ROWS_ABOVE_HEADER = 100
