"""Matches the names in a header to a table's columns, and tells a header from data."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from costvar.inputs import InputProblem
from costvar.inputs.contract import Table

_YEAR = re.compile(r"(?i)(fy|cy|[a-z][ _])20\d\d(?![-/.\d])")


@dataclass(frozen=True)
class Layout:
    """Where a text file's header is, and the first rows below it."""

    separator: str
    header: list[str]
    rows_before_data: int
    below: Sequence[Sequence[str]] = ()


def name_key(name: str) -> str:
    """A name without its case and punctuation: `Encounter ID` and `encounter.id` are the same."""
    return re.sub(r"[\W_]+", "", name).lower()


def _fact_name(name: str) -> str | None:
    words = re.sub(r"[\W_]+", "_", name).strip("_").lower()
    is_index_from_r = re.fullmatch(r"X\.\d+", name)
    return words if words.startswith("x_") and not is_index_from_r else None


def is_data(row: Sequence[str]) -> bool:
    """Whether a row has an id, a date or an amount. The year in `FY2024 cost` is none of them."""
    return any(re.search(r"\d{3}|^\W*\d", _YEAR.sub("", cell)) for cell in row)


def is_words(row: Sequence[str]) -> bool:
    """Whether a row has no digits but those that end a word, as in `DX2` or `icd10_code`."""
    cells = (
        re.sub(r"(?i)\b[a-z]{2,} ?\d\d?\b", "", _YEAR.sub("", c).replace("_", " ")) for c in row
    )
    return not any(re.search(r"\d", cell) for cell in cells)


def numbered(row: Sequence[str]) -> tuple[bool, ...]:
    """Which cells have digits: the rows of one table tend to agree."""
    return tuple(bool(re.search(r"\d", cell)) for cell in row)


def listed(names: Iterable[str], most: int = 30) -> str:
    shown = [" ".join(name.split())[:60] for name in names]
    more = f" and {len(shown) - most} more" if len(shown) > most else ""
    return ", ".join(shown[:most]) + more


@dataclass(frozen=True)
class Names:
    """What one table's columns may be called: by the user's mapping first, then by the contract."""

    table: Table
    mapped: Mapping[str, Sequence[str]]
    # Columns that the file's folders give, as in patient_class=Outpatient/, with their values.
    in_path: Mapping[str, str | None] = field(default_factory=dict)

    @cached_property
    def _spellings(self) -> dict[str, list[str]]:
        taken = {name_key(name) for names in self.mapped.values() for name in names}
        spellings = {}
        for column in {**self.table.columns, **self.mapped}:
            usual = map(name_key, [column, *self.table.synonyms.get(column, ())])
            spellings[column] = [name_key(name) for name in self.mapped.get(column, ())]
            spellings[column] += [key for key in usual if key not in taken]
        return spellings

    def find(self, header: Sequence[str]) -> dict[str, int]:
        """The position of each column that the header has."""
        keys = [name_key(name) for name in header]
        found = {}
        for column, spellings in self._spellings.items():
            if positions := [keys.index(key) for key in spellings if key in keys]:
                found[column] = positions[0]
        if self.table.takes_facts:
            for position, name in enumerate(header):
                if (fact := _fact_name(name)) and position not in found.values():
                    found.setdefault(fact, position)
        return found

    @cached_property
    def _in_path(self) -> dict[str, str | None]:
        values = list(self.in_path.values())
        return {column: values[at] for column, at in self.find(list(self.in_path)).items()}

    def only_in_path(self, found: Iterable[str]) -> dict[str, str | None]:
        """The value of each column that the file's folders give and the file itself lacks."""
        return {column: value for column, value in self._in_path.items() if column not in found}

    def missing(self, found: Iterable[str]) -> list[str]:
        have = {*found, *self._in_path}
        missing = [column for column in self.table.required if column not in have]
        links = self.table.links
        if links and not any(have.issuperset(link) for link in links):
            others = ", or ".join(" + ".join(link) for link in links[1:])
            missing.append(f"{links[0][0]} (or {others})")
        return missing

    def match(
        self, header: Sequence[str], label: str, below: Iterable[Sequence[str]] = ()
    ) -> dict[str, int]:
        """Like `find`, but the header must have what the table needs, and have it once."""
        found = self.find(header)
        if missing := self.missing(found):
            raise InputProblem(self._lacks(missing, header, label, below))
        keys = [name_key(name) for name in header]
        for column, position in found.items():
            if keys.count(keys[position]) > 1:
                raise InputProblem(f"{label} has more than one column named {column}: keep one.")
        return found

    def _lacks(
        self, missing: list[str], header: Sequence[str], label: str, below: Iterable[Sequence[str]]
    ) -> str:
        names = [name for name in header if name.strip()]
        wanted = ", ".join(missing)
        # A row of data would name a patient, so a row is quoted only if it is shown to be a header:
        # it names two columns (one may match by chance), or it alone has no id, date or amount.
        stands_out = is_words(header) and not any(
            is_words(row)
            for row in below
            if sum(map(bool, row)) > len(names) / 2
            and row != header
            and not "".join(row).startswith("---")
        )
        if len(self.find(header)) < 2 and not stands_out:
            advice = ", or map your names with the var column_names" * self.table.can_be_mapped
            return f"{label} has no header row that names {wanted}. Add one{advice}."
        example = f"{{{self.table.name}: {{{missing[0].split()[0]}: YOUR_NAME}}}}"
        lacks = f"{label} has no column {wanted}; it has {listed(names) or 'none'}."
        if not self.table.can_be_mapped:
            return lacks
        return f"{lacks} Rename it, or map it with the var column_names: {example}."

    def likeness(self, row: Sequence[str]) -> tuple[bool, int, float]:
        """How like the header a row is. Failing its names, a wide row of words is likeliest."""
        found = self.find(row)
        is_whole = not self.missing(found)
        width = sum(bool(cell.strip()) for cell in row)
        breadth = width * 0.6 if is_data(row) else width
        return is_whole, len(found) if width > 1 else 0, 0 if is_whole else breadth
