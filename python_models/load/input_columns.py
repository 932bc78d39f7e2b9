from costvar import engine
from costvar.inputs import connectors


def model(dbt: engine.Dbt, session: engine.Session) -> engine.Table:
    """Where each column of every input table but verdicts is, and what is wrong with the files."""
    request = dbt.ref("input_sources")
    return connectors.find_input(engine.settings(request))
