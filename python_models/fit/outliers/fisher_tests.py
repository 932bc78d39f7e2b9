from costvar import fisher
from costvar.engine import Dbt, Session, Table


def model(dbt: Dbt, session: Session) -> Table:
    """One row per distinct 2x2 table, with its exact test."""
    tables = dbt.ref("int_distinct_tables")
    return fisher.exact_tests(tables)
