from costvar import engine
from costvar.engine import Dbt, Session, Table
from costvar.intervals import paper


def model(dbt: Dbt, session: Session) -> Table:
    """Each stay's interval and SHAP values, from its own DRG's model."""
    dbt.ref("quality_input")  # Nothing is fitted until the input has passed its checks.
    stays = dbt.ref("int_paper_slots")
    slots = dbt.ref("int_drg_features")
    features = dbt.ref("int_features")
    settings = dbt.ref("settings")
    return paper.score_drgs(stays, slots, features, engine.settings(settings))
