"""Published tables that a test can change, and the page that is written from them."""

import html
import json
import re
import shutil

import duckdb

from costvar.report import aliases, write_report
from costvar.report.packets import write_packets

KEY = bytes(range(32))
HOSTILE = '=HYPERLINK("x") <script>alert(1)</script> {{ x }} <img src=x> <!-- \' \\ ../%2F?#'
LAGGED = ("lagged_associations", "lagged_paths")
SAVINGS = ("initiatives", "realised_savings", "baseline_months", "saving_shares")


class Tables:
    def __init__(self, source, folder):
        self.folder = shutil.copytree(source, folder)

    def read(self, mart):
        return duckdb.read_parquet(str(self.folder / f"{mart}.parquet")).df()

    def change(self, mart, statement, *values):
        """Run a statement in which `mart` is a table, and save the result."""
        path = str(self.folder / f"{mart}.parquet")
        with duckdb.connect() as connection:
            connection.read_parquet(path).create(mart)
            connection.execute(statement, values)
            connection.table(mart).write_parquet(path)
        return self

    def empty(self, *marts):
        for mart in marts:
            self.change(mart, f"delete from {mart}")
        return self

    def page(self, previous=None):
        path = self.folder / "report.html"
        write_report(self.folder, previous and previous.folder, path, KEY)
        return Page(path)

    def packets(self):
        shutil.rmtree(self.folder / "packets", ignore_errors=True)
        write_packets(self.folder, self.folder / "packets", KEY)
        return self.folder / "packets"

    def without_orders(self):
        """As a source with nothing but principal diagnoses and procedures, and no dates, gives."""
        self.empty("practices", "practice_use", "practice_trends", *LAGGED, *SAVINGS)
        kept = "domain = 'diagnosis' or reason = 'another_operation'"
        return (
            self.change("opportunities", f"delete from opportunities where not ({kept})")
            .change("scorecards", "delete from scorecards where measure = 'money_at_stake'")
            .change("variation", "update variation set first_month = null, last_month = null")
            .change(
                "headline",
                """update headline set money_at_stake = 0, practices = 0, rejected_practices = 0,
                    first_month = null, last_month = null, saved_so_far = null""",
            )
        )


def published(demo, mart):
    return duckdb.read_parquet(str(demo.latest / "tables" / f"{mart}.parquet")).df()


def labels(demo):
    """What the demo's own report calls each provider."""
    key = aliases.kept_key(demo.folder / "output")
    ids = published(demo, "practice_use").query("level == 'provider'")["entity_id"]
    return {id: f"Provider {alias}" for id, alias in aliases.aliases(set(ids), key).items()}


def words_in(markup, start=None, end="</section>"):
    """The words from the element with this id, or from the top, to the next `end`."""
    part = markup.split("</style>")[1]
    if start:
        part = part.split(f'id="{start}"')[1].split(">", 1)[1].split(end)[0]
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", part)).split())


class Page:
    def __init__(self, path):
        self.path = path
        whole = path.read_text(encoding="utf-8")
        # All but the chart library and the page's scripts, which hold nothing of the input.
        self.source = whole[: whole.index("<script>")]
        self.markup, data = self.source.split('<script type="application/json" id="figures">')
        self.data = json.loads(data.strip().removesuffix("</script>"))

    def text(self, start=None, end="</section>"):
        return words_in(self.markup, start, end)

    def rows(self, table):
        if table in self.data:
            return self.data[table]
        columns = {
            name: [None if code is None else column["words"][code] for code in column["codes"]]
            if isinstance(column, dict)
            else column
            for name, column in self.data["tables"][table].items()
        }
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
