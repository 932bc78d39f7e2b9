"""`latest/` is always one whole run, whenever the writer dies."""

import errno
import itertools
import os
import signal
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

import costvar.publish
from costvar.publish import runs

NAMES = ["report.html", "findings.xlsx", "run.json"]

# Publishes once, and is killed outright just before its nth touch of the file system.
DOOMED = f"""
import os, pathlib, runpy, signal, sys
sys.path.insert(0, str(pathlib.Path(sys.argv[1]).parents[2]))
new_run = runpy.run_path(sys.argv[1])["new_run"]
left = int(sys.argv[3])
def count(event, arguments):
    global left
    if event == "open" or event.startswith(("os.", "shutil.")):
        left -= 1
        if left == 0:
            os.kill(os.getpid(), signal.SIGKILL)
sys.addaudithook(count)
with new_run(pathlib.Path(sys.argv[2])) as draft:
    for name in {NAMES}:
        (draft / name).write_text("new")
"""


def publish(output, text):
    with runs.new_run(output) as draft:
        for name in NAMES:
            (draft / name).write_text(text)


def contents(run):
    return [(run / name).read_text() for name in NAMES]


def test_a_kill_at_any_step_leaves_one_whole_run_and_the_next_publishes(tmp_path):
    seen = set()
    for step in itertools.count(1):
        output = tmp_path / str(step)
        publish(output, "old")
        doomed = subprocess.run(
            [sys.executable, "-S", "-c", DOOMED, runs.__file__, output, str(step)]
        )
        assert contents(output / "latest") in (["old"] * 3, ["new"] * 3)
        if doomed.returncode == 0:
            break
        assert doomed.returncode == -signal.SIGKILL
        seen.add(contents(output / "latest")[0])
        publish(output, "next")
        assert contents(output / "latest") == ["next"] * 3
        assert all(len(set(contents(run))) == 1 for run in (output / "runs").iterdir())
    assert seen == {"old", "new"}


def test_a_failure_while_writing_leaves_no_trace(tmp_path):
    publish(tmp_path, "old")
    before = sorted(tmp_path.rglob("*"))
    with pytest.raises(ZeroDivisionError), runs.new_run(tmp_path) as draft:
        (draft / "report.html").write_text(str(1 / 0))
    assert sorted(tmp_path.rglob("*")) == before


def test_earlier_runs_are_kept_in_order_and_the_folder_can_move(tmp_path):
    publish(tmp_path / "here", "first")
    publish(tmp_path / "here", "second")
    moved = Path.rename(tmp_path / "here", tmp_path / "there")
    assert [contents(run)[0] for run in sorted((moved / "runs").iterdir())] == ["first", "second"]
    assert contents(moved / "latest")[0] == "second"


def test_of_two_builds_at_once_the_interrupted_one_publishes_nothing(tmp_path):
    with pytest.raises(FileNotFoundError), runs.new_run(tmp_path) as draft:
        (draft / "report.html").write_text("slow")
        publish(tmp_path, "quick")
    assert contents(tmp_path / "latest") == ["quick"] * 3


def test_no_other_user_can_read_a_run_or_reach_an_earlier_one(tmp_path):
    (tmp_path / "runs").mkdir()
    (tmp_path / "runs").chmod(0o775)
    with runs.new_run(tmp_path) as draft:
        (draft / "findings.xlsx").touch()
        (draft / "findings.xlsx").chmod(0o644)
    assert (tmp_path / "runs").stat().st_mode & 0o777 == 0o770
    assert (tmp_path / "latest/findings.xlsx").stat().st_mode & 0o777 == 0o640


def test_a_disk_without_links_is_named_as_such(tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.ENOSYS, "Function not implemented")

    monkeypatch.setattr(Path, "symlink_to", refuse)
    with pytest.raises(runs.NotPublished, match="symbolic links cannot be made"):
        publish(tmp_path, "first")


def test_a_second_run_never_renames_over_a_link_on_windows(tmp_path, monkeypatch):
    def rename(source, target):
        if Path(target).is_dir():
            raise PermissionError(errno.EACCES, "Access is denied")
        os.rename(source, target)
        return Path(target)

    monkeypatch.setattr(runs, "IS_WINDOWS", True)
    monkeypatch.setattr(Path, "rename", rename)
    monkeypatch.setattr(Path, "replace", rename)
    publish(tmp_path, "first")
    publish(tmp_path, "second")
    assert contents(tmp_path / "latest") == ["second"] * 3
    assert len(list((tmp_path / "runs").iterdir())) == 2


@pytest.mark.parametrize("kind", [OSError, duckdb.IOException])
def test_a_full_disk_is_one_sentence(kind, monkeypatch):
    def fill(*_):
        raise kind('Could not write file "x": No space left on device')

    monkeypatch.setattr(costvar.publish, "publish_plan", fill)
    session = duckdb.connect()
    session.execute("create table publish_plan as select '{}' as plan")
    [(detail,)] = costvar.publish.publish(session, "publish", print).select("detail").fetchall()
    assert detail.startswith("Not published: the disk is full.")
