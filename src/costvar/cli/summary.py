"""The last lines of `costvar build`."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from costvar.report import wording
from costvar.report.marts import Marts, open_marts


def summarise(latest: Path) -> str:
    """What was analysed and found, from the published tables, and where to read it."""
    with open_marts(latest / "tables") as marts:
        lines = list(_findings(marts))
    return "\n".join(
        [
            *lines,
            f"Pages for services and providers: {latest / 'packets' / 'index.html'}",
            f"Workbook: {latest / 'findings.xlsx'}",
            f"Report: {latest / 'report.html'}",
        ]
    )


def _findings(marts: Marts) -> Iterator[str]:
    checks, lagged = map(marts.mart, ("data_quality", "lagged_associations"))
    if marts.row("settings")["is_simulated"]:
        yield "These results are SIMULATED."
    stays = marts.row("scored")
    if stays["wanted"]:
        yield f"Stays scored: {stays['scored']:,} of {stays['wanted']:,}"
    if stays["others"]:
        yield f"Other encounters (visits, other periods, parts of a stay): {stays['others']:,}"
    if stays["wanted"] and stays["scored"] != stays["wanted"]:
        yield "The report says why some stays were not scored."
    if stays["scored"]:
        yield from _money(marts)
    if unmatched := sum(check["check_name"] == "verdict_matches_no_finding" for check in checks):
        yield f"Verdicts that match no finding (see data_quality): {unmatched:,}"
    if lagged or not {"providers", "facilities"} <= {
        row["among"] for row in marts.rows("unsearched")
    }:
        yield f"Lagged associations confirmed: {sum(bool(row['confirmed']) for row in lagged):,}"
    else:
        yield "Changes over time could not be sought: the report says why."
    yield f"Notes on data quality: {len(marts.rows('quality')):,}"


def _money(marts: Marts) -> Iterator[str]:
    [found] = marts.mart("headline")
    practices = found["practices"] + found["rejected_practices"]
    why_none = not practices and wording.why_no_practices(marts.row("sought"))
    yield why_none or f"Practices found: {practices:,}"
    if found["rejected_practices"]:
        yield f"Rejected, and left out of the total: {found['rejected_practices']:,}"
    if found["money_at_stake"]:
        yield (
            f"At stake, in {found['cost_basis']}: {found['money_at_stake']:,.0f} "
            f"(95% interval {found['money_low']:,.0f} to {found['money_high']:,.0f})"
        )
        if found["variable_money"] is not None:
            yield f"Of which variable cost: {found['variable_money']:,.0f}"
        yield "That is no budget cut: only variable cost stops with a practice."
    else:
        if found["cost_basis"] != "direct cost":
            yield f"Cost here means {found['cost_basis']}."
        yield from map(wording.excess, marts.rows("excesses"))
    if marts.row("headline")["saved"] is not None:
        yield (
            f"Saved so far: {found['saved_so_far']:,.0f} "
            f"(95% interval {found['saved_low']:,.0f} to {found['saved_high']:,.0f})"
        )
    if found["estimated_saved"]:
        yield f"Of which estimated, not seen in cost lines: {found['estimated_saved']:,.0f}"
    statuses = Counter(row["status"] for row in marts.mart("initiatives"))
    if statuses:
        words = wording.WORDS["statuses"].items()
        told = (f"{name.lower()} {statuses[key]}" for key, (name, _) in words if key in statuses)
        yield f"Initiatives: {statuses.total()} ({', '.join(told)})"
