"""Whatever a name holds, a spreadsheet shows that same text."""

import io

import openpyxl
from xlsxwriter import Workbook

from costvar.publish.workbook import add_sheet
from costvar.publish.workbook_columns import Column

NAMES = [
    "=SUM(A1)",
    "{=SUM(A1)}",
    "+1",
    "@cell",
    "00123",
    "1E5",
    "https://example.com",
    "<r><t>bold</t></r>",
    "<r>&</r>",
    'O\'Brien "PICC" µg',
]


def test_names_are_never_formulas_numbers_links_or_markup():
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        add_sheet(
            book, "Findings", ["", ""], {"name": Column("Name", 9)}, [{"name": n} for n in NAMES]
        )
    cells = [cell for (cell,) in openpyxl.load_workbook(file).active.iter_rows(min_row=5)]
    assert [cell.value for cell in cells] == NAMES
    assert {(cell.data_type, cell.hyperlink) for cell in cells} == {("s", None)}
