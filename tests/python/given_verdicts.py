"""Reviewers' answers as they come back, and what must stand once they are added up."""

import os
from datetime import date

import openpyxl
from xlsxwriter import Workbook

from costvar.publish.workbook import add_sheet
from costvar.publish.workbook_columns import CASES, FINDINGS
from input_files import write

HEADER = "finding_id,verdict,note,reviewed_on,owner,starts_on,target,clear_fields\n"
FIRST = """
overruled,accepted,,2026-01-05,,,,
noted,accepted,first,2026-01-05,Pharmacy,2026-02-01,5000,
handed over,accepted,,2026-01-05,Pharmacy,2026-02-01,,
handed over undated,accepted,,2026-01-05,Pharmacy,,,
passed over,accepted,,2026-01-05,,,,
passed over,,,2026-03-05,Surgery,,,
cleared,accepted,kept,2026-01-05,Pharmacy,2026-02-01,5000,
withdrawn,accepted,gone,2026-01-05,Pharmacy,,,
copied in,rejected,,2026-03-01,,,,
undated twice,rejected,,,,,,
reopened,rejected,,2026-03-01,,,,
blank,,,,,,,
"""
SECOND = """
overruled,Rejected,,2026-02-05,,,,
noted,accepted,second,2026-03-05,,,,
handed over,,,2026-03-05,Surgery,,,
handed over undated,,,,Medicine,,,
passed over,,,,Medicine,,,
cleared,,,2026-03-05,,,,"Owner, starts on and target"
withdrawn,,,2026-03-05,,,,all
copied in,accepted,,,,,,
undated twice,accepted,,,,,,
"""
UNREADABLE = HEADER + "a,perhaps,,,,,,\nb,yes,,,,soon,,\nc,yes,,,,,-5,\nd,,,,,,,rank\n"
UNREADABLE += "e,yes,,,,2026-01-01,1,\n" * 2
# The verdict, note, owner, start and target, and whether their order is in doubt.
STANDING = {
    "overruled": ("rejected", None, None, None, None, False),
    "noted": ("accepted", "second", "Pharmacy", "2026-02-01", 5000, False),
    "handed over": ("accepted", None, "Surgery", "2026-02-01", None, False),
    "handed over undated": ("accepted", None, "Medicine", None, None, False),
    "passed over": ("accepted", None, "Surgery", None, None, True),
    "cleared": ("accepted", "kept", None, None, None, False),
    "withdrawn": (None, None, None, None, None, False),
    "copied in": ("rejected", None, None, None, None, True),
    "undated twice": ("rejected", None, None, None, None, True),
    "reopened": ("accepted", None, None, None, 900, False),
    "format 1": ("unsure", "ask", None, "2026-05-01", None, False),
}


def write_verdicts(folder):
    """The later answers are in the file that comes first by name, and the stale ones are newest."""
    write(folder, a=HEADER + SECOND.lstrip(), b=HEADER + FIRST.lstrip())
    os.utime(folder / "b.csv", (0, 0))
    shown = {"standing_verdict": "rejected", "last_reviewed": date(2026, 3, 1), "answers_so_far": 1}
    answered = {"finding_id": "reopened", "verdict": "accepted", "target": 900, "rank": 1} | shown
    with Workbook(folder / "today.xlsx") as book:
        for name, layout in (("Findings", FINDINGS), ("Cases", CASES)):
            add_sheet(book, name, ["", ""], layout, [dict.fromkeys(layout) | answered])
    book = openpyxl.load_workbook(folder / "today.xlsx")
    findings, cases = book.worksheets
    findings.insert_cols(1)
    findings["A4"], findings["A5"], findings["AZ5"] = (
        "My total",
        "Total of 12,000 by 3/4/26",
        "see me",
    )
    cases["X4"], cases["X5"] = "Verdict", "fine"
    book.save(folder / "today.xlsx")

    book = openpyxl.Workbook()
    names = "rank exposure_name verdict note reviewer reviewed_on owner starts_on standing_verdict"
    answers = [1, "Albumin", "unsure", "ask", None, None, None, date(2026, 5, 1), "accepted"]
    for row in (["costvar"], [], [], [*names.split(), "finding_id"], [*answers, "format 1"]):
        book.active.append(row)
    book.create_sheet("Cases").append(["rank", "encounter_id", "finding_id", "owner"])
    book["Cases"].append([1, "E1", "format 1", "Ward"])
    book.save(folder / "earlier.xlsx")
