"""Runs the estimator on a few plain tables, filling in what the SQL before it would."""

import numpy as np
import pandas as pd

from building import ROOT
from costvar.opportunities.findings import find

KINDS = pd.read_csv(ROOT / "seeds/finding_reasons.csv").set_index("reason")["kind"]
UNKNOWN = """service_line provider_id diagnosis_id procedure_id principal_item_id age admission_type
    month_number variable_cost days expected_days late_diagnoses has_complication has_death
    has_facility_discharge has_readmission""".split()  # noqa: SIM905
STAYS = dict.fromkeys(UNKNOWN, np.nan) | {"drg_family": "F", "facility_id": "A", "weight": 1.0}
STAYS |= {"is_cut_short": False, "is_chosen_by_outcome": False}
HAD = dict.fromkeys(["first_hours", "ordered_by", "quantity", "cost", "item_group"], np.nan)
HAD |= {"role": "order", "cost_category": "other", "is_bought": False}


def find_rows(stays, had, unnamed, gaps=None):
    """`had` names each stay's items, with any cost. `unnamed` has the rest of its cost lines."""
    stays, had = (
        pd.DataFrame(usual | dict(table)) for usual, table in ((STAYS, stays), (HAD, had))
    )
    had["item_id"], had["variable_cost"] = (
        pd.factorize(had["name"], sort=True)[0] + 1,
        had["cost"] / 2,
    )
    items = (
        had.groupby("item_id", as_index=False)
        .first()
        .assign(is_billed=lambda own: own["cost"].notna())
    )
    is_order = items["role"].isin(["order", "principal_procedure"])
    items["domain"] = np.where(is_order, "medication", "diagnosis")
    names = items.set_index("item_id")["name"]
    stays["principal_item_id"] = stays["principal_item_id"].map(pd.Series(names.index, names))
    roles = had.merge(stays[["stay_id", "drg_family"]])[
        ["drg_family", "item_id", "role"]
    ].drop_duplicates()
    unnamed = unnamed.assign(
        unnamed_direct_cost=unnamed["cost"], unnamed_variable_cost=0.6 * unnamed["cost"]
    )
    lines = pd.concat([unnamed, had.dropna(subset="cost")[["stay_id", "cost_category", "cost"]]])
    lines = lines.groupby(["stay_id", "cost_category"], as_index=False).sum()
    stays["cost"] = stays["stay_id"].map(lines.groupby("stay_id")["cost"].sum())
    rows = find(
        stays,
        lines,
        had=had,
        items=items,
        roles=roles.assign(code_id=roles["item_id"], untested_reason=None),
        gaps=pd.DataFrame({"stay_id": [] if gaps is None else gaps, "domain": "medication"}),
    )
    named = {name: rows[f"{name}_item_id"].map(names) for name in ("lead", "instead")}
    return rows.assign(name=rows["item_id"].map(names), kind=rows["reason"].map(KINDS), **named)
