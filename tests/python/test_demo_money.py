"""The true money of the demo's practices, against running its stays again under other habits."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from costvar.demo import billing, catalog, draw_block, money, practices, truth
from costvar.demo.admissions import decide, take
from costvar.demo.charges import draw_charges
from costvar.demo.habits import lagged_log_days
from costvar.demo.hospital import draw_hospital


@pytest.fixture(scope="module")
def latest_year():
    """A hospital, its latest year's stays and its practices by name."""
    rng = np.random.default_rng(3)
    system = draw_hospital(rng, 9000)
    stays = draw_block(rng, system, 0, 9000)
    listed = practices.describe(system, truth.tally(system, stays), money.tally(system, stays))
    return system, take(stays, stays["is_latest"]), {each["name"]: each for each in listed}


def rerun_difference(ours, theirs, stays, runs):
    """The stays' cost in one hospital less that in another, and its error, at the same luck."""
    count, rng = len(stays["age"]), np.random.default_rng(1)
    repeats = max(1, runs // count)
    stays = take(stays, np.tile(np.arange(count), repeats))
    stays["choice_luck"] = rng.random(stays["choice_luck"].shape)
    stays["luck"][:, 0] = rng.random(count * repeats)  # decides the complication
    stays["admitted_day"] = stays["admitted_day"] // 1 + rng.random(count * repeats)  # and nights

    def cost(system):
        again = stays | decide(system, stays)
        charges = draw_charges(np.random.default_rng(2), system, again)
        return billing.total_costs(again, billing.cost_lines(system, again, charges))["direct_cost"]

    difference = np.subtract(cost(ours), cost(theirs))
    return count * difference.mean(), count * stats.sem(difference)


def peers_average(system, habit, choosers):
    """Each provider's habit replaced by their service's, weighted by the stays they chose for."""
    service, average = system.providers.service.to_numpy(), habit.copy()
    for name in set(service[choosers]):
        average[service == name] = habit[choosers[service[choosers] == name]].mean(axis=0)
    return average


def with_habit(system, field, columns, values):
    table = getattr(system.habits, field).copy()
    table[:, columns] = values
    return replace(system, habits=replace(system.habits, **{field: table}))


def check_money(practice, system, average, stays, choosers):
    runs = 8000 if "through_days" in practice["tags"] else 4000  # complications are rare
    names = system.providers[f"{practice['owner']}_id"].to_numpy()[choosers]
    owned = take(stays, np.isin(names, list(practice["owners"])))
    found, error = rerun_difference(system, average, owned, runs)
    assert abs(found - practice["true_money"]) < 3.5 * error < 0.5 * practice["true_money"]


@pytest.mark.parametrize(
    ("name", "field"),
    [
        ("Intravenous iron", "shares"),
        ("Fungal marker panels", "shares"),
        ("Loyalty to a maker of hip stems", "shares"),
        ("Sugammadex or neostigmine", "shares"),
        ("Daily blood counts", "counts"),
    ],
)
def test_an_items_true_money_is_what_the_peers_habit_would_save(latest_year, name, field):
    system, stays, listed = latest_year
    items = system.items[system.items.code.isin(listed[name]["codes"])]
    role = "consultant" if items.note.iloc[0] == "consult" else "provider"
    stays = take(stays, catalog.scope(items.scope.iloc[0])[stays["condition"]] & (stays[role] >= 0))
    peers = peers_average(system, getattr(system.habits, field)[:, items.index], stays[role])
    average = with_habit(system, field, items.index, peers)
    check_money(listed[name], system, average, stays, stays[role])


@pytest.mark.parametrize(
    "name",
    [
        "Antibiotic review at 48 hours",
        "Tranexamic acid IV",
        "Routine intensive care after surgery",
        "Ceftaroline IV",
    ],
)
def test_a_choices_true_money_counts_the_days_and_complications_that_follow(latest_year, name):
    system, stays, listed = latest_year
    choice = list(system.choices.description).index(name)
    stays = take(stays, stays["chance"][:, choice] > 0)
    peers = peers_average(system, system.habits.choice_rates[:, choice], stays["provider"])
    average = with_habit(system, "choice_rates", choice, peers)
    check_money(listed[name], system, average, stays, stays["provider"])


def test_the_lagged_pathways_true_money_is_the_days_it_would_save(latest_year):
    system, stays, listed = latest_year
    use = system.habits.marker_rates[:, system.markers.role == "lagged"][:, 0]
    lagged = lagged_log_days(peers_average(system, use, stays["provider"]))
    average = replace(system, providers=system.providers.assign(lagged_log_days=lagged))
    pathway = listed["Mobility and discharge planning pathway"]
    check_money(pathway, system, average, stays, stays["provider"])


def test_the_drug_that_saves_its_price_in_days_nets_to_nothing(latest_year):
    system, stays, _ = latest_year
    choice = list(system.choices.link).index("pays")
    stays = take(stays, stays["chance"][:, choice] > 0)
    always, never = (with_habit(system, "choice_rates", choice, rate) for rate in (1, 0))
    net, error = rerun_difference(always, never, stays, runs=4000)
    assert abs(net) < 3.5 * error < 0.1 * stays["own_cost"][:, choice].sum()
