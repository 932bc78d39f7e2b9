"""Every number that the model chooses. docs/method.md gives each one's reason and its effect."""

HABIT_RATE = 0.01  # False discoveries allowed among habits, and among outliers in `variation`.
EFFECT_RATE = 0.01  # The same, among effects on days, complications and unitemised cost.
MISFIT = 0.03  # The model may miss an owner's expected use by this share, however many stays.
UNSEEN = 1.0  # What the record misses of a patient, as a multiple of what it shows.
FAR_MORE = 2.0  # Users who die, or have complications, this many times as often are other patients.
TOGETHER = 0.04  # The share of an item's scatter that a dearer one must explain to be held fixed.
WHOLLY = 0.5  # The share past which the item is part of the dearer ones.
APART = 0.3  # Substitutes share stays under this share as often as chance would have it.
CLEAR = 4.0  # The z past which a diagnosis, a family or a year needs a term of its own.
FEW = 10  # Fewer stays than this form no group of like patients, and show nothing.
NEGLIGIBLE = 0.1  # The share of a stay's cost under which an item that nobody varies has no effect.
PRICING = 0.15  # The standard error, as a share, of what a day or a complication costs.
DAILY = 0.4  # An item whose quantity grows with this power of the days is given by the day.
