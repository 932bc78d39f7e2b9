from costvar import engine
from costvar.savings.measure import measure


def model(dbt: engine.Dbt, session: engine.Session) -> engine.Table:
    """One row per initiative, with its record; then its months before and after, and its shares."""
    source = dbt.ref("verdict_source")
    provenance = dbt.ref("stg_provenance")
    initiatives = dbt.ref("int_initiative_codes")
    findings = dbt.ref("int_initiative_findings")
    stays = dbt.ref("int_initiative_stays")
    had = dbt.ref("int_initiative_items")
    codes = dbt.ref("int_items")
    gaps = dbt.ref("int_missing_feeds")
    tables = {"stays": stays, "had": had, "codes": codes, "gaps": gaps}
    return engine.in_session(session, measure([source, provenance], initiatives, findings, tables))
