"""Sharing a large job between cores.

The workers need all that has been read so far, which would take longer to send than the job takes to do.
So they are forked, and only their results travel. Where forking is not safe, one process does it all.
"""

import os
import pickle
import sys
import threading
from collections.abc import Callable, Sequence
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST_WORKERS = 4
_SMALLEST_SHARE = 64  # below this, a fork costs more than it saves
_RUN = 16  # neighbours are alike, so a worker that takes them in runs reuses what it has cached


def in_shares(work: Callable[[Sequence[Item]], Result], items: Sequence[Item]) -> list[Result]:
    """`work` applied to each of a few shares of the items. It must act only through what it returns."""
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    workers = (
        min(len(os.sched_getaffinity(0)), len(items) // _SMALLEST_SHARE, _MOST_WORKERS) if can_fork else 1
    )
    if workers < 2:
        return [work(items)]
    shares = [
        [each for at, each in enumerate(items) if at // _RUN % workers == own] for own in range(workers)
    ]
    children = [_start(work, share) for share in shares[1:]]
    try:
        results = [work(shares[0])]
    finally:
        answers = [_finish(*child) for child in children]
    # A share that failed is done again here, where its error can be raised as it is.
    return results + [
        pickle.loads(answer) if answer else work(share)
        for answer, share in zip(answers, shares[1:], strict=True)
    ]


def _start(work: Callable[[Sequence[Item]], Result], share: Sequence[Item]) -> tuple[int, int]:
    reader, writer = os.pipe()
    if pid := os.fork():
        os.close(writer)
        return pid, reader
    status = 1
    try:
        os.close(reader)
        with os.fdopen(writer, "wb") as pipe:
            pipe.write(pickle.dumps(work(share), pickle.HIGHEST_PROTOCOL))
        status = 0
    finally:
        os._exit(status)


def _finish(pid: int, reader: int) -> bytes | None:
    with os.fdopen(reader, "rb") as pipe:
        answer = pipe.read()
    return answer if os.waitpid(pid, 0)[1] == 0 else None
