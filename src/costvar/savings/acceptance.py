"""What a finding was worth when it was accepted, from the run that its reviewers saw."""

import numpy as np
import pandas as pd

from costvar.opportunities.shrinkage import Z
from costvar.savings.record import Worth

# What is read of `opportunities`. Runs of format 1 lack some.
_COSTS = ["excess_cost_per_stay", "excess_cost_high", "own_cost", "variable_cost"]
_NAMES = ["finding_id", "practice_id", "lever", "kind", "drg_family"]
COLUMNS = [*_NAMES, "exposed_stays", "money_before_review", *_COSTS]


def rows_of(findings: pd.DataFrame, codes: pd.DataFrame) -> pd.DataFrame:
    """The measured findings on one initiative's codes: its practice's, if it has one."""
    name = codes["finding_id"].iloc[0]
    ids = findings["finding_id"].astype("str")
    is_own = ids.str[10:].isin(codes["exposure_key"]) & findings["excess_cost_per_stay"].notna()
    rows = findings[is_own & (name.startswith("P") | (ids.str[:10] == name[:10]))]
    rows = rows.sort_values("finding_id")
    return rows[rows["kind"] == "practice"] if (rows["kind"] == "practice").any() else rows


def main_lever(rows: pd.DataFrame) -> str:
    money = rows.groupby("lever")["money_before_review"].sum()
    return money.idxmax() if len(money) else "use"


def worth_of(rows: pd.DataFrame, is_billed: bool, is_price: bool) -> Worth | None:
    """An item's own cost lines value it, if it has any and using less is the aim.

    Otherwise one use is worth its estimated net cost. None if there is no clear estimate.
    """
    rows = rows[rows["lever"].fillna("use") == main_lever(rows)]
    if is_price or rows.empty:
        return Worth() if is_billed else None
    weights = rows["exposed_stays"].to_numpy(float) + 1e-9
    excess, high, own, variable = (
        float(np.average(rows[name].to_numpy(float, na_value=np.nan), weights=weights))
        for name in _COSTS
    )
    is_clear = abs(excess) > high - excess or (rows["kind"] == "practice").all()
    if is_billed and not (is_clear and excess < 0):
        return Worth(following=round(excess / own - 1, 2) if is_clear and own > 0 else 0)
    if not is_clear or not excess:
        return None
    return Worth(
        effect=excess,
        effect_error=(high - excess) / Z / abs(excess),
        families=sorted(set(rows["drg_family"])),
        variable=variable / excess if np.isfinite(variable) else None,
    )
