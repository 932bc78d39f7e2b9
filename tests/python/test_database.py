"""`connector: database`, against a PostgreSQL server that these tests start."""

import json
from datetime import date, datetime
from types import SimpleNamespace

import pyarrow.parquet as pq
import pytest
import yaml

from building import ROOT, build
from costvar.inputs import connectors, database, server
from input_files import rows, the_failure

DECLARED = yaml.safe_load((ROOT / "models/connectors/_sources.yml").read_bytes())["sources"][0]
STAYS = """
    create schema {0};
    create table {0}.encounters as select 'E1' as encounter_id;
    create table {0}.costs as select 'E1' as encounter_id, 5 as direct_cost;
    create table {0}.drgs as select 'E1' as encounter_id, 'MS' as drg_system, 470 as drg_code;
"""


@pytest.fixture
def read(postgres, tmp_path, monkeypatch):
    """Reads a schema as the build does, and gives the catalog's rows."""

    def read(schema, address=None, find=connectors.find_input, tables=None, columns=None):
        monkeypatch.setenv("COSTVAR_SOURCE", postgres.address() if address is None else address)
        request = SimpleNamespace(
            **dict.fromkeys(["folder", "writer", "time_zone", "input_dir", "is_demo"]),
            connector="database",
            is_remote=True,
            relations="{}",
            input_schema=schema,
            declared=json.dumps(DECLARED["tables"]),
            table_names=json.dumps(tables or {}),
            column_names=json.dumps(columns or {}),
            scratch_dir=tmp_path / "copies",
        )
        return find(request).to_pylist()

    return read


def problem(catalog):
    [row] = catalog
    assert row["stop_order"] == 0
    return row["detail"]


def test_own_names_and_types_are_read_and_no_column_that_is_not_needed(postgres, read, tmp_path):
    postgres.run(
        STAYS.format('"Edw"'),
        """
        create schema finance;
        create domain cash as money;
        drop table "Edw".encounters;
        create table "Edw"."Pat ""Enc" as select
            123456789012345678.00::numeric(20, 2) as "CSN", 'Ann' as patient_name,
            'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'::uuid as patient_id,
            interval '2 days 6 hours' as length_of_stay, date '2024-03-14' as admitted_at,
            timestamp 'infinity' as discharged_at, 1.500 as x_frailty;
        create materialized view finance.lines as select
            'E1' as encounter_id, 12.500 as direct_cost, 12.34::money::cash as variable_cost,
            timestamp '2024-03-14 14:05' as service_date;
        create table "Edw".panel (unrelated int);
        create user analyst password 'x';
        grant usage on schema "Edw", finance to analyst;
        grant select on finance.lines, "Edw".drgs, "Edw".panel to analyst;
        grant select (
            "CSN", patient_id, length_of_stay, admitted_at, discharged_at, x_frailty
        ) on "Edw"."Pat ""Enc" to analyst;
        """,
    )
    catalog = read(
        "edw",
        postgres.address("analyst", "x"),
        tables={"encounters": "pat_enc", "costs": "finance.lines"},
        columns={"encounters": {"encounter_id": "csn"}},
    )
    assert {row["label"] for row in catalog} - {None} == {
        'Edw.Pat "Enc',
        "finance.lines",
        "Edw.drgs",
    }
    assert any("not read: patient_name" in (row["detail"] or "") for row in catalog)
    assert pq.read_table(tmp_path / "copies/encounters.parquet").to_pylist() == [
        {
            "CSN": "123456789012345678",
            "patient_id": "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11",
            "admitted_at": date(2024, 3, 14),
            "discharged_at": None,
            "length_of_stay": 2.25,
            "x_frailty": 1.5,
        }
    ]
    [line] = pq.read_table(tmp_path / "copies/costs.parquet").to_pylist()
    assert list(line.values()) == ["E1", 12.5, 12.34, datetime(2024, 3, 14, 14, 5)]


def test_every_table_is_read_as_of_one_moment(postgres, read, monkeypatch):
    postgres.run(STAYS.format("busy"))
    copy = database._copy

    def copy_then_add_a_cost(*arguments):
        parts = copy(*arguments)
        postgres.run("insert into busy.costs values ('E2', 7)")
        return parts

    monkeypatch.setattr(database, "_copy", copy_then_add_a_cost)
    assert {row["row_count"] for row in read("busy") if row["part"]} == {1}


