from costvar import engine
from costvar.inputs import connectors


def model(dbt: engine.Dbt, session: engine.Session) -> engine.Table:
    """Where each column of the verdicts is, and what is wrong with the files."""
    request = dbt.ref("verdict_source")
    return connectors.find_verdicts(engine.settings(request))
