"""Money that is there twice, or only in part, on ledgers whose equal lines are mostly real."""

import duckdb
import numpy as np
import pandas as pd
import pytest

from input_files import read_input

STAYS = 1500
FIRST_DAY = pd.Timestamp("2022-01-01")
MODELS = ["stg_ids", "stg_costs", "int_bills", "int_stays_with_cost_and_drg"]


def simulate():
    """A year's stays, and their lines: a bed each day, and tests that often repeat in a day."""
    rng = np.random.default_rng(1)
    admitted = FIRST_DAY + pd.to_timedelta(rng.integers(0, 365, STAYS), "D")
    nights = rng.geometric(0.3, STAYS)
    stays = pd.DataFrame({"encounter_id": [f"E{n}" for n in range(STAYS)], "admitted_at": admitted})
    stays["discharged_at"] = admitted + pd.to_timedelta(nights, "D")
    days = stays.loc[stays.index.repeat(nights)]
    days["service_date"] = days.admitted_at + pd.to_timedelta(days.groupby(level=0).cumcount(), "D")
    beds = days.assign(item_code="bed", direct_cost=900.0 + days.index % 40)
    tests = days.sample(3 * len(days), replace=True, random_state=1)
    kinds = rng.geometric(0.3, len(tests))
    tests = tests.assign(item_code=[f"test{kind}" for kind in kinds], direct_cost=kinds * 7.25)
    lines = pd.concat([beds, tests], ignore_index=True)
    return stays, lines.assign(cost_category=lines.item_code.str.rstrip("0123456789"))


ENCOUNTERS, LINES = simulate()
TOTALS = LINES.groupby(["encounter_id", "discharged_at"], as_index=False).direct_cost.sum()
DAY = pd.Timestamp("2022-06-30")


def undated(lines):
    return lines.assign(service_date=None)


def twice(lines, chosen):
    return pd.concat([lines, lines[chosen]])


@pytest.fixture(scope="module")
def judge(tmp_path_factory):
    """Runs the compiled SQL again on one or two other files of costs: dbt is too slow to repeat."""
    folder = tmp_path_factory.mktemp("money")
    (folder / "input/costs").mkdir(parents=True)

    def save(one, other=None):
        for name, lines in [("one", one), ("other", one[:0] if other is None else other)]:
            lines = lines.reindex(columns=LINES.columns.drop(["admitted_at", "discharged_at"]))
            labels = dict.fromkeys(["item_code", "cost_category"], "string")
            lines = lines.astype(labels | {"service_date": "datetime64[us]"})
            lines.to_parquet(folder / f"input/costs/{name}.parquet", index=False)

    save(LINES[::2], LINES[1::2])
    ENCOUNTERS.to_parquet(folder / "input/encounters.parquet")
    drgs = ENCOUNTERS[["encounter_id"]].assign(drg_system="MS", drg_code="470")
    drgs.to_parquet(folder / "input/drgs.parquet")
    built = read_input(folder, input_dir=folder / "input")
    sql = {name: built.compiled(name) for name in MODELS}

    def judge(*files):
        """The sentences that stop the build, and the cost of each stay that is scored."""
        save(*files)
        with duckdb.connect(built.database) as connection:
            connection.execute("use costvar_work")
            for name in MODELS:
                connection.execute(f"create or replace table {name} as {sql[name]}")
            stops = connection.sql("select detail from quality_repeats").fetchall()
            query = "select stay_key, direct_cost::double from int_stays_with_cost_and_drg"
            return stops, dict(connection.sql(f"{query} where reason is null").fetchall())

    return judge


