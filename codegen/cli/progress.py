"""Progress messages on stderr, once a job has run for more than a moment."""

import os
import sys
import time

import click

_QUIET_SECONDS = 1.5


class Progress:
    """Call it with the stage after each step. A terminal gets one line that changes; a log, few lines."""

    def __init__(self) -> None:
        self._start = time.monotonic()
        self._due = _QUIET_SECONDS
        self._is_terminal = sys.stderr.isatty()
        self._process = os.getpid()

    def __call__(self, stage: str) -> None:
        elapsed = time.monotonic() - self._start
        if elapsed >= self._due and os.getpid() == self._process:  # forked workers stay quiet
            self._due = elapsed + (0.2 if self._is_terminal else 5)
            line = f"{stage}... {elapsed:.0f} s"
            click.echo(f"{line:30}\r" if self._is_terminal else line, err=True, nl=not self._is_terminal)
