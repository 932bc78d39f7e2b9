from costvar import engine
from costvar.opportunities import variation


def model(dbt: engine.Dbt, session: engine.Session) -> engine.Table:
    """One row per facility, service or provider, DRG family and measure, with its shrunk ratio."""
    totals = dbt.ref("int_entity_totals")
    by = ["level", "measure", "is_all_families"]
    return engine.per_group(variation.ratios, by, {"totals": totals}, variation.SCHEMA)
