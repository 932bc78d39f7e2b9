"""The planted exposures, the lagged effect and the providers, as written to truth.json."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from costvar.demo import catalog
from costvar.demo.course import Columns
from costvar.demo.habits import LAGGED_LOG_DAYS
from costvar.demo.hospital import LAGGED_ONSET_DAY, START, Hospital

Record = dict[str, Any]


def tally(hospital: Hospital, stays: Columns) -> pd.DataFrame:
    """Sums by choice and provider, over all three years."""
    rows, choice = cells = np.nonzero(hospital.scopes[stays["condition"]])
    used, chance = stays["used"][cells], stays["chance"][cells]
    excess = stays["own_cost"][cells] + stays["course_cost"][cells]
    sums = {
        "stays": 1,
        "exposed": used,
        "expected": chance,
        "excess": excess * used,
        "own_cost": stays["own_cost"][cells] * used,
        "latest_stays": stays["is_latest"][rows],
        "expected_excess": chance * excess,
    }
    keys = {"choice": choice, "provider": stays["provider"][rows]}
    return pd.DataFrame(keys | sums).groupby(list(keys)).sum()


def provider_records(hospital: Hospital, sums: pd.DataFrame) -> list[Record]:
    """Each provider's true rate, and what one use costs in their hands."""
    table = hospital.providers.loc[sums.index, ["provider_id", "facility_id"]].assign(
        stays=sums.stays,
        exposed_stays=sums.exposed,
        latest_year_stays=sums.latest_stays,
        rate=(sums.expected / sums.stays).round(4),
        excess_cost=(sums.expected_excess / sums.expected).fillna(0).round(2),
    )
    return table.to_dict("records")


def exposure_records(hospital: Hospital, sums: pd.DataFrame) -> Iterator[Record]:
    """Each large driver or decoy that some stay used, then the code that travels with it."""
    for number, theirs in sums.groupby("choice"):
        choice, exposed = hospital.choices.loc[number], int(theirs.exposed.sum())
        if not exposed or not choice.is_large:
            continue
        condition = catalog.conditions()[catalog.scope(choice.scope)].iloc[0]
        splits = range(condition.ms_first, condition.ms_first + condition.ms_splits)
        ms_codes = [f"{code:03}" for code in splits]
        place = {
            "condition": condition["name"],
            "drg_codes": {"MS-DRG": ms_codes, "APR-DRG": [condition.apr_drg]},
            "drg_family": {"MS-DRG": ms_codes[0], "APR-DRG": condition.apr_drg},
        }
        excess = round(theirs.excess.sum() / exposed, 2)
        yield place | {
            **choice[["domain", "code", "description", "role"]],
            "exposed_stays": exposed,
            "excess_cost": excess,
            "typical_hour": int(choice.hour),
            "own_cost": round(choice.cost, 2),
            "added_days": round(choice.days, 3),
            "complication_log_odds": round(choice.complication, 3),
            "readmission_log_odds": round(choice.readmission, 3),
            "cheaper_is_worse": bool(excess * choice.readmission < 0),
            "hidden_from_principal_diagnosis": bool(choice.is_hidden),
            "providers": provider_records(hospital, theirs.droplevel("choice")),
        }
        if choice.link:
            is_billed = choice.link == "billed"
            yield place | {
                "domain": "medication" if choice.link == "bundle" else "supply",
                "code": choice.code if is_billed else choice.partner_code,
                "description": choice.description if is_billed else choice.partner,
                "role": "alternative" if choice.link == "replaces" else "bundle",
                "goes_with": {"domain": choice.domain, "code": choice.code},
            }


def describe(hospital: Hospital, sums: pd.DataFrame) -> Record:
    """Planted exposures, the lagged effect and the providers. Markers hold in every DRG."""
    markers = hospital.markers[["domain", "code", "description", "role"]]
    everywhere = markers.assign(drg_codes=None, drg_family=None).to_dict("records")
    lagged = {
        **markers[markers.role == "lagged"].iloc[0].drop("role"),
        "outcome": "length_of_stay",
        "onset": str(START.astype("datetime64[D]") + LAGGED_ONSET_DAY),
        "log_change_at_full_use": LAGGED_LOG_DAYS,
    }
    return {
        "exposures": [*exposure_records(hospital, sums), *everywhere],
        "lagged_effect": lagged if hospital.providers.lagged_log_days.any() else None,
        "providers": hospital.providers.drop(columns="workload").round(4).to_dict("records"),
    }
