from costvar import engine
from costvar.engine import Dbt, Session, Table
from costvar.panels.tables import search_panels


def model(dbt: Dbt, session: Session) -> Table:
    """One row per panel and finding, with its test and its path."""
    dbt.ref("quality_panels")  # Nothing is searched until the panels have passed their checks.
    settings = dbt.ref("settings")
    panels = dbt.ref("int_panels")
    cells = dbt.ref("int_panel_cells")
    entities = dbt.ref("int_panel_entities")
    variables = dbt.ref("int_panel_variables")
    periods = dbt.ref("int_panel_periods")
    searched = panels.filter("is_searched")
    return search_panels(engine.settings(settings), searched, cells, entities, variables, periods)
