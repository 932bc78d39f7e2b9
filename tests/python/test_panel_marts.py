"""Panels through dbt: period labels, errors, the marts, and the demo's planted effect."""

import json
import runpy
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from benchmarks.simulators.panels import as_input
from building import ROOT, build, public_data
from costvar.demo import write_hospital
from costvar.panels.panel import Panel

MONTHS = pd.date_range("2018-09-01", periods=10, freq="MS")
QUARTERS = pd.period_range("2018Q3", periods=10, freq="Q")
YEARS = range(2006, 2016)
SPELLINGS = {
    "years": [str(year) for year in YEARS],
    "integers": [str(number) for number in range(3, 13)],
    "fiscal years": [f"FY{year}-{year - 1999:02}" for year in YEARS],
    "yearly dates": [f"{year}-12-31" for year in YEARS],
    **{form: QUARTERS.strftime(form) for form in ("%YQ%q", "%Y-Q%q", "Q%q %Y", "%qQ%y")},
    "quarterly dates": QUARTERS.strftime("%Y-%m-%d"),
    **{
        form: MONTHS.strftime(form)
        for form in ("%Y-%m", "%b %Y", "%B %Y", "%b-%y", "%Y%m", "%m/%Y", "%m/%d/%Y", "%d/%m/%Y")
    },
    "timestamps": MONTHS.strftime("%Y-%m-%dT09:30:00"),
}
MARKUP = '=SUM(A1) <b>"O\'Brien"</b> {{ x }}'
PANEL_MODELS = ("--select", "+lagged_associations", "+lagged_paths", "+quality_panels")


def planted(entities=150, constant=False):
    """f1 over the first four periods lowers o0 by 3, from the seventh: a lag of 2."""
    rng = np.random.default_rng(0)
    features, outcomes = rng.normal(size=(10, 3, entities)), rng.normal(size=(10, 2, entities))
    features[:] = features[0] if constant else features
    outcomes[6:, 0] -= 3 * (features[:4, 1].mean(0) > 0)
    return Panel(features, outcomes, np.arange(10), np.arange(entities))


def cells(name, panel=None):
    return as_input(panel or planted(), name, SPELLINGS["years"])


def build_panels(folder, table, *arguments, **options):
    (folder / "input").mkdir(exist_ok=True)
    table.to_parquet(folder / "input" / "panel.parquet", index=False)
    arguments += ("--indirect-selection", "cautious")
    return build(folder, *arguments, input_dir=folder / "input", **options)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    tables = [as_input(planted(), name, labels) for name, labels in SPELLINGS.items()]
    tables += [
        cells("gap").query("period != '2010'"),
        cells("constant", planted(constant=True)),
        cells("grouped", replace(planted(), groups=np.arange(150) % 30)),
        cells("tiny", planted(entities=5)),
        cells("markup").replace({"variable": {"f1": MARKUP}}),
        cells("blanks").assign(value=lambda table: table.value.mask(table.index % 7 == 0)),
    ]
    table = pd.concat(tables).sample(frac=1, random_state=0)
    return build_panels(tmp_path_factory.mktemp("panels"), table, *PANEL_MODELS)


@pytest.fixture(scope="module")
def firsts(built):
    return built.sql("from marts.lagged_associations where rank = 1").set_index("panel_id")


@pytest.mark.parametrize("name", SPELLINGS)
def test_periods_are_ordered_by_time_and_keep_their_labels(firsts, name):
    row, labels = firsts.loc[name], SPELLINGS[name]
    assert (row.outcome, list(row.features), row.confirmed) == ("o0", ["f1"], True)
    assert (row.dividing_period, row.lag, row.onset_period) == (labels[3], 2, labels[6])


def test_the_same_cells_in_another_order_give_the_same_numbers(firsts):
    assert len(firsts.loc[list(SPELLINGS), ["effect", "p_value"]].drop_duplicates()) == 1


@pytest.mark.parametrize("name", ["gap", "grouped", "blanks"])
def test_gaps_groups_and_blank_values_leave_the_lag_as_it_is(firsts, name):
    row = firsts.loc[name]
    assert (row.dividing_period, row.lag, row.confirmed) == ("2009", 2, True)


def test_constant_features_give_the_onset_and_say_so(firsts):
    row = firsts.loc["constant"]
    assert (row.dividing_period, row.lag, row.is_onset_only) == ("2011", 0, True)
    assert "only the onset" in row.timing_note
    assert not firsts.loc["years"].is_onset_only


def test_a_variables_name_stays_text(firsts):
    assert list(firsts.loc["markup"].features) == [MARKUP]


