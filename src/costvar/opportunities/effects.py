"""What a choice costs, net: its own price, and what follows it, pooled over all DRG families."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import ndtr, ndtri

from costvar.opportunities import constants
from costvar.opportunities.contrasts import OUTCOMES, Costs, Family, prices
from costvar.opportunities.items import Choice
from costvar.opportunities.regression import Estimate
from costvar.opportunities.search import Search
from costvar.opportunities.shrinkage import Array, Flags, q_values, ratio
from costvar.opportunities.stays import numbered, sums

ROUTES = ("direct", "days", "complications")
BLOCK = 400  # Exposures held dense at once.


class Effects:
    """`rows` has each family and choice that is wanted, and `found` the estimates for them."""

    def __init__(
        self, families: Sequence[Family], choices: Sequence[Choice], wanted: Flags
    ) -> None:
        self.families, self.choices = families, choices
        self.hours = np.array([each.usual_hours for each in choices])
        is_daily = np.array([each.needs_equal_days for each in choices])
        blocks = [
            (at, chosen[start : start + BLOCK])
            for at in range(len(families))
            for chosen in (np.flatnonzero(wanted[:, at] & side) for side in (is_daily, ~is_daily))
            for start in range(0, len(chosen), BLOCK)
        ]
        tables, found, parts = zip(*(self._weigh(*block) for block in blocks), strict=True)
        self.rows = rows = pd.concat(tables, ignore_index=True)
        own = {name: Estimate.joined([each[name] for each in found]) for name in found[0]}
        # One effect serves all families, but for one whose own clearly differs.
        choice = numbered(rows["choice"])
        departs = own["direct_test"].departs(choice, 1) | own["days_test"].departs(choice, 1)
        self.block = block = numbered(choice, np.where(departs, rows["family"], -1))
        precision = {
            "direct": rows["usual_cost"].to_numpy() ** -2,
            "days": rows["usual_days"].to_numpy(),
        }
        self.found = {
            name: each.pooled(block, precision.get(name, 1), name not in OUTCOMES)
            for name, each in own.items()
        }
        weights = own["direct"].information * precision["direct"]
        self.direct_parts = np.column_stack(
            [sums(block, weights * each) for each in np.vstack(parts).T]
        )

    def _weigh(
        self, at: int, chosen: np.ndarray
    ) -> tuple[pd.DataFrame, dict[str, Estimate], Array]:
        family, choices = self.families[at], [self.choices[each] for each in chosen]
        amounts, hours = np.zeros((2, len(family.rows), len(choices)))
        insides = [(each, slice(each.starts[at], each.starts[at + 1])) for each in choices]
        users, had, ordered = (
            np.concatenate([getattr(each, name)[inside] for each, inside in insides])
            for name in ("users", "amounts", "hours")
        )
        columns = np.repeat(range(len(choices)), [each.stop - each.start for _, each in insides])
        cells = family.stays.place[users] - family.stays.place[family.rows[0]], columns
        amounts[cells], hours[cells] = had, ordered
        byte, bit = np.divmod(family.rows, 8)
        eligible = np.column_stack([each.packed[byte] for each in choices]) >> 7 - bit[:, None] & 1
        is_daily = choices[0].needs_equal_days
        table = pd.DataFrame(
            {
                "family": at,
                "choice": chosen,
                "is_daily": is_daily,
                "usual_cost": family.cost.mean(),
                "usual_days": family.days.mean(),
                "exposed": (amounts > 0).sum(axis=0),
                "deaths": family.mishaps[:, 3] @ (amounts > 0),
                "median_order_hours": self.hours[chosen, 0],
            }
        )
        return table, *family.weigh(amounts, 1.0 * eligible, hours, self.hours[chosen], is_daily)

    def _tests(self, is_priced: Flags, among: Flags) -> tuple[Array, Array]:
        """Each route's p and q. False discoveries are controlled `among` these, and the rest."""
        hours, days = self.rows["median_order_hours"].to_numpy(), self.found["days_test"].z
        is_timed = np.isfinite(hours) & ~self.rows["is_daily"].to_numpy()
        # A long stay collects orders, so more days must also show past a landmark.
        longer = np.minimum(days, self.found["landmark"].z).clip(0) * is_timed
        # A late order may be the response to a complication.
        is_early = is_timed & (hours <= 24)
        complications = self.found["complications_test"].z * is_early
        is_rescue = self.found["later"].exceeds(constants.FAR_MORE ** (1 + is_early))
        direct = self.found["direct_test"].z * ~is_priced
        z = np.column_stack([direct, np.where(days < 0, days, longer), complications])
        p = 2 * ndtr(-np.abs(z) * ~is_rescue[:, None])
        first = np.unique(self.block, return_index=True)[1]
        q = (
            pd.DataFrame(p[first])
            .groupby(among[first])
            .transform(lambda each: q_values(each.to_numpy()))
        )
        return p, q.to_numpy()[self.block]

    def net_costs(self, costs: Costs, search: Search) -> pd.DataFrame:
        """`rows`, with the item's own price and each route that is shown to change its cost."""
        choices, rows, block, items = self.choices, self.rows, self.block, search.model.items
        family, choice, exposed = (
            rows[name].to_numpy() for name in ("family", "choice", "exposed")
        )
        own = np.array([each.price + each.brings for each in choices])[choice, family]
        is_priced = np.array([each.price.any() for each in choices])[choice]
        p, q = self._tests(is_priced, np.isin(choice, search.candidates))
        is_shown = q.min(axis=1) <= constants.EFFECT_RATE
        # What follows two choices that go together cannot be told apart, so the dearer has it all.
        shown = {choices[at] for at in choice[is_shown]}
        is_shown &= np.array([shown.isdisjoint(each.leads) for each in choices])[choice]

        mixes = [
            self.direct_parts,
            *(prices(self.families, each)[family] for each in (True, False)),
        ]
        totals = np.column_stack([mix[:, :-1].sum(axis=1) for mix in mixes])
        units = np.column_stack(
            [np.ones(len(rows)), rows["usual_days"] * totals[:, 1], totals[:, 2]]
        )
        effects = np.column_stack([self.found[name].value for name in ROUTES]) * units
        variances = np.column_stack([self.found[name].variance for name in ROUTES]) * units**2
        counts = is_shown[:, None] & (p < 0.05)
        # If it does cost that much, those who use it most must cost more than their colleagues.
        claims = [
            ratio(np.bincount(choice, each * exposed), np.bincount(choice, exposed))
            for each in (own, (effects * counts).sum(axis=1))
        ]
        shares = np.ones(len(choices))
        for at in np.unique(choice[is_shown]):
            shares[at] = search.borne_out(at, claims[0][at], claims[1][at])
        is_contradicted = shares[choice] == 0
        counts &= ~is_contradicted[:, None]
        values = effects * counts * shares[choice, None]
        item = np.array([each.members[0] for each in choices])[choice]
        parts = items.parts(item, own, costs.place(items.table["cost_category"]), len(costs.names))
        for mix, scale in zip(
            mixes, ratio(values * np.sign(totals), np.abs(totals)).T, strict=True
        ):
            parts += mix * scale[:, None]
        excess, pricing = own + values.sum(axis=1), constants.PRICING * values[:, 1:].sum(axis=1)
        error = np.sqrt((variances * counts).sum(axis=1) + pricing**2)
        # A route that is not shown may hold a cost too. Beside a price, it is taken to be small.
        unshown = np.minimum(
            (variances * ~counts).sum(axis=1),
            np.where(is_priced, constants.PRICING * own, np.inf) ** 2,
        )
        # A price and what it saves may nearly cancel, so the sign is settled over all families.
        margin = -ndtri(constants.EFFECT_RATE / 2) * sums(block, exposed * error)
        return rows.assign(
            item=item,
            excess=excess,
            excess_error=np.sqrt(error**2 + unshown),
            pricing_error=np.abs(pricing),
            gross=np.abs(own) + np.abs(values).sum(axis=1),
            own_cost=np.where(is_priced, own, np.nan),
            through_days=values[:, 1],
            through_complications=values[:, 2],
            complication_gap=effects[:, 2] / rows["usual_cost"],
            severity_gap=np.expm1(self.found["severity"].value),
            parts=list(parts),
            costs=np.sign(excess) * sums(block, exposed * excess) > margin,
            is_shown=is_shown,
            is_contradicted=is_contradicted,
            p_value=(p.min(axis=1) * len(ROUTES)).clip(max=1) * ~is_priced,
            q_value=q.min(axis=1) * ~is_priced,
        )
