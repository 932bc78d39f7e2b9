from costvar import versions
from costvar.engine import Dbt, Session, Table


def model(dbt: Dbt, session: Session) -> Table:
    """One row: the versions of the software that made this run."""
    settings = dbt.ref("settings")
    return versions.installed(settings)
