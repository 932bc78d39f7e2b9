"""A long step says that it is running, and no longer. The command shows only its stages."""

import io
import sys
import threading

import duckdb
import pytest

from costvar import dbt_plugin
from costvar.cli.progress import Progress


def test_a_running_step_speaks_until_its_cursor_is_gone(monkeypatch):
    said, spoke = [], threading.Event()

    def say(_, message):
        said.append((threading.current_thread(), message))
        spoke.set()

    monkeypatch.setattr(dbt_plugin.AdapterLogger, "info", say)
    monkeypatch.setattr(dbt_plugin, "QUIET_SECONDS", 0.01)
    cursor = duckdb.connect()
    dbt_plugin.Plugin("costvar", {}).configure_cursor(cursor)
    assert spoke.wait(30)
    del cursor
    speaker, message = said[0]
    speaker.join(30)

    assert message.startswith("Still working")
    assert not speaker.is_alive()


@pytest.mark.parametrize("is_terminal", [True, False])
def test_each_stage_is_said_once_and_only_a_terminal_has_a_bar(is_terminal, monkeypatch):
    screen = io.StringIO()
    screen.isatty = lambda: is_terminal
    monkeypatch.setattr(sys, "stderr", screen)
    paths = ["connectors/a.sql", "connectors/b.sql", "marts/c.sql", "publish/d.py"]
    with Progress() as progress:
        for number, path in enumerate(paths, 1):
            progress.start_step(path, number, len(paths))

    kept = [line.split("\r")[-1] for line in screen.getvalue().split("\n")]
    assert kept == ["Reading the input", "Publishing", ""]
    assert ("75%" in screen.getvalue()) == is_terminal
