"""findings.xlsx: the reviewers' worksheet, which is read back as their verdicts."""

import glob
import textwrap
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import Any

import duckdb
from xlsxwriter import Workbook
from xlsxwriter.worksheet import Worksheet

from costvar.publish.workbook_columns import ANSWERS, CASES, FINDINGS, KEPT, Layout

CASES_A_FINDING, MOST_CASES = 25, 10_000
HEADER_ROW = 3
LINE_POINTS, MOST_POINTS = 15, 409  # The height of a line of text, and of the tallest row.

# A practice is one row, under its own id. Its cost per stay and outcomes are its main family's.
# An initiative keeps its row when it has worked so well that it is no longer a practice.
LISTED = """
    create table listed as
    with found as (
        select
            practices.*, practices.practice_id as finding_id, main.kind, main.comparator,
            main.drg_system, case when families = 1 then main.drg_family end as drg_family,
            columns('^excess_cost_|_finding$'), 1 as place
        from practices inner join opportunities as main on main_finding_id = main.finding_id
        union all by name
        select *, if(is_answered, 2, 3) as place from opportunities
        where kind = 'uniform' or is_answered
    ),
    everything as (
        from found
        union all by name
        select
            finding_id, exposure_name, family_name, lever, domain, note, reviewer, reviewed_on,
            owner, starts_on, target, last_reviewed, answers_so_far, 'accepted' as verdict,
            2 as place,
            'It is followed as an initiative, and is not a finding in this run.' as evidence
        from initiatives anti join found using (finding_id)
    )
    select
        everything.* replace (row_number() over (order by place, rank, finding_id) as rank),
        initiatives.saving, replace(initiatives.status, '_', ' ') as status
    from everything left join initiatives using (finding_id)
"""
# The answers start blank: one copied forward would overrule a later one when saved again.
FINDINGS_QUERY = f"""
    select {", ".join(f"null as {name}" if name in ANSWERS else name for name in FINDINGS)}
    from (select *, {", ".join(f"{name} as standing_{name}" for name in KEPT)} from listed)
    order by rank
"""
CASES_QUERY = f"""
    select {", ".join(CASES)}
    from (select * replace (coalesce(practice_id, finding_id) as finding_id) from review_cases)
    inner join (select finding_id, rank, exposure_name from listed) using (finding_id)
    where read_order <= {CASES_A_FINDING}
    order by rank, read_order
    limit {MOST_CASES}
"""
FINDINGS_HELP = (
    "Fill in the yellow cells that you want to change, and save this file in the verdicts folder "
    "of the input. A blank cell changes nothing."
)
CASES_HELP = (
    f"Up to {CASES_A_FINDING} stays a finding, the most typical first. "
    "The table review_cases has them all."
)


def write_workbook(tables: Path, path: Path) -> None:
    """Write the workbook from the published marts in `tables`."""
    with duckdb.connect() as database:
        for mart in ("practices", "opportunities", "initiatives", "review_cases", "run_settings"):
            database.read_parquet(glob.escape(str(tables / f"{mart}.parquet"))).create_view(mart)
        database.execute(LISTED)
        findings, cases, labels = (
            database.sql(query).to_arrow_table().to_pylist()
            for query in (FINDINGS_QUERY, CASES_QUERY, "from run_settings")
        )
    source = "SIMULATED DATA. " if labels[0]["is_simulated"] else ""
    warning = f"{source}Holds patient data and provider ids, unmasked: do not email it."
    basis = f"Cost is {labels[0]['cost_basis']}."
    options = {"in_memory": True, "nan_inf_to_errors": True, "remove_timezone": True}
    with Workbook(path, options) as book:
        sheet = add_sheet(
            book, "Findings", [warning, f"{FINDINGS_HELP} {basis}"], FINDINGS, findings
        )
        restrict_answers(sheet, len(findings))
        add_sheet(book, "Cases", [warning, f"{CASES_HELP} {basis}"], CASES, cases)


