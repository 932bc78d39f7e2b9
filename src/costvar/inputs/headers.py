"""Matches the names in a header to a table's columns, and tells a header from data."""

import difflib
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from costvar.inputs import InputProblem, limits
from costvar.inputs.contract import Table

_YEAR = re.compile(r"(?i)(fy|cy|[a-z][ _])20\d\d(?![-/.\d])")
_PERIOD = re.compile(
    r"(?i)\d{1,4}([-/.])\d\d?\1\d{1,4}([ t].*)?|20\d\d[-/]\d\d|\d\d?/20\d\d"
    r"|([fc]y ?(20)?\d\d|20\d\d)\W?q[1-4]|[fc]y ?(20)?\d\d|q[1-4](\W.*)?"
    r"|(\d\d?\W)?(jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]*\W+\d[\d, -]*"
)
# What columns of ids, codes, dates and amounts are called, and what data has in place of one.
_COLUMN_WORD = re.compile(
    r"\b(id|csn|mrn|har|fin|pat|enc|acct|key|no|nbr|num|cd|dx|px|icd|cpt|ndc|dt|dttm|los|age|qty)\b"
    r"|encounter|patient|account|visit|case|number|code|drg|date|time|month|year|period|adm|disch"
    r"|cost|charge|amount|amt|total|value|result|index"
)
_NO_VALUE = re.compile(r"^(no|not|non)\b|\b(none|null|unknown|missing|pending|invalid)\b")


@dataclass(frozen=True)
class Layout:
    """Where a text file's header is, and, if it lacks names, the first rows around it."""

    separator: str
    header: list[str]
    rows_before_data: int
    above: Sequence[Sequence[str]] = ()
    below: Sequence[Sequence[str]] = ()

    def shows_a_header(self) -> bool:
        """Whether the row is the first after any title, and names the figures in those below."""
        half = sum(map(bool, self.header)) / 2
        if any(sum(map(bool, row)) > half for row in self.above):
            return False
        rows = [row for row in self.below if sum(map(bool, row)) > half and row != self.header]
        rows = [row for row in rows if not "".join(row).startswith("---")]
        over_figures = []
        for at, name in enumerate(self.header):
            cells = [row[at] for row in rows if at < len(row) and row[at].strip()]
            if name_key(name) and name_key(name) in map(name_key, cells):
                return False
            # A first column with no name numbers the rows.
            if (name or at) and sum(numbered(cells)) > len(cells) / 2:
                over_figures.append(words_of(name))
        if any(map(is_words, rows)) or any(not n or _NO_VALUE.search(n) for n in over_figures):
            return False
        named = sum(bool(_COLUMN_WORD.search(name)) for name in over_figures)
        return named >= max(len(over_figures) / 2, 1)


def name_key(name: str) -> str:
    """A name without its case and punctuation: `Encounter ID` and `encounter.id` are the same."""
    return re.sub(r"[\W_]+", "", name).lower()


def words_of(name: str) -> str:
    """`VisitNo` and `VISIT_NO` are both `visit no`."""
    return re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", name).strip().lower()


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


def kind_of(cell: str) -> str:
    """What a cell holds: words (or nothing), a period or date, a number, or a code."""
    if not re.search(r"\d", cell):
        return "words"
    if _PERIOD.fullmatch(cell.strip()):
        return "period"
    return "code" if re.search(r"[^\W\d]", cell) else "number"


def nearest(name: str, known: Iterable[str]) -> str:
    """A sentence that names the likest of the known names, if any is like it."""
    likest = difflib.get_close_matches(name.lower(), list(known), n=1)
    return f" Did you mean {likest[0]}?" if likest else ""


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
        have |= {column for column, other in self.table.stand_ins.items() if other in have}
        missing = [column for column in self.table.required if column not in have]
        links = self.table.links
        if links and not any(have.issuperset(link) for link in links):
            others = ", or ".join(" + ".join(link) for link in links[1:])
            missing.append(f"{links[0][0]} (or {others})")
        return missing

    def match(
        self, header: Sequence[str], label: str, layout: Layout | None = None
    ) -> dict[str, int]:
        """Like `find`, but the header must have what the table needs, and have it once."""
        found = self.find(header)
        if missing := self.missing(found):
            raise InputProblem(self._lacks(missing, header, label, layout))
        keys = [name_key(name) for name in header]
        for column, position in found.items():
            if keys.count(keys[position]) > 1:
                raise InputProblem(f"{label} has more than one column named {column}: keep one.")
        return found

    def _lacks(
        self, missing: list[str], header: Sequence[str], label: str, layout: Layout | None
    ) -> str:
        names = [name for name in header if name.strip()]
        wanted = ", ".join(missing)
        # A row of data would name a patient, so a row is quoted only if it is shown to be a header:
        # it names two columns (one may match by chance), or its place in the file shows it.
        stands_out = is_words(header) and (layout is None or layout.shows_a_header())
        if len(self.find(header).keys() & self.table.columns.keys()) < 2 and not stands_out:
            advice = ", or map your names with the var column_names" * self.table.can_be_mapped
            return f"{label} has no header row that names {wanted}. Add one{advice}."
        example = f"{{{self.table.name}: {{{missing[0].split()[0]}: YOUR_NAME}}}}"
        lacks = f"{label} has no column {wanted}; it has {listed(names) or 'none'}."
        if other := self.table.stand_ins.get(missing[0]):
            lacks += f" The column {other} may stand in for it."
        if not self.table.can_be_mapped:
            return lacks
        return f"{lacks} Rename it, or map it with the var column_names: {example}."

    def header_among(self, rows: Sequence[list[str]]) -> list[str]:
        return max(rows[: limits.ROWS_ABOVE_HEADER], key=self.likeness, default=[])

    def likeness(self, row: Sequence[str]) -> tuple[bool, int, float]:
        """How like the header a row is. Failing its names, a wide row of words is likeliest."""
        found = self.find(row)
        is_whole = not self.missing(found)
        width = sum(bool(cell.strip()) for cell in row)
        breadth = width * 0.6 if is_data(row) else width
        return is_whole, len(found) if width > 1 else 0, 0 if is_whole else breadth
