"""The table that both methods return: a base row for each scored stay, and its SHAP values."""

from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from costvar.intervals.stays import Array

BASE, OTHERS = 0, -1  # The feature ids of the base value, and of all features but the top ones.
TOP_FEATURES = 20

SCHEMA = pa.schema(
    {
        "stay_id": pa.int32(),
        "cohort_id": pa.int32(),
        "feature_id": pa.int32(),
        "shap_value": pa.float64(),
        "fold": pa.int32(),
        "lower_cost": pa.float64(),
        "predicted_cost": pa.float64(),
        "upper_cost": pa.float64(),
    }
)


def indicator(feature_ids: Array) -> Array:
    """The ids of the indicators that these features are missing. `shap_values` reads them back."""
    return OTHERS - feature_ids


class Explanation(NamedTuple):
    """The SHAP values of one DRG: a row for each stay and a column for each feature."""

    cohort_id: int
    stay_ids: Array
    feature_ids: Array
    values: Array

    def top(self) -> "Explanation":
        """The features that matter most in this DRG, and one column for the rest."""
        importance = np.abs(self.values).mean(axis=0)
        top = np.lexsort((self.feature_ids, -importance))[:TOP_FEATURES]
        kept = self.values[:, top]
        return self._replace(
            feature_ids=np.append(self.feature_ids[top], OTHERS),
            values=np.column_stack([kept, self.values.sum(axis=1) - kept.sum(axis=1)]),
        )


def table(stays: pd.DataFrame, explanations: list[Explanation]) -> pd.DataFrame:
    """`stays` has the columns of the schema but `feature_id`, with the base as its `shap_value`."""
    bases = stays.assign(feature_id=BASE)
    if not explanations:
        return bases
    parts = [
        (ids.repeat(len(features)), np.full(values.size, drg), np.tile(features, len(ids)), values)
        for drg, ids, features, values in explanations
    ]
    columns = [np.concatenate(column, axis=None) for column in zip(*parts, strict=True)]
    rest = pd.DataFrame(dict(zip(SCHEMA.names, columns, strict=False)), copy=False)
    return pd.concat([bases, rest], ignore_index=True)
