"""Sets of items that stand in for each other, from how seldom they share a stay."""

import numpy as np

from costvar.opportunities import constants
from costvar.opportunities.shrinkage import Array, Index, ratio


def _at_most(together: Array, by_chance: Array, errors: float) -> Array:
    return ratio(together + errors * np.sqrt(together + 1), by_chance, 1)


def exclusive_sets(together: Array, by_chance: Array) -> Index:
    """A label for each item, from each pair's count of shared stays and what chance would give.

    No two of an implant's many sizes are common enough to show it. So sets grow on weak evidence,
    and each member must then clearly exclude all the rest.
    """
    label, counts = np.arange(len(together)), np.array([together, by_chance], float)
    distance = _at_most(counts[0], counts[1], 1)
    while distance.flat[nearest := int(distance.argmin())] < constants.APART:
        kept, gone = divmod(nearest, len(label))
        label[label == gone] = kept
        pooled = counts[:, kept] + counts[:, gone]
        pooled[:, [kept, gone]] = 0
        for at, row in ((kept, pooled), (gone, 0 * pooled)):
            counts[:, at] = counts[:, :, at] = row
            distance[at] = distance[:, at] = _at_most(row[0], row[1], 1)
    others = (label[:, None] == label) & (by_chance > 0)
    most = _at_most((together * others).sum(1), (by_chance * others).sum(1), constants.CLEAR)
    return np.where(most < constants.APART, label, len(label) + np.arange(len(label)))
