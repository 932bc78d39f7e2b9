"""Judges the lines of a text file that are not data. Only harmless ones are skipped."""

import csv
import io
import mmap
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from costvar.inputs import InputProblem
from costvar.inputs.headers import Layout, Names, kind_of, numbered

_END_BYTES = 100_000
_TOTAL = re.compile(r"\W*((grand|sub|report|overall)\W?)?(totals?|sum|summe|gesamt\w*)\b", re.I)
_ROWS = r"(?:row|record|line)(?:s|\(s\))?"
_COUNT = re.compile(
    rf"\W*(?:total\W+)?(\d[\d,. ]*) {_ROWS}"
    r"(?: (?:affected|selected|returned|exported|total|in set \([\w. ]*))?\W*"
    rf"|\W*(?:(?:total |number of )?{_ROWS}(?: ?count| exported| returned)?|count|trailer)"
    r"\W+(\d[\d,. ]*)\W*",
    re.I,
)
# Where and when an export was made, which says nothing against its being whole.
_HARMLESS = re.compile(
    r"\W*((report |data |file )?(generated|printed|exported|created|prepared|extracted|downloaded)"
    r"|(report )?run (on|by|at|date)|(data )?source:|as of|completion time:|elapsed:|time:"
    r"|applied filters:|no filters applied|end of (report|file|data|export)|confidential|copyright"
    r"|eof\W*$"
    r"|page (?P<page>\d+) of (?P=page)\b|warning: null value is eliminated|sql> ?(spool off|exit))",
    re.I,
)
_ALARMING = re.compile(
    r"\b(error|fail|truncat|exceed|omitted|incomplete|partial|limit(?!ed to [a-z])|(first|top) \d)",
    re.I,
)
_DATABASE_ERROR = rb"ORA-\d{5}:|Msg \d+, Level \d+|ERROR:  |ERROR \d+ \(|SQL\d+N |Sqlcmd: Error"
_DATABASE_COUNT = rb"\(\d+ rows?(?: affected)?\)|\d+ rows? selected\."


@dataclass
class Remarks:
    """What was taken out of a file."""

    skipped: int = 0
    rows: int = 0  # Totals and rows of blanks, which a database counts.
    counts: list[int] = field(default_factory=list)


def remove_remarks(text: Path, label: str, layout: Layout, names: Names) -> Remarks:
    """Leave nothing in `text` but rows of data and blank lines, or say what is in the way."""
    remarks = Remarks()
    with text.open("r+b") as file:
        # The title's quotes would upset the count of lines to skip.
        top = b"".join(file.readline() for _ in range(layout.rows_before_data))
        _refuse_rows_above(top.splitlines()[:-1], file.readlines(_END_BYTES), label, layout, names)
        file.seek(0)
        file.write(re.sub(rb"[^\n]", b" ", top))
        file.flush()
        with mmap.mmap(file.fileno(), 0) as content:
            _clear_joins(content, label, layout, names, remarks)
        end = file.seek(0, io.SEEK_END)
        file.seek(max(len(top), end - _END_BYTES))
        last = file.readlines()
        file.truncate(end - _footer_bytes(last, label, layout, names, remarks))
    return remarks


def _cells(line: bytes, layout: Layout) -> list[str]:
    lines = io.StringIO(line.decode(errors="replace"))
    return next(csv.reader(lines, delimiter=layout.separator, skipinitialspace=True), [])


def _refuse_rows_above(
    title: list[bytes], below: list[bytes], label: str, layout: Layout, names: Names
) -> None:
    """A title is not shaped like the rows below, with their kind of id and of amount."""
    found = names.find(layout.header)
    at = next(iter(found.values()))
    telling = [at, *(to for name, to in found.items() if names.table.columns.get(name) == "money")]

    def shape(row: list[str]) -> tuple[object, ...]:
        return numbered(row), *(kind_of(row[to]) for to in telling if to < len(row))

    rows = [row for line in title if len(row := _cells(line, layout)) > max(at, 1)]
    shapes = {shape(row) for row in rows if numbered(row)[at] and " " not in row[at].strip()}
    if shapes and any(shape(_cells(line, layout)) in shapes for line in below):
        raise InputProblem(f"{label} has rows of data above its header. Put the header first.")


