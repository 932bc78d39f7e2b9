from costvar import engine
from costvar.intervals import steps


def model(dbt: engine.Dbt, session: engine.Session) -> engine.Table:
    """One row per stay: its expected cost and days."""
    dbt.ref("quality_input")  # Nothing is fitted until the input has passed its checks.
    stays = dbt.ref("int_stay_targets")
    values = dbt.ref("int_pooled_values")
    features = dbt.ref("int_pooled_features")
    settings = dbt.ref("settings")
    return steps.expected_costs(stays, values, features, engine.settings(settings))
