"""The last lines of `costvar build`."""

from pathlib import Path

import pyarrow.parquet as pq


def summarise(latest: Path) -> str:
    """What was analysed and found, from the published tables, and where to read it."""
    marts = ["reconciliation", "headline", "run_settings", "data_quality", "lagged_associations"]
    fates, headlines, (run,), checks, lagged = (
        pq.read_table(latest / "tables" / f"{mart}.parquet").to_pylist() for mart in marts
    )
    scored = sum(fate["stays"] for fate in fates if fate["reason"] == "scored")
    lines = ["These results are SIMULATED."] if run["is_simulated"] else []
    if stays := sum(fate["stays"] for fate in fates):
        lines.append(f"Stays scored: {scored:,} of {stays:,}")
    for found in headlines if scored else []:
        lines.append(f"Practices found: {found['practices'] + found['rejected_practices']:,}")
        if found["rejected_practices"]:
            lines.append(f"Rejected, and left out of the total: {found['rejected_practices']:,}")
        lines.append(
            f"At stake, in {run['cost_basis']}: {found['money_at_stake']:,.0f} "
            f"(95% interval {found['money_low']:,.0f} to {found['money_high']:,.0f})"
        )
        if found["variable_money"] is not None:
            lines.append(f"Of which variable cost: {found['variable_money']:,.0f}")
    if unmatched := sum(check["check_name"] == "verdict_matches_no_finding" for check in checks):
        lines.append(f"Verdicts that match no finding (see data_quality): {unmatched:,}")
    return "\n".join(
        [
            *lines,
            f"Lagged associations confirmed: {sum(bool(row['confirmed']) for row in lagged):,}",
            f"Notes on data quality: {len(checks):,}",
            f"Workbook: {latest / 'findings.xlsx'}",
            f"Report: {latest / 'report.html'}",
        ]
    )
