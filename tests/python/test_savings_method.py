"""A saving is what was really taken out of the cost lines, and nothing else."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from changed_care import CODES, FIRST, START, accepted, hospital, measured
from costvar.savings.record import Series
from costvar.savings.trend import forecast

CARE = hospital()
DRUG_A_YEAR = CARE.spend() - CARE.cut(1).spend()


def smaller_doses(care):
    units = care.units.copy()
    units.loc[care.after, "drug"] /= 2
    return replace(care, units=units)


@pytest.mark.parametrize(
    ("changed", "initiative"),
    [
        (CARE.cut(0.9), accepted()),
        (smaller_doses(CARE), accepted()),
        (CARE.cut(0.8, item="icu", to="ward"), accepted(item="icu")),
        (CARE.priced(CARE.after & (CARE.stays.facility == "North"), 0.6), accepted(is_price=True)),
    ],
    ids=["less use", "a smaller quantity", "ward days for intensive care", "a lower price"],
)
def test_the_saving_is_the_money_that_was_taken_out(changed, initiative):
    found, truth = measured(changed, initiative).total(), CARE.spend() - changed.spend()
    assert found.saving == pytest.approx(truth, rel=0.15)
    assert abs(found.saving - truth) < found.margin < found.saving
    assert found.variable_share == pytest.approx(0.8)


def test_a_cheaper_product_saves_the_difference_in_price():
    care = replace(CARE, prices=CARE.prices.assign(other=25.0))
    changed = care.cut(0.9, to="other")
    found = measured(changed, accepted(), accepted(item="other")).total()
    assert found.saving == pytest.approx(care.spend() - changed.spend(), rel=0.15)


def test_a_fall_in_all_prices_is_no_lower_price(monkeypatch):
    monkeypatch.setattr("costvar.savings.constants.FEWEST_PRICES", 2)
    market = replace(CARE, prices=CARE.prices.mul(np.where(CARE.after, 0.8, 1), axis=0))
    assert abs(measured(market, accepted(is_price=True)).total().saving) < 0.01 * DRUG_A_YEAR
    bargain = market.priced(CARE.after, 0.75)
    found = measured(bargain, accepted(is_price=True)).total()
    assert found.saving == pytest.approx(market.spend() - bargain.spend(), rel=0.02)


def already_falling(care):
    return care.moved(care.luck > np.exp(-0.5 * (care.stays.month - FIRST) / 12))


def bad_last_months(care):
    return care.moved(~care.stays.month.between(START - 4, START - 1) & (care.luck < 0.35))


def in_other_units(care, times):
    units = care.units.copy()
    units.loc[care.after, "drug"] *= times
    return replace(care, units=units).priced(care.after, 1 / times)


def to_two_new_codes(care):
    care = care.moved(care.luck < 1, "other").moved(care.luck < 1, "unrelated")
    return care.cut(0.1, to="other").cut(0.2, to="unrelated")


@pytest.mark.parametrize(
    "change",
    [
        lambda care: care,
        lambda care: care.cut(0.8, to="other"),
        lambda care: care.moved(care.luck < 1, "other").cut(0.8, to="other"),
        already_falling,
        bad_last_months,
        lambda care: care.priced(care.after, 0.25),
        lambda care: in_other_units(care, 0.2),
        lambda care: in_other_units(care, 100),
        to_two_new_codes,
        lambda care: care.only(~(care.after & (care.units.anaemia > 0)).to_numpy()),
    ],
    ids=[
        "nothing",
        "a like-priced substitute",
        "a new substitute",
        "already falling",
        "regression to the mean",
        "the price fell",
        "bigger packs",
        "milligrams for vials",
        "two new substitutes",
        "fewer patients need it",
    ],
)
def test_no_saving_is_claimed_for(change):
    found = [measured(change(hospital(seed))).total() for seed in range(3)]
    assert all(each.saving < each.margin for each in found)
    assert abs(np.mean([each.saving for each in found])) < 0.12 * DRUG_A_YEAR


def test_another_unit_is_no_price_and_a_higher_price_is_no_other_unit():
    assert abs(measured(in_other_units(CARE, 2), accepted(is_price=True)).total().saving) < 100
    dearer = measured(CARE.cut(0.5).priced(CARE.after, 2.5)).total()
    assert dearer.saving == pytest.approx(measured(CARE.cut(0.5)).total().saving, rel=0.02)


def test_the_item_under_a_new_name_in_another_category_is_its_own_substitute():
    codes = CODES.assign(is_bought=CODES.is_bought & (CODES.name != "other"))
    found = measured(CARE.moved(CARE.luck < 1, "other").cut(1, to="other"), codes=codes).total()
    assert found.substitutes == "other" and abs(found.saving) < found.margin


def test_an_item_that_rises_in_other_families_or_in_every_stay_is_no_substitute():
    elsewhere = CARE.after & (CARE.stays.drg_family > "5") & (CARE.luck > 0.7)
    anywhere = CARE.after & (CARE.stays.stay_id % 7 == 0)
    units = CARE.cut(0.6).units
    units = units.assign(
        unrelated=units.unrelated + 4 * elsewhere, other=units.other + 4 * anywhere
    )
    assert measured(replace(CARE, units=units)).total().substitutes is None


def test_an_order_set_that_saves_days_is_valued_at_its_effect_when_used_more():
    finding = {"kind": "practice", "lever": "use", "drg_family": "0", "exposed_stays": 100}
    finding |= {"excess_cost_per_stay": -900.0, "excess_cost_high": -700.0, "own_cost": 0.0}
    added = CARE.after & (CARE.units.order == 0) & (CARE.stays.drg_family == "0")
    changed = replace(CARE, units=CARE.units.assign(order=CARE.units.order + added))
    found = measured(changed, accepted(item="order"), finding=finding).total()
    assert found.is_by_effect and found.saving == pytest.approx(900 * added.sum(), rel=0.1)
    assert measured(changed, accepted(item="order")).total().obstacle == "no_price"


def test_the_shares_add_up_and_fall_to_those_who_changed():
    found = measured(CARE.moved(CARE.after & (CARE.stays.facility == "North")))
    shares = found.part("share").set_index(["level", "entity_id"])
    saving = (shares.baseline_cost - shares.actual_cost).astype(float)
    assert saving.groupby("level").sum().tolist() == pytest.approx(
        [found.total().saving] * 3, abs=0.2
    )
    assert abs(saving["facility", "South"]) < 0.2 * saving["facility", "North"]


def test_two_initiatives_on_one_item_never_claim_the_same_money():
    changed, names = CARE.cut(0.9).priced(CARE.after, 0.5), ["P1", "P2", "O3", "P4"]
    found = measured(
        changed,
        accepted("P1"),
        accepted("P2", starts_on="2025-03-01"),
        accepted("O3", family="0"),
        accepted("P4", is_price=True),
    )
    assert found.total("P2").obstacle == "counted_elsewhere" and found.total("O3").saving > 0
    together = sum(found.total(name).saving for name in names)
    assert together == pytest.approx(CARE.spend() - changed.spend(), rel=0.1)


def test_a_short_baseline_claims_nothing():
    found = measured(CARE.cut(0.9).months(START - 11))
    assert found.total().obstacle == "few_months" and found.months().empty


def test_slipping_back_and_worse_outcomes_are_seen():
    slipped = CARE.moved(CARE.stays.month.between(START, START + 7))
    deaths = CARE.stays.death | (CARE.after & (CARE.luck < 0.05))
    worse = measured(replace(slipped, stays=CARE.stays.assign(death=deaths))).total()
    steady = measured(CARE.cut(0.9)).total()
    assert worse.is_slipping and not steady.is_slipping
    assert (worse.death_before, worse.death_after) == pytest.approx((0.05, 0.0975), abs=0.012)
    assert abs(steady.death_after - steady.death_before) < 3 * steady.death_error < 0.02


def test_no_figure_follows_the_order_of_the_rows():
    changed = CARE.cut(0.8, to="other")
    shuffled = replace(
        changed, **{name: getattr(changed, name)[::-1] for name in ("stays", "units", "prices")}
    )
    assert (
        measured(shuffled).table.record[lambda r: r.notna()].item()
        == measured(changed).table.record.dropna().item()
    )


def test_the_forecast_holds_19_in_20_futures_and_is_not_idly_wide():
    rng, errors = np.random.default_rng(1), []
    for _ in range(150):
        rate = 80 * np.exp(rng.choice([0, -0.3]) * np.arange(36) / 12 + rng.normal(0, 0.05, 36))
        past = rng.poisson(rate[:24]).tolist()
        found = forecast(
            Series(months=range(24), observed=past, expected=[1] * 24, dispersion=1), range(24, 36)
        )
        error = np.sqrt(found.ratio @ found.covariance @ found.ratio)
        errors.append((found.ratio.sum() - rate[24:].sum()) / error)
    assert np.mean(np.abs(errors) < 1.96) >= 0.93 and np.std(errors) > 0.5


@given(st.lists(st.integers(0, 500), min_size=12, max_size=24), st.floats(0.01, 1e4))
def test_a_forecast_is_finite_and_the_same_in_any_currency(counts, rate):
    def ahead(unit):
        months, observed = range(len(counts)), [unit * each for each in counts]
        series = Series(
            months=months, observed=observed, expected=[unit] * len(counts), dispersion=unit
        )
        return forecast(series, range(24, 60)).ratio

    assert np.isfinite(ahead(1)).all() and ahead(rate) == pytest.approx(
        ahead(1), rel=1e-4, abs=1e-9
    )
