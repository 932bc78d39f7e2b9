"""Every number that the measure of savings chooses. docs/savings.md gives the reasons."""

MOST_MONTHS, FEWEST_MONTHS = 24, 12  # Complete months before the start that make a baseline.
FEWEST_STAYS = 11  # No rate is fitted or stored for a smaller group, or a rarer item.
FEWEST_PRICES = 11  # Other items whose median price shows how the market moves.
CLEAR = 4.0  # The z past which a diagnosis needs a term of its own.
RISE = 1.5  # The z past which another item may have risen since the start.
ODDS = 8.0  # The log odds, from all the evidence, past which it is a substitute.
ONE_FOR_ONE = 0.3  # How far from one unit for another a bed may be, and still displace the other.
LEAP = 1.8  # A unit whose cost has changed by this factor may be another unit.
RECENT_MONTHS = 3  # The latest months that show whether a saving is slipping.
EDGE_MONTHS = 3  # The first months of an extract, which may lack stays that began before it.