def add_sheet(
    book: Workbook, name: str, remarks: list[str], layout: Layout, rows: list[dict[str, Any]]
) -> Worksheet:
    """A title and remarks, above a table with a fixed header and filters."""
    sheet = book.add_worksheet(name)
    title = book.add_format({"bold": True, "font_size": 14})
    sheet.write_string(0, 0, f"costvar: {name.lower()} to review", title)
    sheet.write_string(1, 0, remarks[0], book.add_format({"bold": True, "font_color": "#A61C00"}))
    sheet.write_string(2, 0, remarks[1])
    colours = {"bg_color": "#1F3A5F", "font_color": "white"}
    header = book.add_format({"bold": True, "valign": "top", "text_wrap": True, **colours})
    for at, (column, (heading, width, number)) in enumerate(layout.items()):
        # quote_prefix keeps text as text even after the cell is edited.
        text: dict[str, Any] = {"text_wrap": True, "quote_prefix": True, "indent": 1}
        style = {"num_format": number} if number else text
        shade = {"bg_color": "#FFF8D6"} if column in ANSWERS else {}
        cell = book.add_format({"valign": "top", "bottom": 4, **style, **shade})
        sheet.set_column(at, at, width)
        sheet.write_string(HEADER_ROW, at, heading, header)
        for line, row in enumerate(rows, HEADER_ROW + 1):
            write_cell(sheet, line, at, row[column], cell)
    # Not every program fits a row to its wrapped text, so each is given its height.
    sheet.set_row(HEADER_ROW, 3 * LINE_POINTS)
    for line, row in enumerate(rows, HEADER_ROW + 1):
        lines = max(count_lines(row[name], column.width) for name, column in layout.items())
        sheet.set_row(line, min(lines * LINE_POINTS + 2, MOST_POINTS))
    sheet.freeze_panes(HEADER_ROW + 1, 2)
    sheet.autofilter(HEADER_ROW, 0, HEADER_ROW + len(rows), len(layout) - 1)
    return sheet


@lru_cache(4096)
def count_lines(value: Any, width: int) -> int:
    """A width is in digits, and capitals are wider."""
    if not isinstance(value, str):
        return 1
    fits = int((width - 1) * (0.75 if value.isupper() else 0.95))
    return sum(len(textwrap.wrap(line, fits)) or 1 for line in value.split("\n"))


def write_cell(sheet: Worksheet, row: int, column: int, value: Any, style: Any) -> None:
    """Text is never a formula, a link or markup."""
    if isinstance(value, bool):
        value = "yes" if value else "no"
    if not isinstance(value, str):
        sheet.write(row, column, value, style)
    elif value.startswith("<r>") and value.endswith("</r>"):
        # XlsxWriter takes such a string for XML of its own, and would not escape it.
        sheet.write_rich_string(row, column, value[0], value[1], value[2:], style)
    else:
        sheet.write_string(row, column, value, style)


def restrict_answers(sheet: Worksheet, findings: int) -> None:
    """Lists, real dates and a number, so that what is typed can be read back."""
    a_date = {"validate": "date", "criteria": ">", "value": date(2000, 1, 1)}
    rules = {
        "verdict": {"validate": "list", "source": ["accepted", "rejected", "unsure"]},
        "reviewed_on": a_date,
        "starts_on": a_date
        | {"input_message": "The day that the change starts. Savings count from it."},
        "target": {
            "validate": "decimal",
            "criteria": ">=",
            "value": 0,
            "input_message": "The money to save a year.",
        },
        "clear_fields": {
            "validate": "list",
            "source": [*(name for name in KEPT if name != "reviewed_on"), "all"],
            "show_error": False,
            "input_message": "A standing field to make blank, or several with commas between.",
        },
    }
    for column, rule in rules.items():
        at = list(FINDINGS).index(column)
        sheet.data_validation(HEADER_ROW + 1, at, HEADER_ROW + max(findings, 1), at, rule)
