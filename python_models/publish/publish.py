from dbt.adapters.events.logging import AdapterLogger

from costvar import engine
from costvar.publish import publish


def model(dbt: engine.Dbt, session: engine.Session) -> engine.Table:
    """One row: whether this command published. What it publishes is what it refers to here."""
    dbt.ref("baseline_months")
    dbt.ref("calibration_curves")
    dbt.ref("cost_fifths")
    dbt.ref("data_quality")
    dbt.ref("drg_models")
    dbt.ref("feature_importance")
    dbt.ref("headline")
    dbt.ref("hypotheses")
    dbt.ref("initiative_figures")
    dbt.ref("initiatives")
    dbt.ref("lagged_associations")
    dbt.ref("lagged_paths")
    dbt.ref("opportunities")
    dbt.ref("practice_trends")
    dbt.ref("practice_use")
    dbt.ref("practices")
    dbt.ref("realised_savings")
    dbt.ref("reconciliation")
    dbt.ref("review_cases")
    dbt.ref("run_settings")
    dbt.ref("saving_shares")
    dbt.ref("scorecards")
    dbt.ref("shap_values")
    dbt.ref("stay_costs")
    dbt.ref("variation")
    return publish(session, str(dbt.this), AdapterLogger("costvar").info)
