"""How close measured savings come to the truth, on the second simulator's initiatives.

python -m benchmarks.savings FOLDER --seeds 201 210
"""

import argparse
import json
import shutil
from pathlib import Path

import pandas as pd

from benchmarks.builds import build, read
from benchmarks.simulators.second_system import write_initiatives

WORKED = ["less_use", "smaller_quantity", "cheaper_product", "lower_price"]


def accept(folder: Path) -> pd.DataFrame:
    """The simulator's initiatives, each with the practice that a committee would have accepted."""
    truth = pd.DataFrame(json.loads((folder / "input/initiatives.json").read_text()))
    items = read(folder, "from costvar_work.int_items order by code_id")
    truth["finding_id"] = [
        items["price_practice_id" if lever == "price" else "practice_id"][
            items.code.isin(codes)
        ].iloc[0]
        for lever, codes in zip(truth.lever, truth.codes, strict=True)
    ]
    verdicts = truth[["finding_id", "starts_on"]].assign(verdict="accepted")
    verdicts.to_csv(folder / "input/verdicts.csv", index=False)
    return truth


def measure(folder: Path, seed: int) -> pd.DataFrame:
    write_initiatives(folder / "input", 45_000, seed)
    build(folder, folder / "input", "+int_items")
    truth = accept(folder)
    build(folder, folder / "input", "+initiatives")
    return truth.drop(columns=["lever", "starts_on"]).merge(read(folder, "from marts.initiatives"))


def report(found: pd.DataFrame) -> str:
    found = found.fillna({"saving": 0, "saving_low": 0, "saving_high": 0})
    found["error"] = (found.saving / found.true_saving - 1).abs().where(found.case.isin(WORKED))
    found["holds"] = found.true_saving.between(found.saving_low, found.saving_high)
    found["is_clear"] = found.saving_low > 0
    found["is_concern"] = found.status == "quality_concern"
    kinds = found.case.isin(WORKED).map({True: "all that worked", False: "all that did not"})
    scores = (
        pd.concat([found, found.assign(case=kinds)])
        .groupby("case")
        .agg(
            count=("saving", "size"),
            median_error=("error", "median"),
            saving=("saving", "sum"),
            true_saving=("true_saving", "sum"),
            holds=("holds", "mean"),
            clear=("is_clear", "sum"),
            concern=("is_concern", "sum"),
        )
    )
    totals = found[found.case.isin(WORKED)].groupby("seed")[["saving", "true_saving"]].sum()
    ratios = (totals.saving / totals.true_saving).round(2).tolist()
    return f"{scores.round(3).to_string()}\nEach system's total over its truth: {ratios}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", type=int, nargs=2, default=[201, 210], metavar=("FIRST", "LAST"))
    parser.add_argument("--keep", action="store_true", help="keep each input and warehouse")
    options = parser.parse_args()

    found = []
    for seed in range(options.seeds[0], options.seeds[1] + 1):
        folder = options.folder.resolve() / f"initiatives_{seed}"
        found.append(measure(folder, seed).assign(seed=seed))
        if not options.keep:
            shutil.rmtree(folder)
    if options.keep:
        pd.concat(found).to_pickle(options.folder / "initiatives.pickle")
    print(report(pd.concat(found, ignore_index=True)))


if __name__ == "__main__":
    main()
