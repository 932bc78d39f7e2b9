"""The cost of diagnoses and principal procedures. These describe the patient: none is a saving."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import ndtr

from costvar.opportunities import constants
from costvar.opportunities.contrasts import Family, intervals
from costvar.opportunities.items import Items
from costvar.opportunities.judgement import is_slight
from costvar.opportunities.regression import Contrast, indicators
from costvar.opportunities.shrinkage import Array, Flags, Index, Z, q_values, ratio
from costvar.opportunities.stays import numbered

NO_PROCEDURE = 0


def describe(items: Items, families: Sequence[Family], tested: pd.DataFrame) -> pd.DataFrame:
    """A row for each of `tested` that is no order. It has a family, an item and its role."""
    groups = tested[tested["role"] != "order"].groupby(["family", "role"])
    if not len(groups):
        return pd.DataFrame()
    table = pd.concat(_weigh(items, families[at], role, rows) for (at, role), rows in groups)
    table["q_value"], role = q_values(table["p_value"].to_numpy()), table["role"]
    costs = table["q_value"] <= constants.EFFECT_RATE
    costs &= table["excess"].abs() > Z * table["excess_error"]
    reasons = {
        "arose_in_hospital": role == "complication",
        "no_like_stays": table["excess"].isna(),
        "another_operation": costs & (role == "principal_procedure"),
        "no_admission_flag": costs & (role == "unflagged"),
        "describes_the_patient": costs,
        "no_difference": is_slight(table),
    }
    return table.assign(reason=np.select(list(reasons.values()), list(reasons), "imprecise"))


def _weigh(items: Items, family: Family, role: str, tested: pd.DataFrame) -> pd.DataFrame:
    """Each against the stays without it, holding fixed only what it is no part of."""
    stays, rows, table = items.stays, family.rows, tested.reset_index(drop=True)
    had = items.had[:, table["item"]][rows].toarray() > 0
    eligible = np.column_stack([items.is_known(item)[rows] for item in table["item"]])
    held_fixed = {"principal_diagnosis": [], "complication": [family.state]}.get(
        role, [family.like]
    )
    if role == "principal_procedure":
        diagnosis = numbered(stays.table["diagnosis_id"].iloc[rows])
        done = np.nan_to_num(stays.numbers("principal_item_id")[rows], nan=NO_PROCEDURE)
        had = done[:, None] == items.ids[table["item"]].to_numpy()
        table["instead_item_id"] = instead = _done_instead(done, diagnosis, had)
        eligible, held_fixed = (
            had | (done[:, None] == instead),
            [indicators(diagnosis), stays.state[rows]],
        )
    design = family.design(stays.basics[rows], *held_fixed)
    quality = family.quality(Contrast(family.groups, had * 1.0, eligible * 1.0), design)
    # A stay that was cut short counts in the outcomes, but says nothing of cost.
    contrast = Contrast(family.groups, had * 1.0, eligible * (1 - family.mishaps[:, 2:3]))
    outcomes = np.column_stack([np.log(family.cost.clip(1e-4)), family.cost, family.whole])
    test, cost, *parts = contrast.effects(design, outcomes)
    blank = np.where(test.z == 0, np.nan, 0)
    table["excess"], table["excess_error"] = cost.value + blank, np.sqrt(cost.variance) + blank
    table["p_value"], table["usual_cost"] = 2 * ndtr(-np.abs(test.z)) + blank, family.cost.mean()
    table["parts"] = list(np.column_stack([each.value for each in parts]))
    return table.join(intervals(quality))


def _done_instead(done: Array, diagnosis: Index, had: Flags) -> Array:
    """For each procedure, the one most often done instead for the same diagnoses."""
    counts = pd.crosstab(diagnosis, done)
    others, instead = counts.to_numpy(float), []
    for own in had.T:
        mine = np.bincount(diagnosis, own, len(others))[:, None]
        matched = ratio(mine * others, mine + others).sum(axis=0).round(9)
        instead.append(np.where(counts.columns.isin(done[own]), -1, matched).argmax())
    return counts.columns[instead].to_numpy(float)