def _clear_joins(
    content: mmap.mmap, label: str, layout: Layout, names: Names, remarks: Remarks
) -> None:
    """Where exports were joined end to end, a header, a count or an error may lie between rows."""
    words = {match[0] for name in layout.header if (match := re.search(r"[^\W_]+", name))}
    name = rb"(?i:%b)(?![^\W_])" % "|".join(sorted(words)).encode()
    header = rb'[ ",;|\t]*' + name + (rb"[^\n]*?" + name) * (len(layout.header) > 1)
    pattern = re.compile(rb"\n(?:(%b)|(%b)|%b)" % (_DATABASE_ERROR, _DATABASE_COUNT, header))
    found, at = names.find(layout.header), 0
    while start := pattern.search(content, at):
        is_error, count, first = start[1], start[2], start.start() + 1
        at = end if (end := content.find(b"\n", first)) >= 0 else len(content)
        if is_error:
            raise InputProblem(
                f"{label} holds a database's error message, so its export was cut short. "
                "Export it again."
            )
        line = content[first:at]
        if count:
            remarks.counts.append(int(re.sub(rb"\D", b"", count)))
            remarks.skipped += 1
        elif len(again := names.find(_cells(line, layout))) < min(2, len(found)):
            continue
        elif again != found:
            raise InputProblem(
                f"{label} has a second header, with other columns or in another order. "
                f"Put each export in a file of its own, in the folder {names.table.name}/."
            )
        blank = b"" if count else layout.separator.encode() * (len(layout.header) - 1)
        content[first:at] = blank[: len(line)].ljust(len(line))


def _footer_bytes(
    lines: list[bytes], label: str, layout: Layout, names: Names, remarks: Remarks
) -> int:
    """How many of the file's last bytes are blank rows, totals and harmless remarks."""
    found, size = names.find(layout.header), 0
    while lines:
        line = lines.pop()
        if line.count(b'"') % 2:  # It ends a quoted cell of several lines, or has an inch mark.
            opens = [at for at, earlier in enumerate(lines) if earlier.count(b'"') % 2]
            if not opens or not lines[opens[-1]].startswith(b'"'):
                break
            line = b"".join([*lines[opens[-1] :], line])
            del lines[opens[-1] :]
        row = _cells(line, layout)
        filled = [cell.strip() for cell in row if re.search(r"[^\s\x1a=_*`-]", cell)]
        words = ",".join(filled)
        if not filled:
            remarks.rows += len(row) > 1
        elif count := _COUNT.fullmatch(words):
            remarks.counts.append(int(re.sub(r"\D", "", count[1] or count[2])))
        elif _is_total(row, filled, found):
            remarks.rows += 1
        elif not (
            _is_prose(row, filled, found, len(layout.header))
            or (_ALARMING.search(words) and _has_words_for_an_id(row, lines, found, layout))
        ):
            if not line.endswith(b"\n"):
                _refuse_a_cut_row(row, lines, label, layout, names)
            break
        elif not _is_harmless(words):
            cause = "an error or a limit" if _ALARMING.search(words) else "something unknown"
            raise InputProblem(
                f"{label} ends in a line that is not data and tells of {cause}, so its export may "
                "be cut short. Export it again, or delete the line if no rows are missing."
            )
        remarks.skipped += bool(filled)
        size += len(line)
    return size


def is_sentence(row: Sequence[str]) -> bool:
    """Whether a row is a message, such as an error, and not the names of columns."""
    return bool(row) and (len(row[0].split()) > 3 or bool(_ALARMING.match(row[0])))


def _is_harmless(words: str) -> bool:
    is_filters = words.lower().startswith("applied filters:")  # These quote the user's own words.
    return is_filters or bool(_HARMLESS.match(words) and not _ALARMING.search(words))


