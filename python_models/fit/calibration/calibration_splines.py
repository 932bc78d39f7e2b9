from costvar.engine import Dbt, Session, Table
from costvar.intervals import curves


def model(dbt: Dbt, session: Session) -> Table:
    """One row per large DRG and point of its calibration curve."""
    stays = dbt.ref("int_stay_intervals")
    return curves.calibration_curves(stays)
