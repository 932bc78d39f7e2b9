from costvar import engine
from costvar.inputs import connectors


def model(dbt: engine.Dbt, session: engine.Session) -> engine.Table:
    """Where each of the source's columns is, and what is wrong with its tables."""
    request = dbt.ref("omop_source")
    return connectors.find_source(engine.settings(request))