def _is_total(row: Sequence[str], filled: Sequence[str], found: Mapping[str, int]) -> bool:
    total = _TOTAL.match(filled[0])
    if not total or _ALARMING.search(filled[0]):
        return False
    ids = [row[at] for name, at in found.items() if name.endswith("_id") and at < len(row)]
    has_no_id = bool(ids) and all(cell.strip() in ("", filled[0]) for cell in ids)
    # "Total for 2021" beside an amount is a total. "Total Care Hospital" in a full row is not.
    return len(filled) == 1 or (
        has_no_id and (total[0] == filled[0].rstrip(": ") or len(filled) <= 3)
    )


def _is_prose(
    row: Sequence[str], filled: Sequence[str], found: Mapping[str, int], width: int
) -> bool:
    """Whether a row is a sentence, which its own commas may have split into cells."""
    first = filled[0]
    if len(filled) == 1:
        is_word = not re.search(r"\d", first) and (len(row) < width or _ALARMING.match(first))
        return " " in first or bool(is_word or _HARMLESS.match(first))
    links = [found.get(f"{name}_id") for name in ("encounter", "account", "patient")]
    if 0 not in links and len(row) > max(found.values()):
        return bool(len(filled) == 2 and _HARMLESS.match(first) and first.endswith(":"))
    return row[0].strip() == first and bool(
        _HARMLESS.match(first) or (0 in links and len(first.split()) > 2)
    )


def _has_words_for_an_id(
    row: Sequence[str], earlier: list[bytes], found: Mapping[str, int], layout: Layout
) -> bool:
    """A sentence's commas may make it as wide as a row, but the rows above have no such ids."""
    ids = [at for name, at in found.items() if name in ("encounter_id", "account_id")]
    above = [_cells(line, layout) for line in earlier[-20:]]
    spaced = [
        any(" " in cells[at].strip() for at in ids if at < len(cells)) for cells in (row, *above)
    ]
    return spaced[0] and sum(spaced[1:]) < len(above) / 2


def _refuse_a_cut_row(
    row: list[str], earlier: list[bytes], label: str, layout: Layout, names: Names
) -> None:
    """A last line with no line break is whole, unless it lacks cells or the end of its amount."""
    found = names.find(layout.header)
    if len(row) <= max(found.values()):
        raise InputProblem(f"{label} stops in the middle of a row. Export it again.")
    last = len(row) - 1
    if not any(at == last and names.table.columns.get(n) == "money" for n, at in found.items()):
        return
    above = [cells[last] for line in earlier[-200:] if len(cells := _cells(line, layout)) > last]
    sizes = [size for size in map(_digits, above) if size]
    if not sizes or not (size := _digits(row[last])):
        return
    lacks_decimals = len(sizes) >= 10 and size[1] < min(decimals for _, decimals in sizes)
    if lacks_decimals or (not size[1] and size[0] + 2 < min(whole for whole, _ in sizes)):
        raise InputProblem(
            f"{label} seems to stop in the middle of its last amount. Export it again, or end it "
            "with a line break if that amount is whole."
        )


def _digits(amount: str) -> tuple[int, int] | None:
    """How many digits an amount has before and after its last mark."""
    parts = re.fullmatch(r"\D*(\d[\d,. ]*?)(?:[.,](\d{0,2}|\d{4,}))?\D*", amount)
    return (len(re.sub(r"\D", "", parts[1])), len(parts[2] or "")) if parts else None


def check_count(text: Path, label: str, layout: Layout, remarks: Remarks, rows: int) -> None:
    """A file that gives its own count of rows must have that many."""
    stated = {sum(remarks.counts), *remarks.counts}
    if not remarks.counts or any(0 <= count - rows <= remarks.rows for count in stated):
        return
    # Rows that are blank in every column that costvar reads were counted by the database.
    with text.open(encoding="utf-8", newline="") as file:
        lines = sum(layout.separator in line and not line.startswith("---") for line in file)
    if lines not in stated:
        raise InputProblem(
            f"{label} says that it has {sum(remarks.counts):,} rows, but it has {rows:,}. "
            "Export it again, or delete that line if rows were added or removed on purpose."
        )