def test_effect_and_paths_are_those_of_the_high_and_low_entities(built, firsts):
    row, panel = firsts.loc["years"], planted()
    assert list(row.directions) == ["high"]
    assert row.effect_low < -3 < row.effect_high < -2
    paths = built.sql("from marts.lagged_paths where panel_id = 'years' and rank = 1")
    high = paths.query("level == 'high'").sort_values("period_number")
    is_high = panel.features[:4, 1].mean(0) > 0
    assert high["mean"].tolist() == pytest.approx(panel.outcomes[:, 0, is_high].mean(1), abs=0.06)
    assert high.phase.tolist() == ["before"] * 4 + ["lag"] * 2 + ["after"] * 4


def test_a_rule_that_decides_a_large_change_is_sensitive_and_specific(firsts):
    # The change of 3 has a noise of 0.65, so 1% of entities cross the halfway mark by chance.
    assert firsts.loc["years", ["sensitivity", "specificity"]].between(0.9, 1).all()


def test_a_panel_of_five_entities_is_reported_and_not_searched(built, firsts):
    assert "tiny" not in firsts.index
    (detail,) = built.sql("from costvar_work.quality_panels").detail
    assert '"tiny" has 5 entities' in detail


def with_first_row(table, **changes):
    return pd.concat([table, table.head(1).assign(**changes)])


FAULTS = {
    "duplicate cells (1,": with_first_row,
    'unknown role "predictor"': lambda table: table.replace({"role": {"feature": "predictor"}}),
    "fewer than three periods": lambda table: table.query("period < '2008'"),
    "more than one role": lambda table: with_first_row(table, role="outcome", entity_id="new"),
    'unreadable period "2019-13"': lambda table: with_first_row(table, period="2019-13"),
    "mixes years, quarters": lambda table: with_first_row(table, period="2019Q1"),
    "no entity_id": lambda table: with_first_row(table, entity_id=None),
    "no values with the role outcome": lambda table: table.query("role == 'feature'"),
    "more than one group": lambda table: table.assign(group_id=table.period),
    "two dates in one month": lambda table: table.assign(period="2019-03-" + table.period.str[2:]),
}


def test_a_faulty_panel_stops_the_build_with_one_sentence(tmp_path):
    tables = [
        spoil(cells(f"p{n}", planted(entities=10))) for n, spoil in enumerate(FAULTS.values())
    ]
    failed = build_panels(tmp_path, pd.concat(tables), *PANEL_MODELS, passes=False)
    checks = failed.compiled("quality_panels")
    problems = failed.sql(
        f"from ({checks}\n) where stop_order > 0 order by stop_order, detail"
    ).detail
    for number, cause in enumerate(FAULTS):
        assert cause in problems[problems.str.contains(f'"p{number}"')].iloc[0]
    assert problems.iloc[0] in failed.log
    assert "ERROR=1 " in failed.log
    assert "Traceback" not in failed.log


def test_the_demos_lagged_effect_is_found(demo, tmp_path):
    write_hospital(tmp_path)
    truth = json.loads((tmp_path / "truth.json").read_text())["lagged_effect"]
    confirmed = demo.sql("from marts.lagged_associations where confirmed order by rank")
    first = confirmed.iloc[0]
    assert (first.panel_id, first.outcome) == ("hospital providers", truth["outcome"])
    assert first.onset_period == str(pd.Period(truth["onset"], "Q"))
    assert first.effect_high < 0
    assert {tuple(features) for features in confirmed.features} == {(truth["code"],)}


def test_three_facilities_are_too_few_for_a_panel(demo):
    quality = demo.sql("from marts.data_quality where check_name = 'too_small_for_a_panel'")
    assert quality.column_name.tolist() == ["facility_id"]


def test_the_real_penalty_flag_is_not_credited_with_regression_to_the_mean(tmp_path):
    example = runpy.run_path(str(ROOT / "benchmarks" / "hospital_compare.py"))
    table = example["panel"](public_data("hospital_compare"))
    table = table[table.variable.isin(["Payment Reduction", "Total HAC Score"])]
    wide = table.pivot(index="entity_id", columns=["role", "period"], values="value")
    change = wide.outcome.filter(range(2017, 2024)).mean(axis=1) - wide.outcome[[2015, 2016]].mean(
        axis=1
    )
    assert change.groupby(wide.feature[2016]).mean().diff().iloc[1] < -10
    result = build_panels(tmp_path, table, *PANEL_MODELS)
    assert len(result.sql("from costvar_work.int_panels where is_searched")) == 1
    assert result.sql("from marts.lagged_associations where confirmed").empty
