"""Each facility's, service's and provider's whole-stay cost and days against their peers'."""

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy.special import ndtr

from costvar.opportunities import constants
from costvar.opportunities.shrinkage import Ratios, Z, q_values, ratio, real_variance
from costvar.opportunities.stays import numbered, sums

KEY = ["level", "measure", "entity_id", "drg_family"]
SCHEMA = pa.schema(
    [(name, pa.string()) for name in (*KEY, "outlier")]
    + [(name, pa.float64()) for name in ("ratio", "ratio_low", "ratio_high")]
    + [("is_all_families", pa.bool_())]
)


def ratios(totals: pd.DataFrame) -> pd.DataFrame:
    """A row in `SCHEMA` for each of one level's and one measure's totals."""
    totals = totals.sort_values(KEY, ignore_index=True)
    stays, expected, squares, size, room = (
        totals[name].to_numpy(float)
        for name in ("stays", "expected", "squares", "expected_squares", "room")
    )
    gaps, family = totals["observed"].to_numpy(float) - expected, numbered(totals["drg_family"])
    within = np.maximum(squares - gaps**2 / stays, 0)
    usual = ratio(sums(family, within), sums(family, size * (1 - 1 / stays)), 1) * size
    # Scattered stays widen their own entity's interval. A few alike by luck do not narrow it.
    noise = np.maximum(usual, ratio(within * stays, stays - 1)) * room + 1e-9 * expected**2
    is_large = stays > constants.FEW
    variance, _ = real_variance(gaps[is_large], expected[is_large], noise[is_large])
    shrunk = Ratios.shrunk(gaps, expected, noise, max(variance, constants.MISFIT**2))
    low, high = (shrunk.mean - Z * shrunk.error).clip(0), shrunk.mean + Z * shrunk.error
    p_values = 2 * ndtr(-np.abs(gaps) / np.sqrt(noise))
    differs = q_values(np.where(is_large, p_values, np.nan)) <= constants.HABIT_RATE
    outlier = np.select([differs & (low > 1), differs & (high < 1)], ["high", "low"], "none")
    return totals.assign(ratio=shrunk.mean, ratio_low=low, ratio_high=high, outlier=outlier)
