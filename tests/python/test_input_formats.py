"""The same hospital gives the same tables from clean Parquet, messy files or a warehouse."""

import gzip

import duckdb
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from costvar.demo import write_hospital
from input_files import bare, read_input, rows, write

TABLES = [
    f"int_{name}"
    for name in ("usable_stays", "stay_drgs", "stay_details", "codes", "stay_codes", "stay_fates")
]


@pytest.fixture(scope="module")
def hospital(tmp_path_factory):
    """The demo hospital's tables, with ids that a spreadsheet would strip of their zeros."""
    folder = tmp_path_factory.mktemp("hospital")
    write_hospital(folder, stays=400, seed=5)
    tables = {path.stem: pd.read_parquet(path) for path in folder.glob("*.parquet")}
    numbers = {name: f"{n:07}" for n, name in enumerate(tables["encounters"].encounter_id, 1)}
    for table in tables.values():
        if "encounter_id" in table:
            table["encounter_id"] = table.encounter_id.astype(str).map(numbers)
    return tables


@pytest.fixture(scope="module")
def clean(hospital, tmp_path_factory):
    folder = tmp_path_factory.mktemp("clean")
    (folder / "input").mkdir()
    for name, table in hospital.items():
        table.to_parquet(folder / "input" / f"{name}.parquet")
    return read_input(folder, "+stay_costs", input_dir=folder / "input")


def as_text(table, dates, **options):
    return table.sample(frac=1, random_state=1).to_csv(index=False, date_format=dates, **options)


def write_messy(tables, folder):
    (folder / "measurements").mkdir(parents=True)
    encounters = tables["encounters"].rename(columns=lambda name: name.replace("_", " ").title())
    title = "Entlassungen für München,,,\n\n"
    text = title + as_text(encounters, "%-m/%-d/%Y %-I:%M:%S %p", na_rep="NULL")
    (folder / "Encounters.CSV").write_bytes(text.replace("\n", "\r\n").encode("cp1252"))

    costs = tables["costs"].astype({"direct_cost": float, "variable_cost": float})
    costs["encounter_id"] = costs.encounter_id.astype(int)
    charge = costs.head(50).assign(direct_cost=1234.5, variable_cost=0.0, item_code=None)
    costs = pd.concat([costs, charge, charge.assign(direct_cost=-1234.5)]).drop(
        columns="line_id", errors="ignore"
    )
    total = pd.DataFrame({"direct_cost": [costs.direct_cost.sum()]})
    costs = pd.concat([costs, total])
    costs["direct_cost"] = [
        (f"({-cost:,.2f})" if cost < 0 else f"{cost:,.2f} €").translate(str.maketrans(",.", ".,"))
        for cost in costs.direct_cost
    ]
    text = as_text(costs, "%d.%m.%Y", sep=";", decimal=",")
    (folder / "costs.txt").write_text(text, encoding="utf-8-sig")

    final = tables["drgs"].assign(drg_status="Final")
    drgs = pd.concat([final, final.assign(drg_status="Working", drg_code="001")])
    drgs["drg_code"] = drgs.drg_code.astype(str).str.lstrip("0")
    drgs["drg_system"] = drgs.drg_system.astype(str).replace({"MS-DRG": "HCFA", "APR-DRG": "APR "})
    drgs.to_excel(folder / "drgs.xlsx", index=False, startrow=2)

    text = as_text(tables["medications"], "%d/%m/%Y %H:%M:%S", sep="\t")
    text += f"\n({len(tables['medications'])} rows affected)\n"
    (folder / "medications.tsv").write_text(text, encoding="utf-16")
    tables["procedures"].to_excel(folder / "procedures.xlsx", index=False)
    text = as_text(tables["order_sets"], "%d-%b-%y %H:%M:%S", sep="|")
    (folder / "Order Sets.txt").write_text(text, encoding="utf-8")
    text = as_text(tables["diagnoses"], "%Y%m%d%H%M%S")
    (folder / "diagnoses.csv.gz").write_bytes(gzip.compress(text.encode()))
    results = tables["measurements"]
    for year, part in results.groupby(results.measured_at.dt.year):
        if year % 2:
            text = as_text(part, "%Y-%m-%dT%H:%M:%S-05:00")
            (folder / f"measurements/{year}.csv").write_text(text, encoding="utf-8")
        else:
            part.astype({"encounter_id": float}).to_parquet(folder / f"measurements/{year}.parquet")


def assert_same(built, clean, table):
    query = f"from {table} order by all"
    pd.testing.assert_frame_equal(built.sql(query), clean.sql(query), check_exact=True)


