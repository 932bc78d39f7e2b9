"""Every number that the measure of savings chooses. docs/savings.md gives the reasons."""

MOST_MONTHS, FEWEST_MONTHS = 24, 12  # Complete months before the start that make a baseline.
FEWEST_STAYS = 11  # No rate is fitted or stored for a smaller group, or a rarer item.
CLEAR = 4.0  # The z past which a diagnosis needs a term of its own.
RISE = 2.5  # The z past which another item has risen since the start.
ODDS = 4.0  # The log odds past which that rise lies where the initiative's item fell.
TIED = 0.6  # The correlation, at equal days, past which one kind of day displaces another.
LEAP = 1.8  # A unit whose cost has changed by this factor may be another unit.
RECENT_MONTHS = 3  # The latest months that show whether a saving is slipping.
EDGE_MONTHS = 3  # The first months of an extract, which may lack stays that began before it.
