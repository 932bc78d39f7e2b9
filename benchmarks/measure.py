"""CPU time, wall time and peak memory of a command and all that it starts."""

import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from resource import RUSAGE_CHILDREN, getrusage

import psutil


@dataclass(frozen=True)
class Usage:
    cpu_seconds: float
    wall_seconds: float
    peak_gb: float
    output: str


def measure(
    command: Sequence[str | Path],
    cwd: Path,
    env: Mapping[str, str],
    whole_tree: bool = True,
    must_fail: bool = False,
) -> Usage:
    """Without `whole_tree`, memory is that of the command and its own children only."""
    before, started, peak = _children_cpu(), time.perf_counter(), 0
    with tempfile.TemporaryFile("w+") as log:
        process = psutil.Popen(command, cwd=cwd, env=env, stdout=log, stderr=subprocess.STDOUT)
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                tree = [process, *process.children(recursive=whole_tree)]
                peak = max(peak, sum(member.memory_info().rss for member in tree))
            time.sleep(0.1)
        log.seek(0)
        output = log.read()
    if bool(process.returncode) != must_fail:
        raise SystemExit(output[-4000:])
    return Usage(_children_cpu() - before, time.perf_counter() - started, peak / 1e9, output)


def _children_cpu() -> float:
    usage = getrusage(RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
