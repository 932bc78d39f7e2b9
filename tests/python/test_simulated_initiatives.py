"""The simulator's stated savings, against the cost lines of two worlds with the same luck."""

import numpy as np

from benchmarks.simulators.second_system import care, initiatives, records, savings


def test_true_savings_are_the_difference_between_two_worlds():
    rng = np.random.default_rng(0)
    s, items, tried = initiatives.stage(12_000, rng)
    items = {name: item for name, item in items.items() if not item.trap.startswith("Items")}
    book = records.code_book(items, rng)
    start = np.datetime64("2025-01-01")
    # Worlds that differ in days would differ in every daily item.
    tried = [t for t in tried if t.start == start and not initiatives.acts_on_days(items[t.item])]
    stated = savings.entries(tried, items, s, book)
    otherwise = items | {name: item for t in tried for name, item in t.otherwise.items()}
    old, new = (care.treat(savings.at_held_prices(w, start), s, 0)[1] for w in (otherwise, items))
    listed = care.treat(items, s, 0)[1]
    paid = listed.copy()
    for each in tried:
        initiatives.record(each, items, paid, book)

    assert {each.case for each in tried} >= set(initiatives.WORKED)
    for each, entry in zip(tried, stated, strict=True):
        item = items[each.item]
        own = [*each.otherwise, *(n for n in items if items[n].after == f"-{item.name}")]
        own += ["Ward bed day"] * (item.category == "icu")
        numbers = [list(items).index(name) for name in own]
        worlds = (listed, paid) if item.lever == "price" else (old, new)
        lines = [world[world["item"].isin(numbers)] for world in worlds]
        without, with_it = (np.bincount(part.stay, part.cost, s.n) for part in lines)
        saved = (without - with_it)[item.rows]
        noise = np.sqrt(np.sum(saved**2))
        assert abs(saved.sum() - entry["true_saving"]) <= 3.5 * noise + 0.1, entry["name"]
