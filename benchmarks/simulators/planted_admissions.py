"""Real admissions (`sih_stays`, under COSTVAR_PUBLIC_DATA), with planted providers and habits.

The stays keep their real diagnoses, days, deaths, hospitals and intensive care.
"""

import json
import os
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit

STAYS_A_PROVIDER = 150
HABITS, DECOYS = 12, 30


def write_admissions(folder: Path, seed: int) -> None:
    source = Path(os.environ["COSTVAR_PUBLIC_DATA"]) / "sih_stays"
    shutil.copytree(source, folder, copy_function=shutil.copyfile, dirs_exist_ok=True)
    folder.chmod(0o700)
    rng = np.random.default_rng(seed)
    stays = pd.read_parquet(source / "encounters.parquet")
    # Billing lags, so the last months are not whole.
    stays = stays[pd.to_datetime(stays["discharged_at"]).between("2016-01-01", "2016-09-30")]
    days = (pd.to_datetime(stays["discharged_at"]) - pd.to_datetime(stays["admitted_at"])).dt.days
    days, died = days.to_numpy() + 0.5, (stays["discharge_disposition"] == "died").to_numpy()
    sizes = stays.groupby("facility_id")["encounter_id"].transform("size") // STAYS_A_PROVIDER + 1
    stays["provider_id"] = stays["facility_id"].astype(str) + "-" + rng.integers(sizes).astype(str)
    provider, names = pd.factorize(stays["provider_id"])
    family = pd.read_parquet(source / "drgs.parquet").set_index("encounter_id")["drg_code"]
    family = pd.factorize(family[stays["encounter_id"]])[0]

    lines, truth = [], []
    for item in range(HABITS + DECOYS):
        lever = ("use", "quantity")[item % 2]
        price = float(np.exp(rng.uniform(np.log(30), np.log(300)))) / (1 if lever == "use" else 15)
        habit = rng.normal(0, 0.7 * (item < HABITS), len(names))
        need = rng.normal(0, 0.4, family.max() + 1)[family] + 0.4 * died

        def mean(habits: np.ndarray, lever: str = lever, need: np.ndarray = need) -> np.ndarray:
            if lever == "use":
                return expit(-2.2 + need + 0.4 * np.log(days) + habits)
            return 0.5 * days * np.exp(need + 0.4 * habits)

        own = mean(habit[provider])
        units = rng.binomial(1, own) if lever == "use" else rng.poisson(own)
        peers = np.mean([mean(habit[rng.permutation(provider)]) for _ in range(40)], axis=0)
        money = price * np.bincount(provider, own - peers).clip(0).sum()
        code = f"ITEM_{item}"
        truth.append(
            {
                "codes": [code],
                "lever": lever,
                "owner": "provider",
                "tags": [],
                "true_money": money * (item < HABITS),
            }
        )
        line = {
            "item_code": code,
            "cost_category": "Pharmacy",
            "quantity": units,
            "direct_cost": units * price,
        }
        lines.append(stays[["encounter_id"]].assign(**line)[units > 0])

    for path in source.glob("*.parquet"):
        table = stays if path.stem == "encounters" else pd.read_parquet(path)
        table = table[table["encounter_id"].isin(stays["encounter_id"])]
        pd.concat([table, *(lines if path.stem == "costs" else [])]).to_parquet(
            folder / path.name, index=False
        )
    (folder / "truth.json").write_text(json.dumps({"simulated": True, "practices": truth}))
