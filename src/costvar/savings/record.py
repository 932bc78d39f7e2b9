"""What is stored of an initiative: rates and monthly sums, and nothing of any one patient.

A month is a number, 12 * year + month - 1. An item is known by the hash of its name.
"""

from datetime import date
from typing import Final, Literal

from pydantic import BaseModel, field_serializer

from costvar.savings.constants import FEWEST_STAYS

BASELINE_FORMAT: Final = 1


class Rates(BaseModel):
    """A stay's expected amount: a multiplier for each of its groups, times exp(slopes · facts)."""

    factors: dict[str, dict[str, float]]  # The level "" stands for the small groups and the new.
    slopes: dict[str, float]
    centres: dict[str, float]
    dispersion: float  # The variance of a stay's amount, over its mean.


class Series(BaseModel):
    """Each baseline month's sum, beside what its patients lead one to expect."""

    months: list[int]
    observed: list[float]
    expected: list[float]
    dispersion: float


class Unit(BaseModel):
    """An item's unit of billing, in the year before the start."""

    prices: dict[str, float]  # By facility. "" stands for the small ones and the new.
    usual: float  # How many a stay had, if it had any.


class Member(BaseModel):
    """An item that the initiative is about, or a substitute that was known before it."""

    codes: list[str]
    unit: Unit


class Other(BaseModel):
    """An item that may yet become a substitute, in units."""

    unit: Unit
    is_daily: bool
    rates: dict[str, float]  # By DRG family: for a day if it is daily, else for a stay.
    series: Series  # In the families that use the initiative's item.
    beside: float  # Observed over expected, in the stays that had the initiative's item.


class Worth(BaseModel):
    """How a change in use is turned into money."""

    # For an item with no cost line, or one whose use saves money: the net cost of one use.
    effect: float | None = None
    effect_error: float = 0  # As a share of it.
    families: list[str] | None = None  # Those in which that cost was estimated.
    displaced: float = 0  # The share of its cost that goes to another bed when it is not used.
    basket: dict[str, float] = {}  # For a price: what one of each other bought item cost.
    following: float = 0  # Days and complications, as a share of the item's own cost.
    variable: float | None = None


class Baseline(BaseModel):
    source: str  # The DRG system and cost basis, without which its rates mean nothing.
    worth: Worth
    members: dict[str, Member]
    rates: Rates
    series: Series
    past: dict[int, tuple[int, float, float]]  # Stays, expected and actual, in its own families.
    course: float  # What a stay that has the item has of it.
    shares: dict[str, float]  # Of each family's stays, those that had it.
    main_families: list[str]
    categories: list[str]  # Where substitutes are sought.
    displaced: list[str]  # Items that `Worth.displaced` already allows for.
    common: list[str]  # Every item that was in use. Any other is new.
    others: dict[str, Other]
    outcomes: dict[str, Rates]


class Sums(BaseModel):
    """Money in a set of stays. A substitute's rise over its own baseline is part of `actual`."""

    stays: int
    baseline: float
    actual: float
    noise: float  # The variance that chance gives to `actual`.
    substitutes: dict[str, float]  # What each was expected to cost.


class Month(BaseModel):
    """A closed month. It changes only if its `facts` do, or the baseline."""

    held_stays: int = 0  # Those of its families, whichever initiative counts them.
    facts: tuple[int, float, float]  # Its own stays, and the units and money on the items' lines.
    sums: Sums
    catch_up: Sums | None = None  # Earlier months' part of a substitute that this one revealed.
    outcomes: dict[str, tuple[float, float, float, float]] = {}  # Weight, O, E and O's variance.
    shares: dict[str, dict[str, tuple[int, float, float]]] = {}  # Stays, baseline, actual.
    earlier_saving: float | None = None
    restated_because: str | None = None

    @field_serializer("shares")
    def _large_shares(self, shares: dict[str, dict[str, tuple]]) -> dict[str, dict[str, tuple]]:
        """What rests on a few stays is never stored, but read again while the extract has it."""
        return {
            level: {name: sums for name, sums in cells.items() if sums[0] >= FEWEST_STAYS}
            for level, cells in shares.items()
        }

    @field_serializer("outcomes")
    def _large_outcomes(self, outcomes: dict[str, tuple]) -> dict[str, tuple]:
        return outcomes if self.sums.stays >= FEWEST_STAYS else {}

    @property
    def parts(self) -> list[Sums]:
        return [self.sums, self.catch_up] if self.catch_up else [self.sums]

    @property
    def saving(self) -> float:
        return round(sum(part.baseline - part.actual for part in self.parts), 2)

    def replaces(self, closed: "Month", because: str) -> None:
        """Keep beside it the figure that it changes, or else what was kept beside that one."""
        is_changed = self.saving != closed.saving
        self.earlier_saving = closed.saving if is_changed else closed.earlier_saving
        self.restated_because = because if is_changed else closed.restated_because


class Substitute(BaseModel):
    name: str
    unit: Unit
    since: int


class Record(BaseModel):
    format_version: Literal[1] = BASELINE_FORMAT
    finding_id: str
    order: int  # Of two initiatives on one item, the first that was recorded keeps the money.
    labels: dict[str, str | None]
    drg_family: str | None  # None for a whole practice.
    is_price: bool
    money_at_stake: float
    starts_on: date
    baseline: Baseline | None = None
    substitutes: dict[str, Substitute] = {}
    months: dict[int, Month] = {}
    restated_by: float | None = None
    restated_because: str | None = None
    other_starts: dict[date, "Record"] = {}  # As it stood under each start that it has had.

    @property
    def first_month(self) -> int:
        return 12 * self.starts_on.year + self.starts_on.month - 1
