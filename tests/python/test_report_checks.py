"""Every data check that can reach the report has a cause and an action there."""

import ast
import csv
import re

import pytest

from building import ROOT
from costvar.report import checks
from reporting import Tables, words_in

# Stands for whatever a check quotes of the input. It is all letters, as a file's name may be.
QUOTED = "SECRET"
TEXT = r"'(?:[^']|'')*'"
TOKENS = re.compile(rf"{TEXT}|\{{\{{.*?\}}\}}|\w+|\S", re.S)


def selected(branch):
    """The tokens of each expression that one branch of a union selects."""
    expressions, depth = [[]], 0
    for token in TOKENS.findall(branch):
        depth += (token == "(") - (token == ")")
        if depth < 0 or (not depth and token == "from"):
            break
        expressions += [[]] if not depth and token == "," else []
        expressions[-1] += [] if not depth and token == "," else [token]
    return expressions


def sentence(tokens):
    """What an expression comes to, with QUOTED for all that is not written out."""
    pieces = [
        re.sub(r"\{\{.*?\}\}", "8", token[1:-1]).replace("''", "'") if token[0] == "'" else QUOTED
        for token in tokens
        if token != "|"
    ]
    return "".join(pieces)


def checks_in(source):
    """Each check of one model that does not stop a build. None for one whose rows are elsewhere."""
    found = source.split("found as (")[1]
    for branch in re.findall(r"(?:^|union all)\s+select(.*?)(?=union all|\Z)", found, re.S):
        name, *_, cause, action, stop = selected(branch)
        if stop[0] != "null":
            continue
        if name[0][0] != "'":
            yield name[0], None, None
        elif name[1:2] != ["|"]:
            yield name[0][1:-1], sentence(cause), sentence(action)
        else:
            # A prefix, and then each fate in the model's list of values.
            for row in re.findall(
                rf"\((\s*'\w+',(?:{TEXT}|[^()'])*)\)", source.split("values\n")[1].split(") as ")[0]
            ):
                fate, *_, cause, action = selected(row)
                yield name[0][1:-1] + sentence(fate), sentence(cause), sentence(action)


def every_check():
    """The name, cause and action of each check that can reach a published run."""
    sources = (
        re.sub(r"--.*|(?s:\{%.*?%\})", "", path.read_text())
        for path in ROOT.glob("models/**/*.sql")
    )
    found = [row for source in sources if "as_checks(" in source for row in checks_in(source)]
    yield from (row for row in found if row[1])
    # The rest are the rows of a seed, and the notes of the readers of files.
    assert {name for name, cause, _ in found if not cause} == {"reason", "check_name"}
    with (ROOT / "seeds/stay_reasons.csv").open() as file:
        yield from ((row["reason"], row["detail"], row["action"]) for row in csv.DictReader(file))
    for path in (ROOT / "src/costvar/inputs").rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text())):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "Note":
                name, _, *words = (getattr(part, "value", QUOTED) for part in call.args)
                yield name, *words


def test_every_check_is_shown_with_a_cause_and_an_action_and_quotes_nothing(demo, tmp_path):
    found = {name: (name, cause, action) for name, cause, action in every_check()}
    assert {"feed_gap", "still_open", "events_no_time", "claims_void", "short_rows"} <= found.keys()
    tables = Tables(demo.latest / "tables", tmp_path / "tables").empty("data_quality")
    tables.change(
        "data_quality",
        """insert into data_quality (check_name, table_name, detail, action)
        select row[1], row[1], row[2], row[3] from unnest($1) as checks (row)""",
        [list(row) for row in found.values()],
    )
    tables.change("run_settings", "update run_settings set ledger_total = 1")
    page = tables.page()
    rows = page.markup.split('id="checks"')[1].split("</table>")[0].split("<tr>")[2:]
    unfit = set(found)
    for row in rows:
        name, *told = re.search(
            r'<code>(\w+)<.*"cause">(.*?)<.*"action".*?>(.*?)<', row, re.S
        ).groups()
        if all(
            text.endswith(".") and QUOTED not in text and text != checks.UNSHOWN for text in told
        ):
            unfit.remove(name)
    assert not unfit, "Reword these in src/costvar/report/checks.toml"
    assert "Ties to the ledger" in words_in(page.markup, "ledger", "</p>")


def check(name, detail, action):
    row = dict.fromkeys(("table_name", "column_name", "is_counted", "row_count", "cost"))
    return row | {"check_name": name, "detail": detail, "action": action}


def test_a_public_source_is_not_asked_for_what_it_cannot_add():
    lacking = check("no_admission_time", "Stays have none.", "Add admitted_at.")
    assert checks.explain(lacking, "files")["action"] == "Add admitted_at."
    assert checks.explain(lacking, "sparcs")["action"] == "Nothing. SPARCS is published this way."


@pytest.mark.parametrize("detail", ["Dr. Doe costs.csv is short.", 'See "Doe".', "It has 7.", None])
def test_a_check_that_no_one_reworded_still_quotes_nothing(detail):
    assert checks.explain(check("novel", detail, "Mend it."), "files")["cause"] == checks.UNSHOWN
