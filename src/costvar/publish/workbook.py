"""findings.xlsx: the reviewers' worksheet, which is read back as their verdicts."""

from datetime import date
from pathlib import Path
from typing import Any

import duckdb
from pyarrow.dataset import dataset
from xlsxwriter import Workbook
from xlsxwriter.worksheet import Worksheet

CASES_A_FINDING, MOST_CASES = 25, 10_000
HEADER_ROW = 3
MONEY, DECIMAL, DAY = "#,##0", "0.0", "yyyy-mm-dd"

# Each column's width, and its number format if it is not text.
Layout = dict[str, tuple[int, str | None]]
ANSWERS: Layout = {
    "verdict": (11, None),
    "note": (30, None),
    "reviewer": (14, None),
    "reviewed_on": (13, DAY),
    "owner": (14, None),
    "starts_on": (12, DAY),
}
FINDINGS: Layout = {
    "rank": (7, "0"),
    "exposure_name": (28, None),
    "family_name": (24, None),
    "kind": (9, None),
    "lever": (9, None),
    "money_at_stake": (12, MONEY),
    "variable_money": (12, MONEY),
    "excess_cost_per_stay": (12, MONEY),
    "evidence": (70, None),
    **ANSWERS,
    "standing_verdict": (11, None),
    "standing_note": (24, None),
    "money_low": (11, MONEY),
    "money_high": (11, MONEY),
    "excess_cost_low": (11, MONEY),
    "excess_cost_high": (11, MONEY),
    "exposed_stays": (10, MONEY),
    "stays": (9, MONEY),
    "comparator": (40, None),
    "attributed_to": (18, None),
    "days_finding": (14, None),
    "death_finding": (14, None),
    "complication_finding": (14, None),
    "facility_discharge_finding": (14, None),
    "readmission_finding": (14, None),
    "drg_system": (10, None),
    "drg_family": (9, None),
    "domain": (11, None),
    "exposure_code": (22, None),
    "finding_id": (19, None),
}
CASES: Layout = {
    "rank": (7, "0"),
    "exposure_name": (34, None),
    "encounter_id": (16, None),
    "read_first": (9, None),
    "provider_id": (13, None),
    "facility_id": (13, None),
    "admitted_at": (12, DAY),
    "discharged_at": (12, DAY),
    "first_order_hours": (11, DECIMAL),
    "principal_diagnosis": (32, None),
    "principal_procedure": (32, None),
    "direct_cost": (11, MONEY),
    "expected_cost": (11, MONEY),
    "length_of_stay": (10, DECIMAL),
    "expected_days": (10, DECIMAL),
    "discharge_disposition": (24, None),
    "has_complication": (13, None),
    "is_readmitted": (13, None),
    "drg_code": (9, None),
    "finding_id": (19, None),
}

# A practice is one row, under its own id. Its cost per stay and outcomes are its main family's.
LISTED = """
    create view listed as
    select
        practices.*, practices.practice_id as finding_id, main.kind, main.comparator,
        main.drg_system, case when families = 1 then main.drg_family end as drg_family,
        columns('^excess_cost_|^(days|death|complication|facility_discharge|readmission)_finding$')
    from practices inner join opportunities as main on main_finding_id = main.finding_id
    union all by name
    select * replace (rank + (select count(*) from practices) as rank) from opportunities
    where kind = 'uniform' or verdict is not null and practice_id is null and bundled_with is null
"""
# The answers start blank: a verdict copied forward would overrule a later one when saved again.
FINDINGS_QUERY = f"""
    select {", ".join(f"null as {name}" if name in ANSWERS else name for name in FINDINGS)}
    from (select *, verdict as standing_verdict, note as standing_note from listed)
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
    "Fill in the yellow cells: accepted, rejected or unsure, with the date. Then save this file in "
    "the verdicts folder of the input. A blank verdict changes nothing."
)
CASES_HELP = (
    f"Up to {CASES_A_FINDING} stays a finding, the most typical first. "
    "The table review_cases has them all."
)


def write_workbook(tables: Path, path: Path) -> None:
    """Write the workbook from the published marts in `tables`."""
    with duckdb.connect() as database:
        for mart in ("practices", "opportunities", "review_cases", "run_settings"):
            database.register(mart, dataset(tables / f"{mart}.parquet"))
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
    header = book.add_format(
        {"bold": True, "bg_color": "#1F3A5F", "font_color": "white", "valign": "top"}
    )
    for at, (column, (width, number)) in enumerate(layout.items()):
        # quote_prefix keeps text as text even after the cell is edited.
        text: dict[str, Any] = {"text_wrap": True, "quote_prefix": True}
        style = {"num_format": number} if number else text
        shade = {"bg_color": "#FFF8D6"} if column in ANSWERS else {}
        cell = book.add_format({"valign": "top", "bottom": 4, **style, **shade})
        sheet.set_column(at, at, max(width, len(column) + 3))
        sheet.write_string(HEADER_ROW, at, column, header)
        for line, row in enumerate(rows, HEADER_ROW + 1):
            write_cell(sheet, line, at, row[column], cell)
    sheet.freeze_panes(HEADER_ROW + 1, 2)
    sheet.autofilter(HEADER_ROW, 0, HEADER_ROW + len(rows), len(layout) - 1)
    return sheet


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
    """A list for the verdict, and real dates, so that what is typed can be read back."""
    a_date = {"validate": "date", "criteria": ">", "value": date(2000, 1, 1)}
    rules = {
        "verdict": {"validate": "list", "source": ["accepted", "rejected", "unsure"]},
        "reviewed_on": a_date,
        "starts_on": a_date,
    }
    for column, rule in rules.items():
        at = list(FINDINGS).index(column)
        sheet.data_validation(HEADER_ROW + 1, at, HEADER_ROW + max(findings, 1), at, rule)
