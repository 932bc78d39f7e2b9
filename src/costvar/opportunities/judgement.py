"""What kind of finding each choice is, in each family. The first reason that holds is given."""

import numpy as np
import pandas as pd

from costvar.opportunities import constants
from costvar.opportunities.contrasts import MARGINS, OUTCOMES, Estimates, intervals
from costvar.opportunities.shrinkage import Z

# The share of users who die under which an item cannot be a mark of the gravely ill.
HARDLY_DIE = 0.02
BARRING = ["marks_unrecorded_severity", "cheaper_but_worse", "pays_for_itself"]


def is_slight(table: pd.DataFrame) -> pd.Series:
    """Whether the interval rules out a cost that is worth a committee's time."""
    return (
        table["excess"].abs() + Z * table["excess_error"]
        < constants.NEGLIGIBLE * table["usual_cost"]
    )


def judge(table: pd.DataFrame, found: Estimates) -> pd.DataFrame:
    """Adds the outcomes and the reason. `table` has the net cost, and whether the choice varies."""
    outcomes, costs = intervals(found), table["costs"]
    outcomes.loc[table["is_daily"], outcomes.columns.str.startswith(next(iter(MARGINS)))] = np.nan
    fewer = (outcomes[[f"{name}_high" for name in OUTCOMES]] < 0).any(axis=1)
    more = (outcomes[[f"{name}_low" for name in OUTCOMES]] > 0).any(axis=1)
    is_worse = fewer.where(table["excess"] > 0, more) & costs
    hardly_die = table["deaths"] + 1 < HARDLY_DIE * table["exposed"]
    length, severity = found["length"].z, found["severity"].z
    is_longer = (length > constants.CLEAR) & (table["through_days"] == 0)
    is_late = table["is_daily"] | (found["landmark"].z < constants.CLEAR)
    reasons = {
        "is_the_stay": table["is_the_stay"],
        "travels_with_another": table["lead_item_id"].notna(),
        "marks_unrecorded_severity": found["death"].exceeds(constants.FAR_MORE) & ~hardly_die,
        "no_lengths": costs & table["own_cost"].isna() & (table["usual_days"] == 0),
        "cheaper_but_worse": table["varies"] & is_worse,
        "varies_and_costs": table["varies"] & costs,
        # The rest carry no money, and only say what else the row is.
        "keen_providers_cost_no_more": table["is_contradicted"],
        "pays_for_itself": table["is_shown"] & ~costs,
        "follows_complications": found["later"].exceeds(constants.FAR_MORE),
        "no_order_times": is_longer & table["varies"] & table["median_order_hours"].isna(),
        "collected_by_long_stays": is_longer & is_late & (length > severity),
        "follows_severity": (severity > constants.CLEAR) & (is_longer | ~is_slight(table)),
        "no_difference": is_slight(table) & ~table["is_shown"],
        "no_one_to_compare": costs & table["variation_p"].isna(),
        "variation_unclear": costs & ((table["variation_p"] < 0.05) | (table["excess"] < 0)),
        "costs_everywhere": costs,
    }
    reason = pd.Series(np.select(list(reasons.values()), list(reasons), "imprecise"))
    # If it is no saving to go without an item, it is none to have less of it.
    barred = reason.where((table["lever"] == "use") & reason.isin(BARRING))
    barred = barred.groupby([table["family"], table["item"]]).transform("first")
    reason = reason.mask((table["lever"] == "quantity") & barred.notna(), barred)
    is_worse |= reason == "cheaper_but_worse"
    return table.join(outcomes).assign(reason=reason, cheaper_is_worse=is_worse)
