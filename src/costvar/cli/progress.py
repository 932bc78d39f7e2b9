"""A build's few stages: a line for each, and on a terminal a bar below them."""

import sys
import threading
import time
from pathlib import PurePath
from typing import Self

from tqdm import tqdm

from costvar import dbt_plugin

# The model, or the folder's first, that begins a stage. dbt fits small models in wherever it can.
STAGES = {
    "connectors": "Reading the input",
    "staging/stg_ids.sql": "Cleaning and checking it",
    "fit/intervals": "Predicting each stay's cost",
    "fit/practices": "Comparing practices",
    "fit/panels": "Looking for changes over time",
    "publish": "Publishing",
}


class Progress:
    """Use it in a `with` block. With no terminal, it is never silent for long."""

    def __init__(self) -> None:
        self._stages = dict(STAGES)
        self._step = ""
        self._began = self._spoke = time.monotonic()
        self._is_done = threading.Event()
        self._clock = threading.Thread(target=self._tick, daemon=True)
        self._bar = tqdm(
            file=sys.stderr,
            disable=None,  # unless it is a terminal
            leave=False,
            dynamic_ncols=True,
            bar_format="{percentage:3.0f}% |{bar:24}| {elapsed}{postfix}",
        )

    def __enter__(self) -> Self:
        self._clock.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._is_done.set()
        self._clock.join()
        self._bar.close()

    def start_step(self, path: str, number: int, total: int) -> None:
        """dbt has started the step in this file."""
        for place in (PurePath(path), PurePath(path).parent):
            if stage := self._stages.pop(place.as_posix(), None):
                self._say(stage)
        self._step = f"step {number} of {total}, "
        self._bar.n, self._bar.total = number - 1, total
        self._bar.set_postfix_str("")

    def remark(self, message: str) -> None:
        """What a step says of itself, such as the rows that it has read."""
        if self._bar.disable:
            self._say(f"  {message}")
        else:
            self._bar.set_postfix_str(message)

    def _say(self, line: str) -> None:
        self._spoke = time.monotonic()
        tqdm.write(line, file=sys.stderr)

    def _tick(self) -> None:
        while not self._is_done.wait(dbt_plugin.QUIET_SECONDS / 20):
            self._bar.refresh()
            now = time.monotonic()
            if self._bar.disable and now - self._spoke > 0.9 * dbt_plugin.QUIET_SECONDS:
                self._say(f"  {dbt_plugin.WORKING} ({self._step}{now - self._began:.0f} s)")
