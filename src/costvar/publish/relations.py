"""What publishing asks of the engine that holds the tables."""

from pathlib import Path

from costvar.engine import Session, spark


def write_parquet(session: Session, relation: str, path: Path) -> None:
    """Write a relation to one Parquet file."""
    query = f"select * from {relation}"
    if spark.holds(session):
        spark.write_parquet(session.sql(query), path)
    else:
        # On its own cursor, so that a failure does not abort the transaction that reports it.
        with session.cursor() as cursor:
            cursor.sql(query).to_parquet(str(path))


def fingerprint(session: Session, relation: str) -> str:
    """Text that changes with the relation's rows, but not with their order."""
    if spark.holds(session):
        total = "sum(cast(xxhash64(to_json(struct(*))) as decimal(38, 0)))"
        return str(session.sql(f"select {total} from {relation}").first()[0])
    return str(session.sql(f"select sum(hash(_row)) from {relation} as _row").fetchall()[0][0])
