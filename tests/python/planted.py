"""Small DRG families with known effects, written apart from the demo hospital's simulator.

Simulators disagree on how orders are timed, how effects scale and what is recorded. Each of those
is a field of `Style`, so that the estimator cannot lean on one convention.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from hospital_tables import find_rows

DRIVERS = ("early", "late", "longer", "late_longer", "shorter", "cheaper", "implant", "harmful")


@dataclass(frozen=True)
class Style:
    stays: int = 1200
    providers: int = 12
    timing: str = (
        "clock"  # clock: lost if the stay ends first; squeezed: sooner; share: of the stay
    )
    multiplies: bool = False
    pace: float = 0.15
    noise: float = 0.15
    spread: float = 1.2  # Of providers' log odds.
    size: float = 1.0
    lean: float = 0.0  # How far a driver goes to sicker patients.
    seen: float = 0.75  # The correlation of severity with what is measured of it.
    flags: bool = True
    coded: float = 0.9  # How often a complication or a subtype reaches the record.
    copies: int = 2  # Of each harmless kind of order.


class Planted:
    """One family. `truth` has each exposure's name, and a driver's cost per exposed stay."""

    def __init__(self, seed, drivers=(), style=None, name="F"):
        self.rng, self.style, self.name = np.random.default_rng(seed), style or Style(), name
        rng, style, n = self.rng, self.style, self.style.stays
        self.provider = rng.choice(style.providers, n, p=rng.dirichlet([6] * style.providers))
        self.pace = rng.normal(size=style.providers)
        self.seen, self.hidden = rng.normal(size=(2, n))
        self.severity = style.seen * self.seen + np.sqrt(1 - style.seen**2) * self.hidden
        self.subtype = rng.random(n) < np.where(self.provider % 4 == 0, 0.6, 0.08)
        logged = 1.35 + 0.25 * self.severity + 0.2 * self.subtype + rng.normal(0, 0.35, n)
        self.days = np.exp(logged + style.pace * self.pace[self.provider])
        self.scale = np.exp(
            0.1 * self.severity + 0.3 * self.subtype + rng.normal(0, style.noise, n)
        )
        self.added, self.risk = np.zeros(n), _expit(-2.3 + 0.6 * self.severity)
        self.orders, self.truth = {}, {}
        for driver in sorted(drivers, key=lambda name: "longer" not in name and name != "shorter"):
            self._plant(driver)
        self.complicated = rng.random(n) < self.risk
        self.days = self.days + self.complicated * rng.gamma(4, 1, n)
        self.added += 4000 * self.complicated
        self._add_harmless()

    def cost(self):
        return (4000 + 1800 * self.days) * self.scale + self.added

    def habit(self, extra=0.0, leaning=None):
        leaning = self.rng.normal(size=self.style.providers) if leaning is None else leaning
        return self.chance(_expit(-0.5 + self.style.spread * leaning[self.provider] + extra))

    def chance(self, chances):
        return self.rng.random(self.style.stays) < chances

    def order(self, name, wanted, late=False, role="order"):
        """Places an order and returns who got it. Its hour is fixed once the stay's length is."""
        draw = self.rng.random(self.style.stays)
        hours = 48 + 48 * draw if late else 36 * draw
        if self.style.timing == "clock":
            wanted = wanted & (hours < 24 * self.days)
        share = 0.4 + 0.5 * draw if late else 0.25 * draw
        self.orders[name] = (role, wanted, hours, share)
        return wanted

    def _plant(self, name):
        before, size = self.cost(), self.style.size
        used = self.order(
            name, self.habit(self.style.lean * self.severity), late=name.startswith("late")
        )
        if name in ("longer", "late_longer"):
            self.days = self.days + used * size * (
                0.3 * self.days if self.style.multiplies else 1.3
            )
        elif name == "shorter":
            self.days = self.days * (1 - used * 0.25 * size)
        elif name == "harmful":
            self.risk = self.risk + 0.2 * used
            self.added = self.added + 1500 * size * used
        elif self.style.multiplies and name != "implant":
            self.scale = self.scale * (1 + used * size * (-0.15 if name == "cheaper" else 0.2))
        else:
            self.added = self.added + used * size * {"cheaper": -1500, "implant": 4000}.get(
                name, 2200
            )
        self.truth[name] = (self.cost() - before)[used].mean() + (name == "harmful") * 0.2 * 11500
        if name == "implant":
            self.orders[name] = ("order", used, np.nan * self.days, np.nan * self.days)
        if name == "early":
            self.order("companion", self.chance(np.where(used, 0.9, 0.05)))

    def _add_harmless(self):
        rng, style = self.rng, self.style
        for copy in range(style.copies):
            self.order(f"free {copy}", self.habit())
            self.order(f"free_late {copy}", self.habit(), late=True)
            paced = 0.8 * self.pace + 0.6 * rng.normal(size=style.providers)
            self.order(f"paced {copy}", self.habit(leaning=paced))
            self.order(f"sick_habit {copy}", self.habit(0.9 * self.severity))
            self.order(f"coding {copy}", self.habit(), role="condition")
            for twin in "abc":
                self.order(f"sick {copy}{twin}", self.chance(_expit(-1.5 + 1.1 * self.severity)))
                self.order(f"noise {copy}{twin}", self.chance(rng.uniform(0.02, 0.1)))
            keenness = np.exp(0.7 * rng.normal(size=style.providers))[self.provider]
            for name, hazard in ((f"daily {copy}", 0.06), (f"daily_habit {copy}", 0.08 * keenness)):
                wait = rng.exponential(1 / hazard, style.stays)
                self.orders[name] = ("order", wait < self.days, 24 * wait, wait / self.days)
        self.order("rescue", self.chance(np.where(self.complicated, 0.7, 0.02)), late=True)
        self.order("rescue_habit", self.habit(np.where(self.complicated, 2, -2.5)), late=True)
        self.order("watchful", self.habit(1.5 * self.complicated), late=True)
        self.order("specialist", self.chance(np.where(self.subtype, 0.85, 0.05)))
        self.added = self.added + 2000 * self.order("uniform", self.chance(0.4))
        self.recorded = self.complicated & self.chance(style.coded)
        role = "complication" if style.flags else "unflagged"
        self.orders["sepsis"] = (role, self.recorded, np.nan * self.days, np.nan * self.days)

    def tables(self):
        """The family's stays and orders, with one total for each stay."""
        n, style = self.style.stays, self.style
        shown = np.where(self.subtype, self.chance(style.coded), self.chance((1 - style.coded) / 2))
        cost = np.maximum(self.cost(), 500)
        guess = np.exp(0.3 * style.seen * self.seen + 0.35 * shown + self.rng.normal(0, 0.08, n))
        stays = pd.DataFrame(
            {
                "stay_id": np.arange(n),
                "drg_family": self.name,
                "provider_id": np.char.add(self.name, self.provider.astype(str)),
                "facility_id": "A",
                "diagnosis_id": np.where(shown, 9, self.rng.integers(1, 4, n)),
                "cost": cost,
                "variable_cost": 0.6 * cost,
                "expected_cost": guess * cost.mean() / guess.mean(),
                "expected_days": guess * 4,
                "days": self.days,
                "late_diagnoses": self.recorded,
                "has_complication": self.recorded if style.flags else np.nan,
                "has_death": self.chance(0.002),
                "has_facility_discharge": self.chance(0.2),
                "has_readmission": self.chance(0.1),
                "is_cut_short": False,
            }
        )
        orders = []
        for name, (role, used, hours, share) in self.orders.items():
            if style.timing == "share":
                hours = share * 24 * self.days
            first = np.minimum(hours, (0.9 if style.timing == "squeezed" else 1) * 24 * self.days)
            first = hours if name.startswith("daily") else first
            rows = {"stay_id": np.flatnonzero(used), "first_hours": first[used]}
            orders.append(pd.DataFrame(rows).assign(name=name, role=role))
        room = np.minimum(1800 * self.days * self.scale, cost)
        lines = pd.DataFrame({"stay_id": np.arange(n), "room": room, "other": cost - room})
        lines = lines.melt("stay_id", var_name="cost_category", value_name="cost")
        return {"stays": stays, "had": pd.concat(orders), "unnamed": lines}


def _expit(log_odds):
    return 1 / (1 + np.exp(-log_odds))


def findings(families, change=lambda tables: tables):
    """The judged rows of some families, with each exposure's name, sort and true cost."""
    parts = [family.tables() for family in families]
    for at, part in enumerate(parts):
        for table in part.values():
            table["stay_id"] += 100_000 * at
    tables = {
        name: pd.concat([part[name] for part in parts], ignore_index=True) for name in parts[0]
    }
    rows = find_rows(**change(tables)).query("not is_owner").copy()
    rows["sort"] = rows["name"].str.split().str[0]
    truth = {
        (family.name, name): cost for family in families for name, cost in family.truth.items()
    }
    rows["truth"] = [
        truth.get(key, np.nan) for key in zip(rows["drg_family"], rows["name"], strict=True)
    ]
    return rows
