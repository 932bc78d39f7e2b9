"""A closed month keeps its figures, or is restated openly; and what is stored stays whole."""

import json
from dataclasses import replace
from datetime import date
from types import SimpleNamespace

import pandas as pd
import pytest

from changed_care import CODES, START, Measured, accepted, hospital, measured
from costvar.savings import store
from costvar.savings.measure import as_accepted
from costvar.savings.months import LATE_COSTS
from costvar.savings.upkeep import NEW_START

CARE = hospital(5)
CHANGED = CARE.cut(0.8)


@pytest.fixture(scope="module")
def half():
    return measured(CHANGED.months(last=START + 5))


def test_closed_months_stay_as_months_are_added(half):
    year = measured(CHANGED, earlier=half)
    pd.testing.assert_frame_equal(year.months().head(6), half.months())
    pd.testing.assert_frame_equal(year.months(), measured(CHANGED).months())


def test_they_stay_when_the_extract_rolls_past_the_baseline_and_cuts_a_month(half):
    rolled = CHANGED.only((CHANGED.stays.discharged_on >= "2025-03-15").to_numpy())
    found = measured(rolled, earlier=half)
    pd.testing.assert_frame_equal(found.months(), measured(CHANGED).months())
    assert found.total().restated_because is None
    shares = found.part("share").set_index("level").eval("baseline_cost - actual_cost")
    assert shares["provider"].sum() == pytest.approx(found.total().saving, abs=1)


def test_an_item_is_followed_under_a_new_name_and_when_it_is_gone(half):
    renamed = CODES.assign(own_practice_id=CODES.own_practice_id.replace("drug", "renamed"))
    later = CHANGED.months(START + 6)
    pd.testing.assert_frame_equal(
        measured(later, earlier=half, codes=renamed).months(), measured(CHANGED).months()
    )
    gone = measured(later.cut(1), accepted() | {"code_id": None}, earlier=half, codes=CODES[1:])
    assert gone.months().actual_cost.tail(6).tolist() == [0] * 6
    assert gone.total().exposure_name == "drug"


def test_late_costs_restate_their_month_alone_with_the_earlier_figure_beside_it(half):
    units = CHANGED.units.copy()
    units.loc[units.index[CHANGED.stays.month == START + 2][0], "drug"] += 7
    late = replace(CHANGED, units=units)
    restated = measured(late, earlier=half)
    for found in (restated, measured(late, earlier=restated)):
        (row,) = found.part("month").dropna(subset="restated_because").itertuples()
        assert (row.month, row.restated_because) == (date(2025, 3, 1), LATE_COSTS)
        assert row.earlier_saving - (row.baseline_cost - row.actual_cost) == pytest.approx(700)


@pytest.mark.parametrize("first", [START - 24, START], ids=["with the baseline", "rolled past it"])
def test_a_later_start_restates_openly(half, first):
    found = measured(CHANGED.months(first), accepted(starts_on="2025-03-01"), earlier=half)
    before = half.months().eval("baseline_cost - actual_cost")
    assert found.months().index[0] == date(2025, 3, 1)
    assert found.total().restated_because == NEW_START
    now = found.months().eval("baseline_cost - actual_cost").head(4).sum()
    assert found.total().restated_by == pytest.approx(now - before.sum())
    restated = found.part("month").dropna(subset="earlier_saving").set_index("month")
    assert restated.earlier_saving.tolist() == pytest.approx(before[restated.index].tolist())


def test_an_earlier_start_takes_its_months_out_of_the_baseline(half):
    found = measured(CHANGED, accepted(starts_on="2024-10-01"), earlier=half)
    assert found.part("before").month.max() == date(2024, 9, 1)
    assert len(found.months()) == 15 and found.part("month").earlier_saving.count() == 6


@pytest.mark.parametrize("typed", ["2023-01-01", "2024-07-01", "2052-01-01"])
def test_a_mistyped_start_loses_nothing_once_it_is_mended(half, typed):
    rolled = CHANGED.months(START + 4)
    mended = measured(rolled, earlier=measured(rolled, accepted(starts_on=typed), earlier=half))
    pd.testing.assert_frame_equal(mended.months(), measured(CHANGED).months())
    assert typed == "2024-07-01" or mended.total().restated_by is None


def test_a_start_far_ahead_is_only_early():
    found = measured(CHANGED, accepted(starts_on="2027-06-01"))
    assert found.total().obstacle is None and found.months().empty


def test_a_baseline_grows_until_the_start_and_never_shrinks():
    early = measured(CHANGED.months(last=START - 4))
    assert len(early.part("before")) == 21 and early.months().empty
    assert len(measured(CHANGED, earlier=early).part("before")) == 24
    assert len(measured(CHANGED.months(START - 2), earlier=early).part("before")) == 21


