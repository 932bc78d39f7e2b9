from costvar import engine
from costvar.opportunities import findings


def model(dbt: engine.Dbt, session: engine.Session) -> engine.Table:
    """One row per DRG family and tested item, with its cost and money; then one per owner there."""
    stays = dbt.ref("int_sampled_stays")
    had = dbt.ref("int_sampled_items")
    categories = dbt.ref("int_sampled_category_costs")
    gaps = dbt.ref("int_missing_feeds")
    items = dbt.ref("int_items")
    exposures = dbt.ref("int_family_exposures")
    tables = {"stays": stays, "had": had, "categories": categories, "gaps": gaps}
    tables["items"] = items.filter("code_id = item_id")
    tables["roles"] = exposures.filter("untested_reason is null or role = 'principal_procedure'")
    return engine.per_group(findings.find, [], tables, findings.SCHEMA)
