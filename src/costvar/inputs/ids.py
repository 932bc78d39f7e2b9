"""Tells rows that list stays from a note, a summary or a list of codes, with no header to go by."""

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from costvar.inputs.headers import kind_of, words_of

SAMPLE_ROWS = 1000
LINKS = ("encounter_id", "account_id", "patient_id")
_QUANTITY = re.compile(r"^total\b|\b(sum|total|count|cost|charge|amount|amt|dollar|spend)s?$")
_ID = re.compile(r"\b(id|csn|mrn|har|no|nbr|num|number|key|account|acct|encounter|visit)\b")


def _shape(cell: str) -> tuple[bool, str, int]:
    """What ids of one system share: whether they have letters, their punctuation, their length."""
    return bool(re.search(r"[^\W\d]", cell)), re.sub(r"\w", "", cell), len(cell)


def _bare(cell: str) -> str:
    return cell.strip().removesuffix(".0")


class Ids:
    """A sample of the input's ids. With `or_any_long`, so is any word with five digits in a row."""

    def __init__(self, sample: Iterable[str], or_any_long: bool = False) -> None:
        ids = {_bare(cell) for cell in sample if re.search(r"\d", cell)}
        # Ids that count upwards gain a digit, and a spreadsheet drops their leading zeros.
        shapes = {_shape(form) for cell in ids for form in (cell, cell.lstrip("0") or cell)}
        self._shapes = shapes | {(letters, marks, length + 1) for letters, marks, length in shapes}
        self._numbers = [float(cell) for cell in ids if cell.isdecimal()]
        self._or_any_long = or_any_long

    def are_in(self, rows: Sequence[Sequence[str]]) -> bool:
        """Whether a column is mostly such ids, and is not shown to be a summary's amounts."""
        rows = rows[:SAMPLE_ROWS]
        filled = [row for row in rows if re.search(r"\d", "".join(row))]
        columns = list(zip_longest(*filled, fillvalue=""))
        for at, column in enumerate(columns):
            alike = [cell for cell in column if self._is_alike(_bare(cell))]
            if len(alike) > len(column) / 2:
                # A title is no heading, and a summary's first column holds its labels.
                cells = [
                    row[at] if at < len(row) and sum(map(bool, row)) > 1 else "" for row in rows
                ]
                heading = next(filter(None, cells), "")
                if not (at and self._are_amounts(list(map(_bare, alike)), heading, columns[0])):
                    return True
        return False

    def _is_alike(self, cell: str) -> bool:
        is_long = self._or_any_long and re.fullmatch(r"[\w-]*\d{5}[\w-]*", cell)
        return bool(is_long or (re.search(r"\d", cell) and _shape(cell) in self._shapes))

    def _are_amounts(self, cells: list[str], heading: str, labels: Sequence[str]) -> bool:
        """Whole numbers headed as amounts, or far from the ids and each with a label of its own."""
        if not all(map(str.isdecimal, cells)):
            return False
        words = words_of(heading)
        if words.startswith(("sum of", "count of")):
            return True
        if _ID.search(words):
            return False
        low, high = min(self._numbers, default=0), max(self._numbers, default=0)
        near = sum(0.9 * low <= float(cell) <= 1.1 * high for cell in cells)
        are_labels = all(kind_of(label) in ("words", "period") for label in labels)
        is_summary = are_labels and len(set(labels)) == len(labels) > 1 and near <= len(cells) / 2
        return is_summary or bool(_QUANTITY.search(words))