def test_a_view_that_would_write_cannot(postgres, read):
    postgres.run(
        STAYS.format("writes"),
        "create sequence writes.counter",
        "create view writes.order_sets as select 'E1' encounter_id, nextval('writes.counter') code",
    )
    assert problem(read("writes")).startswith("writes.order_sets cannot be read: it failed")


@pytest.mark.parametrize(
    ("schema", "fault", "cause"),
    [
        ("cut", "pg_terminate_backend(pg_backend_pid())::text", "the connection was lost."),
        ("wrong", "('Ann Smith' || n)::int::text", "it failed with"),
    ],
)
def test_a_failure_halfway_leaves_nothing_and_quotes_nothing(
    postgres, read, tmp_path, schema, fault, cause
):
    postgres.run(
        STAYS.format(schema),
        f"""
        create view {schema}.medications as
        select 'E1' as encounter_id, case when n = 400 then {fault} else repeat('x', 99999) end code
        from generate_series(1, 500) as n
        """,
    )
    sentence = problem(read(schema))
    assert sentence.startswith(f"{schema}.medications cannot be read: {cause}")
    assert "Smith" not in sentence and not any((tmp_path / "copies").iterdir())


def test_what_is_missing_is_named(postgres, read):
    postgres.run(
        STAYS.format("short"),
        "create table short.diagnoses as select 'E1' as encounter_id, 'I10' as icd",
        "create table short.verdicts as select 'P1' as finding_id, 'accepted' as verdict",
        "create user guest password 'x'",
    )
    assert "no schema shirt; it has" in problem(read("shirt"))
    assert "schema public (it holds nothing) has no table encounters" in problem(read(None))
    assert "has no table ledger." in problem(read("short", tables={"costs": "ledger"}))
    assert "short.diagnoses has no column code; it has encounter_id, icd" in problem(read("short"))
    as_guest = read("short", postgres.address("guest", "x"), columns={"code": "icd"})
    assert "no permission" in problem(as_guest)
    assert read("short", find=connectors.find_verdicts)[0]["label"] == "short.verdicts"


def test_a_bad_address_gets_a_sentence_with_no_part_of_it(postgres, read, monkeypatch):
    good = postgres.address(password="hunter2")
    for address, cause in {
        "": "Set COSTVAR_SOURCE",
        "password=hunter2": "Set COSTVAR_SOURCE",
        good: "the login was refused",
        good.replace("hunter2", "hunter2%zz"): "the address is not valid",
        good.replace("hunter2", "hunter@2"): "the address is not valid",
        good.replace("hunter2", "hunter/2"): "the address is not valid",
        good + "?hunter2=1": "the address is not valid",
        good.replace("postgresql:", "hunter:"): "No ADBC driver is installed",
        postgres.address() + "hunter2": "no database of that name",
    }.items():
        sentence = problem(read(None, address))
        assert cause in sentence and "hunter" not in sentence
    monkeypatch.setattr(server, "find_spec", lambda name: None)
    assert "Install costvar again as costvar[database]" in problem(read(None))


def test_the_demo_is_read_as_from_its_files_and_no_file_has_the_password(postgres, demo, tmp_path):
    postgres.load(demo.folder / "costvar.duckdb.input/tables/written", "demo")
    tables = "encounters costs drgs medications procedures order_sets diagnoses measurements"
    models = [f"input_{name}" for name in tables.split()]
    settings = {"connector": "database", "input_schema": "demo"}
    selection = ["--exclude-resource-type", "test", "--select", *(f"+{model}" for model in models)]
    good = build(tmp_path / "good", *selection, env=postgres.env(), **settings)
    assert "Read demo.encounters: 10,000 rows" in good.log
    for model in models:
        query = f"select count(*), sum(hash(row))::text from {model} as row"
        assert rows(good, query) == rows(demo, query)

    env = postgres.env("nobody")
    failed = build(tmp_path / "failed", *selection, passes=False, env=env, **settings)
    assert the_failure(failed).endswith("the login was refused. Check the user and the password.")
    assert postgres.leaks(tmp_path, good.log, failed.log) == []
