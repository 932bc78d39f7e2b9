"""A long step says that it is running, and no longer."""

import threading

import duckdb

from costvar import dbt_plugin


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
