"""A sign of life on stderr once a job has run long."""

import sys
import time
from collections import Counter

import click

_QUIET_SECONDS = 1.5


class Progress:
    """Call it with the stage after each step. A terminal gets one line that changes; a log, few lines."""

    def __init__(self) -> None:
        self._steps: Counter[str] = Counter()
        self._due = time.monotonic() + _QUIET_SECONDS
        self._is_terminal = sys.stderr.isatty()

    def __call__(self, stage: str) -> None:
        self._steps[stage] += 1
        if (now := time.monotonic()) >= self._due:
            self._due = now + (0.1 if self._is_terminal else 5)
            line = f"{stage}: {self._steps[stage]:,} done"
            click.echo(f"{line:40}\r" if self._is_terminal else line, err=True, nl=not self._is_terminal)
