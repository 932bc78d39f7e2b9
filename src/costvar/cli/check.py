"""`costvar check`: puts into words what the project's own staging and quality models found."""

import textwrap
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import duckdb

from costvar.cli.project import input_tables

# Everything that reads or judges the input, and nothing that fits.
SELECTION = ("+quality_input", "+quality_verdicts")

# What a table or column is for. Any one of those named is enough.
_UNLOCKS = {
    "encounters.admitted_at": "the early window: orders and results as features",
    "encounters.discharged_at": "periods, trends and yearly money",
    "encounters.arrived_at": "emergency-department orders and results",
    "encounters.patient_id": "readmissions, earlier diagnoses, and each patient in one fold",
    "encounters.provider_id encounters.facility_id": "practices: whose use of an order differs",
    "encounters.operating_provider_id": "surgical practices attributed to the surgeon",
    "encounters.service_line": "variation by service",
    "encounters.discharge_disposition": "deaths and transfers kept from counting as cheap care",
    "encounters.admission_type": "planned readmissions told from unplanned",
    "encounters.patient_class": "outpatient and observation visits left out",
    "encounters.age": "age as a feature",
    "costs.cost_category": "each excess cost split by category",
    "costs.item_code": "implants and supplies as exposures",
    "costs.variable_cost": "the share of a saving that is variable cost",
    "costs.line_id": "repeated cost lines counted once",
    "medications": "medicines as exposures and features",
    "medications.ordered_at": "medicines as features, and choices told from marks of a long stay",
    "procedures": "procedures as exposures and features",
    "procedures.ordered_at": "procedures as features, and choices told from marks of a long stay",
    "procedures.is_principal": "surgical patients compared within one operation",
    "order_sets": "order sets as exposures and features",
    "order_sets.ordered_at": "order sets as features, and choices told from marks of a long stay",
    "diagnoses": "like patients, and complications",
    "diagnoses.present_on_admission": "comorbidities as features, told from complications",
    "diagnoses.is_principal": "patients compared within one principal diagnosis",
    "measurements": "laboratory results and vital signs as features",
    "exposure_groups": "several codes counted as one exposure",
    "price_index": "several years' costs at constant prices",
}


def describe(database: Path, built: Sequence[str]) -> str:
    """The text to print. A build that stopped early is described as far as it got."""
    if not database.exists():
        return ""
    sections: dict[str, tuple[str, Callable[[Any], Iterator[str]]]] = {
        "Found": ("input_columns", _found),
        "Rows that join to an encounter": ("int_bills", _joins),
        "Stays and money": ("int_stay_fates", _fates),
        "To look at": ("quality_input", partial(_quality, "from quality_input")),
        "What more would unlock": ("input_profile", _unlocks),
    }
    if "quality_input" not in built:
        # It stopped at its first fault, but the checks that it gathers have the others too.
        checks = " union all ".join(f"from {name}" for name in built if name.startswith("quality_"))
        for title, test in {"To look at": "is null", "What stops the build": "is not null"}.items():
            sections.pop(title, None)
            rows = f"from ({checks}) where stop_order {test}"
            sections[title] = ("quality_columns", partial(_quality, rows))
    with duckdb.connect(database) as connection:
        connection.execute("use costvar_work")
        lines = {
            title: list(write(connection))
            for title, (table, write) in sections.items()
            if table in built
        }
    return "\n\n".join("\n".join([title, *body]) for title, body in lines.items() if body)


def _count(number: int, thing: str) -> str:
    return f"{number:,} {thing}{' ' if number == 1 else 's'}"


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """A name, then numbers, then a remark."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *numbers, remark in rows:
        middle = [text.rjust(width) for text, width in zip(numbers, widths[1:], strict=False)]
        yield "  ".join(["", name.ljust(widths[0]), *middle, remark]).rstrip()


def _found(connection: Any) -> Iterator[str]:
    parts = connection.sql("""
        select table_name, row_count, count(*) filter (kind <> 'file'), label
        from input_columns where part > 0 group by table_name, part, row_count, label
        order by min(entry)
    """).fetchall()
    yield from _aligned(
        [
            (name, _count(rows, "row"), _count(count, "column"), label)
            for name, rows, count, label in parts
        ]
    )


def _joins(connection: Any) -> Iterator[str]:
    tables = connection.sql("""
        select 'costs', sum(row_count) filter (reason is null), sum(row_count) as given
        from int_bills having given > 0
        union all
        select
            table_name,
            max(joined) filter (column_name = 'encounter_id')
            + coalesce(max(joined) filter (column_name <> 'encounter_id'), 0),
            max(given) filter (column_name = 'encounter_id')
        from (
            select table_name, column_name, sum(row_count) as given,
                sum(if(id is null, 0, row_count)) as joined
            from stg_ids where table_name not in ('encounters', 'costs') and not is_total
            group by all
        )
        group by table_name order by 1
    """).fetchall()
    yield from _aligned(
        [
            (name, f"{joined or 0:,}", f"of {given:,}", f"{(joined or 0) / given:.1%}", "")
            for name, joined, given in tables
        ]
    )


def _fates(connection: Any) -> Iterator[str]:
    fates = connection.sql("""
        select coalesce(reason, 'would be scored'), sum(stays), sum(direct_cost), sum(charges)
        from int_stay_fates where reason is distinct from 'merged_into_stay'
        group by reason order by reason is not null, 2 desc, 1
    """).fetchall()
    yield from _aligned(
        [
            (
                reason.replace("_", " "),
                _count(stays, "stay"),
                f"{money:,.2f}",
                "" if charges is None else f"from charges of {charges:,.2f}",
            )
            for reason, stays, money, charges in fates
        ]
    )
    ((basis,),) = connection.sql("select cost_basis from stg_provenance").fetchall()
    if basis != "direct cost":
        yield f"  Cost here means {basis}."


def _quality(source: str, connection: Any) -> Iterator[str]:
    checks = connection.sql(f"""
        select concat_ws('.', table_name, column_name), row_count, detail, action
        {source} order by stop_order, 1, 2, 3
    """).fetchall()
    for place, rows, detail, action in checks:
        count = f" ({rows:,})" if rows else ""
        text = f"{place or 'input'}{count}: {detail} To do: {action}"
        yield textwrap.fill(text, 100, initial_indent="  ", subsequent_indent="      ")


def _unlocks(connection: Any) -> Iterator[str]:
    columns = connection.sql("""
        select table_name, column_name from input_profile where part > 0 and coalesce(given, 1) > 0
    """).fetchall()
    found = {table for table, _ in columns} | {f"{table}.{column}" for table, column in columns}
    needed = [name for name, table in input_tables().items() if table.is_needed]
    if not found.issuperset(needed):
        yield f"  {', '.join(needed)}: everything about stays and their costs"
        return
    rows = []
    ((is_standard,),) = connection.sql("select is_standard from input_sources").fetchall()
    for names, gain in _UNLOCKS.items():
        table, _, column = names.partition(".")
        if is_standard and (column or table == "order_sets"):
            continue  # Tuva and OMOP have no columns of these names to add.
        if found.isdisjoint(names.split()) and (table in found or not column):
            rows.append((names.split()[0], gain))
    yield from _aligned(rows)
