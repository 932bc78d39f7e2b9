
import fcntl
import os

import pytest
from hypothesis import settings

from building import Build, build, starts_dbt

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """One build of the demo hospital, with all of dbt's tests on. Shared: never write to it."""
    starts_dbt()
    home = tmp_path_factory.getbasetemp()
    home = home.parent if "PYTEST_XDIST_WORKER" in os.environ else home
    with (home / "demo.log").open("a+") as log:
        fcntl.flock(log, fcntl.LOCK_EX)
        if not log.seek(0, os.SEEK_END):
            log.write(build(home / "demo", is_cold=True, unit_tests=True).log)
        log.seek(0)
        return Build(home / "demo", 0, log.read())


def pytest_collection_modifyitems(items):
    """Spark takes as long as several other files together, so it starts first."""
    items.sort(key=lambda item: item.path.name != "test_spark.py")