def test_a_substitute_that_is_seen_late_is_charged_to_the_new_month():
    swapped = CARE.cut(0.8, to="other")
    first = measured(
        swapped.months(last=START + 2).moved(
            swapped.after[swapped.stays.month <= START + 2], "other"
        )
    )
    found = measured(swapped, earlier=first)
    pd.testing.assert_frame_equal(found.months().head(3), first.months())
    assert found.total().substitutes == "other" and found.part("month").catch_up.iloc[3] > 0
    assert found.total().saving == pytest.approx(measured(swapped).total().saving, abs=1)


def test_late_costs_of_a_substitute_restate_too():
    swapped = CARE.cut(0.8, to="other")
    first = measured(swapped.moved(swapped.stays.month == START + 11, "other"))
    found = measured(swapped, earlier=first)
    assert found.part("month").restated_because.dropna().tolist() == [LATE_COSTS]
    assert found.total().saving == pytest.approx(measured(swapped).total().saving, abs=1)


def test_a_substitute_stays_with_the_initiative_that_it_was_found_for():
    care = CARE.moved(CARE.luck < 1, "other")
    swapped, both = (
        care.cut(0.8, to="other").cut(0.9, item="unrelated"),
        [accepted(), accepted("P2", "unrelated")],
    )
    found = measured(swapped, *both, earlier=measured(swapped.months(last=START + 5), *both))
    assert (found.total().substitutes, found.total("P2").substitutes) == ("other", None)


def test_a_family_that_is_withdrawn_and_accepted_again_is_not_counted_twice():
    both, rolled = [accepted(), accepted("O2", family="0")], CHANGED.months(START + 5)
    first = measured(CHANGED, *both)
    alone = measured(rolled, earlier=first)
    again = Measured(pd.concat([first.part("initiative", "O2"), alone.table]))
    assert alone.total().saving > first.total().saving
    pd.testing.assert_frame_equal(measured(rolled, *both, earlier=again).months(), first.months())


def test_another_cost_basis_is_never_held_against_the_stored_baseline(half):
    found = measured(CHANGED.months(START), earlier=half, basis="allowed amount")
    assert found.total().obstacle == "other_source"
    pd.testing.assert_frame_equal(found.months(), half.months())


def test_a_record_has_a_format_and_no_stay_or_day_of_care(half):
    text = half.table.record.dropna().item()
    assert json.loads(text)["format_version"] == 1
    assert not any(f'"{stay}"' in text or f":{stay}," in text for stay in CARE.stays.stay_id[:300])
    months = half.stored["P1"].months.values()
    stays = [
        sums[0] for each in months for cells in each.shares.values() for sums in cells.values()
    ]
    assert min(stays) >= 11
    assert text.count("2025-") == 1 and "2024-" not in text


def test_a_failed_publication_leaves_the_stored_baseline_as_it_was(half, tmp_path):
    path, text = store.path_of(tmp_path, "P1"), half.table.record.dropna().item()
    with store.saving({str(path): text}):
        assert not path.exists()
    with pytest.raises(RuntimeError), store.saving({str(path): "{}"}):
        raise RuntimeError
    assert store.read(tmp_path, ["P1", "P2"]) == half.stored
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("text", "cause"),
    [('{"format_version": 1, "fin', "damaged"), ('{"format_version": 2}', "Upgrade")],
)
def test_a_baseline_that_cannot_be_read_is_named_with_the_cause(tmp_path, text, cause):
    store.path_of(tmp_path, "P1").write_text(text)
    with pytest.raises(store.Unreadable, match=rf"P1\.json .*{cause}"):
        store.read(tmp_path, ["P1"])


@pytest.mark.parametrize(
    ("day", "money"), [("2026-02-10", 200), ("2026-03-01", 300), (None, 300), ("2020-01-01", 100)]
)
def test_the_goal_is_what_the_run_of_the_verdicts_day_showed(tmp_path, day, money):
    runs = {"01": (100, False), "02": (200, False), "03": (300, False), "04": (400, True)}
    for month, (stake, is_simulated) in runs.items():
        (tables := tmp_path / f"runs/2026-{month}-01T120000.0Z/tables").mkdir(parents=True)
        # As in format 1, with no practice_id or lever.
        found = {"finding_id": ["O123456789-a", "O123456789-b"], "kind": "practice"}
        found |= {"money_before_review": stake, "excess_cost_per_stay": 1.0}
        pd.DataFrame(found).to_parquet(tables / "opportunities.parquet")
        run = {"is_simulated": [is_simulated], "cost_basis": "direct cost"}
        pd.DataFrame(run).to_parquet(tables / "run_settings.parquet")
    codes = pd.DataFrame(
        {"finding_id": ["P1"], "exposure_key": "-a", "accepted_on": pd.Timestamp(day)}
    )
    run = SimpleNamespace(output_dir=tmp_path, is_simulated=False, cost_basis="direct cost")
    assert as_accepted(run, codes).money_before_review.tolist() == [money]