def test_eight_tables_in_eight_formats_give_the_same_stay_costs(hospital, clean, tmp_path):
    write_messy(hospital, tmp_path / "input")
    messy = read_input(
        tmp_path, "+stay_costs", input_dir=tmp_path / "input", time_zone="America/Panama"
    )
    for table in TABLES:
        assert_same(messy, clean, f"costvar_work.{table}")
    assert_same(messy, clean, "marts.stay_costs")
    [(total,)] = rows(messy, "select sum(direct_cost) from int_stay_fates")
    assert total == pytest.approx(float(hospital["costs"].direct_cost.sum()), abs=0.001)


def test_warehouse_tables_are_read_by_their_own_names_and_accounts_and_not_changed(
    hospital, clean, tmp_path
):
    with duckdb.connect(tmp_path / "costvar.duckdb") as warehouse:
        warehouse.execute("create schema edw")
        for name, table in hospital.items():
            if name in ("encounters", "drgs", "diagnoses", "procedures"):
                table = table.assign(account_id="H" + table.encounter_id)
                table = table if name == "encounters" else table.drop(columns="encounter_id")
            own = table.rename(columns={"encounter_id": "pat_enc_csn_id"}).rename(columns=str.upper)
            warehouse.from_df(own).create(f"edw.{'ledger' if name == 'costs' else name.upper()}")
    built = read_input(
        tmp_path,
        connector="warehouse",
        input_schema="edw",
        table_names={"costs": "ledger"},
        column_names={"encounter_id": "PAT_ENC_CSN_ID"},
    )
    for table in TABLES:
        assert_same(built, clean, f"costvar_work.{table}")
    sizes = "select estimated_size from duckdb_tables() where schema_name = 'edw' order by 1"
    assert [size for (size,) in rows(built, sizes)] == sorted(map(len, hospital.values()))


def test_a_panel_may_be_given_alone(tmp_path):
    panel = "Entity ID;Period;Variable;Role;Value\n007;2021Q1;beds;Feature;1,5\n"
    built = read_input(tmp_path, input_dir=write(tmp_path / "input", panel=panel))
    assert rows(built, "from stg_panel") == [
        ("panel", None, "007", "2021Q1", "beds", "Feature", 1.5)
    ]
    assert [len(built.sql(f"from costvar_work.{table}")) for table in TABLES] == [0] * len(TABLES)


@pytest.fixture(scope="module")
def rebuild(tmp_path_factory):
    """Runs the merge's compiled SQL again on other cost lines: dbt itself is too slow to repeat."""
    folder = tmp_path_factory.mktemp("lines")
    tables = bare(4)
    del tables["costs"]
    tables["drgs"] = tables["drgs"].replace("E3,MS,470", "E3,MS,999")
    costs = write(folder / "input", **tables) / "costs.parquet"
    columns = ["encounter_id", "direct_cost"]
    pd.DataFrame([(f"E{n}", 1.0) for n in range(4)], columns=columns).to_parquet(costs)
    built = read_input(folder, input_dir=folder / "input")
    models = ["stg_ids", "stg_costs", "int_bills", "int_stays_with_cost_and_drg"]
    models += ["int_usable_stays", "int_stay_fates"]
    sql = {name: built.compiled(name) for name in models}

    def rebuild(lines):
        pd.DataFrame(lines, columns=columns).to_parquet(costs)
        with duckdb.connect(built.database) as connection:
            connection.execute("use costvar_work")
            for name in models:
                connection.execute(f"create or replace table {name} as {sql[name]}")
            query = "select encounter_id, fates.direct_cost * 100 from int_stay_fates as fates"
            return connection.sql(f"{query} left join int_usable_stays using (stay_id)").fetchall()

    return rebuild


@settings(max_examples=20)
@given(st.data(), st.lists(st.integers(-100, 10**8), min_size=5, max_size=5))
def test_money_in_is_money_scored_plus_money_excluded_however_it_is_split(rebuild, data, totals):
    lines = []
    for n, total in enumerate(totals):
        pieces = data.draw(st.lists(st.integers(-(10**8), 10**8), max_size=5))
        lines += [(f"E{n}", cents / 100) for cents in [*pieces, total - sum(pieces)]]
    fates = rebuild(data.draw(st.permutations(lines)))
    assert sum(cents for _, cents in fates) == sum(totals)
    scored = {name: cents for name, cents in fates if name}
    assert scored == {f"E{n}": total for n, total in enumerate(totals[:3]) if total > 0}
