import fcntl
import os
import shutil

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


@pytest.fixture(scope="session")
def postgres():
    """A PostgreSQL server. Each test makes schemas of its own."""
    pytest.importorskip("adbc_driver_postgresql", reason="the extra database is not installed")
    from benchmarks.postgres import programs, running

    if not programs():
        pytest.skip("PostgreSQL's server is not installed")
    with running() as server:
        yield server


@pytest.fixture(scope="session")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("there is no chromium on PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


def pytest_collection_modifyitems(items):
    """Spark takes as long as several other files together, so it starts first."""
    items.sort(key=lambda item: item.path.name != "test_spark.py")
