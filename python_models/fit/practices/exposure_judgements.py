from costvar import engine
from costvar.opportunities import evidence, judgement


def model(dbt: engine.Dbt, session: engine.Session) -> engine.Table:
    """One row per DRG family and tested exposure, with its kind, excess cost and q-value."""
    exposures = dbt.ref("int_family_exposures")
    stays = dbt.ref("int_sampled_stays")
    orders = dbt.ref("int_sampled_orders")
    categories = dbt.ref("int_sampled_category_costs")
    unknown = dbt.ref("int_missing_feeds")
    tested = exposures.filter("untested_reason is null")
    tables = {"exposures": tested, "stays": stays, "orders": orders, "categories": categories}
    tables["unknown"] = unknown.filter("drg_family is not null")
    found = engine.per_group(evidence.weigh_family, ["drg_family"], tables, evidence.SCHEMA)
    return engine.per_group(judgement.judge, [], {"evidence": found}, judgement.SCHEMA)
