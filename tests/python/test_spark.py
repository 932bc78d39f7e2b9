"""The same hospital on DuckDB and on Spark. COSTVAR_SPARK_MASTER chooses the kind of Spark."""

import os
import shutil

import pandas as pd
import pytest

from building import ROOT, build
from costvar.demo import write_hospital

pytest.importorskip("pyspark", reason="Spark is not installed: run make spark")

STAYS = int(os.environ.get("COSTVAR_PARITY_STAYS", 1500))
# A small input is over before compiling code, or planning again at each stage, would pay.
SHORT_LIVED = {
    "JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:ReservedCodeCacheSize=256m "
    "-Dspark.sql.codegen.wholeStage=false -Dspark.sql.adaptive.enabled=false "
    "-Dspark.sql.ui.explainMode=simple -Dspark.sql.maxPlanStringLength=100"
}


def read(path):
    table = pd.read_parquet(path).drop(columns="output_dir", errors="ignore")
    table = table.map(lambda cell: str(list(cell)) if getattr(cell, "ndim", 0) else cell)
    numbers = table.select_dtypes("float").columns
    order = table.round(dict.fromkeys(numbers, 3))
    return table.loc[order.sort_values([*table.columns.drop(numbers), *numbers]).index]


def differences(duckdb_tables, spark_tables):
    for path in sorted(duckdb_tables.glob("*.parquet")):
        tables = (read(each).reset_index(drop=True) for each in (path, spark_tables / path.name))
        try:
            pd.testing.assert_frame_equal(*tables, rtol=1e-6, atol=1e-12)
        except AssertionError as error:
            yield f"{path.stem}: {str(error)[:600]}"


def test_spark_publishes_the_same_tables_as_duckdb(tmp_path):
    write_hospital(tmp_path / "input", STAYS, 11, initiatives=True)
    shutil.copy(ROOT / "src/costvar/demo/catalog/verdicts.csv", tmp_path / "input")
    local = build(tmp_path / "duckdb", input_dir=tmp_path / "input")
    spark = build(
        tmp_path / "spark",
        "--target",
        "spark",
        env=SHORT_LIVED,
        is_cold=True,
        input_dir=tmp_path / "input",
    )

    assert len(pd.read_parquet(spark.latest / "tables/opportunities.parquet")) > 1000
    assert len(pd.read_parquet(spark.latest / "tables/realised_savings.parquet")) > 12
    assert list(differences(local.latest / "tables", spark.latest / "tables")) == []
    assert (spark.latest / "report.html").exists()