BEDS = LINES[LINES.item_code == "bed"]
SHUFFLED = LINES.sample(frac=1, random_state=2)
TWO_TESTS = TOTALS.assign(service_date=DAY, item_code="culture", direct_cost=40.0)
MARCH = LINES[LINES.service_date.dt.month == 3]
TESTS = LINES[LINES.cost_category == "test"]
WHOLE = {
    "one_file": [LINES],
    "no_dates": [undated(LINES)],
    "totals": [TOTALS],
    "files_by_chance": [SHUFFLED[::2], SHUFFLED[1::2]],
    "files_by_chance_with_no_dates": [undated(SHUFFLED[::2]), undated(SHUFFLED[1::2])],
    "files_by_day": [LINES[LINES.service_date <= DAY], LINES[LINES.service_date > DAY]],
    "only_daily_rates": [undated(part) for _, part in BEDS.groupby(BEDS.service_date > DAY)],
    "two_like_tests_for_everyone": [pd.concat([TOTALS, TWO_TESTS, TWO_TESTS])],
    "dated_on_discharge": [LINES.assign(service_date=LINES.discharged_at)],
    "dated_on_admission": [LINES.assign(service_date=LINES.admitted_at)],
    "dated_at_month_end": [LINES.assign(service_date=LINES.service_date + pd.offsets.MonthEnd(0))],
    "month_reversed_and_posted_again": [
        LINES,
        pd.concat([MARCH.assign(direct_cost=-MARCH.direct_cost), MARCH]),
    ],
    "files_by_department": [BEDS, TESTS],
    "chosen_by_discharge": [LINES[LINES.discharged_at.dt.month.isin([3, 4, 5, 9, 10])]],
    "few_stays_at_first": [LINES[(LINES.admitted_at > DAY) | LINES.encounter_id.str.endswith("7")]],
    "only_totals_for_two_months": [
        TOTALS[TOTALS.discharged_at.dt.month.isin([6, 7])].assign(
            service_date=TOTALS.discharged_at
        ),
        LINES[~LINES.discharged_at.dt.month.isin([6, 7])],
    ],
}
DRAFT = LINES.assign(direct_cost=LINES.direct_cost + (LINES.index % 7 == 0))
REPEATED = {
    "shared_months": [LINES[LINES.service_date.dt.month <= 8], LINES[LINES.service_date > DAY]],
    "shared_service_day": [LINES[LINES.service_date <= DAY], LINES[LINES.service_date >= DAY]],
    "shared_discharge_day": [LINES[LINES.discharged_at <= DAY], LINES[LINES.discharged_at >= DAY]],
    "month_pasted_twice": [twice(LINES, LINES.service_date.dt.month == 3)],
    "undated_month_pasted_twice": [undated(twice(LINES, LINES.discharged_at.dt.month == 3))],
    "totals_pasted_twice": [twice(TOTALS, TOTALS.index < 30)],
    "everything_three_times": [pd.concat([LINES] * 3)],
    "a_draft_with_other_amounts": [LINES, DRAFT],
    "totals_beside_their_lines": [LINES, TOTALS],
    "a_department_pasted_twice": [pd.concat([LINES, TESTS])],
    "some_items_again_in_a_file": [LINES, TESTS[TESTS.item_code > "test2"]],
    "costed_again": [LINES, LINES.assign(direct_cost=LINES.direct_cost * 1.04)],
}


@pytest.mark.parametrize("name", WHOLE)
def test_equal_lines_that_are_real_all_count(judge, name):
    expected = pd.concat(WHOLE[name]).groupby("encounter_id").direct_cost.sum().to_dict()
    assert judge(*WHOLE[name]) == ([], pytest.approx(expected))


@pytest.mark.parametrize("name", REPEATED)
def test_repeated_content_stops_the_build(judge, name):
    assert len(judge(*REPEATED[name])[0]) == 1


@pytest.mark.parametrize("months", [range(3, 10), [*range(1, 6), *range(7, 13)]])
def test_stays_across_a_cut_by_service_date_are_left_out_and_no_others(judge, months):
    is_kept = (LINES.service_date.dt.year == 2022) & LINES.service_date.dt.month.isin(months)
    is_whole = is_kept.groupby(LINES.encounter_id).all()
    expected = TOTALS.set_index("encounter_id").direct_cost[is_whole].to_dict()
    assert judge(LINES[is_kept]) == ([], pytest.approx(expected))


@pytest.mark.parametrize(
    ("first", "last", "strays"),
    [
        ("2022-03-01", "2023-12-31", ["2022-02-24"]),
        ("2021-01-01", "2022-09-30", ["2022-10-06"]),
        ("2022-03-01", "2022-09-30", ["2022-01-10", "2022-02-28", "2022-10-01", "2022-10-03"]),
        ("2022-03-01", "2022-09-30", pd.date_range("2022-10-02", "2022-12-30", freq="2D")),
    ],
)
def test_stray_dates_beyond_a_cut_do_not_hide_it(judge, first, last, strays):
    is_kept = LINES.service_date.between(first, last)
    stray = TESTS[TESTS.service_date.isin(pd.to_datetime(strays))].drop_duplicates("service_date")
    is_whole = is_kept.groupby(LINES.encounter_id).all()
    expected = TOTALS.set_index("encounter_id").direct_cost[is_whole].to_dict()
    assert len(stray) == len(strays)
    assert judge(LINES[is_kept], stray) == ([], pytest.approx(expected))
