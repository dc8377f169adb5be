"""Running work in other processes.

Workers that share a large job need all that has been read so far, which takes too long to send. So they
are forked, and only their results travel. Where forking is not safe, one process does it all.
"""

import atexit
import gc
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from codegen.common.errors import InputError

Parameters = ParamSpec("Parameters")
Item = TypeVar("Item")
Result = TypeVar("Result")
Other = TypeVar("Other")

_THREADS = Path("/proc/self/task")  # those of libraries too, which `threading` does not see
_MOST_WORKERS = 4
_LARGE_PROCESS_KB = 200_000  # a worker ends up copying most of its parent, so a large one gets only one
_FEWEST_ITEMS_A_WORKER = 64  # below this, a fork costs more than it saves
_SMALLEST_SHARE = 16
_MOST_SHARES = 128
_ending: list[int] = []
"""Workers that have answered. Freeing their memory takes a while, so they are waited for later."""


def in_shares(work: Callable[[Sequence[Item]], Result], items: Sequence[Item]) -> list[Result]:
    """`work` applied to each share of the items, in their order. It must act only through what it returns."""
    return in_shares_after(lambda: None, work, items, len(items))[1]


def in_shares_after(
    first: Callable[[], Other], work: Callable[[Sequence[Item]], Result], items: Sequence[Item], size: int
) -> tuple[Other, list[Result]]:
    """As `in_shares`, but this process runs `first` before it joins in. Both together are over `size` things.

    Each process has a queue of neighbouring shares, which are alike and so reuse its caches. When that is
    empty it takes from the others, so that all finish together.
    """
    if not items or (workers := _workers(size)) == 1:
        return first(), [work(items)]
    length = max(_SMALLEST_SHARE, len(items) // _MOST_SHARES + 1)
    shares = [items[start : start + length] for start in range(0, len(items), length)]
    bounds = [len(shares) * own // workers for own in range(workers + 1)]
    queues = [_queue(range(start, end)) for start, end in pairwise(bounds)]

    def take_shares(own: int) -> dict[int, Result]:
        taken = (
            each for queue in queues[own:] + queues[:own] for each in iter(partial(os.read, queue, 1), b"")
        )
        return {number: work(shares[number]) for (number,) in taken}

    children = [_start(partial(take_shares, own)) for own in range(1, workers)]
    try:
        other, results = first(), take_shares(0)
    finally:
        for queue in queues:
            os.read(queue, _MOST_SHARES)  # after an error, the workers have no more to do
            os.close(queue)
        answers = [answer for child in children for answer in _finish(*child)]
    for answer in answers:
        results |= answer
    # The shares of a worker that failed are done again here, where the error can be raised as it is.
    return other, [results[at] if at in results else work(share) for at, share in enumerate(shares)]


def each_of(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """The result of `work` for each item, in their order."""
    return [result for share in in_shares(lambda share: list(map(work, share)), items) for result in share]


def both(here: Callable[[], Other], aside: Callable[[], Result], size: int) -> tuple[Other, Result]:
    """Two jobs over `size` things, at once. `aside` must act only through what it returns."""
    if not is_shared(size):
        return here(), aside()
    child = _start(aside)
    try:
        first = here()
    finally:
        answer = _finish(*child)
    return first, answer[0] if answer else aside()


def in_child(job: Callable[[], Result], size: int) -> Result:
    """A large job in a process of its own, so that its memory goes back to the system."""
    return both(lambda: None, job, size)[1]


def is_shared(size: int) -> bool:
    """Whether a job over `size` things gets more than one core."""
    return _workers(size) > 1


def _workers(size: int) -> int:
    if size < 2 * _FEWEST_ITEMS_A_WORKER or sys.platform != "linux":
        return 1
    if not _THREADS.is_dir() or len(list(_THREADS.iterdir())) > 1:
        return 1
    import resource

    is_large = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss > _LARGE_PROCESS_KB
    return min(len(os.sched_getaffinity(0)), size // _FEWEST_ITEMS_A_WORKER, 2 if is_large else _MOST_WORKERS)


def _queue(numbers: range) -> int:
    """A pipe that holds the numbers, one byte each."""
    reader, writer = os.pipe()
    os.write(writer, bytes(numbers))
    os.close(writer)
    return reader


def _start(job: Callable[[], Any]) -> tuple[int, int]:
    import pickle

    reader, writer = os.pipe()
    if pid := os.fork():
        os.close(writer)
        return pid, reader
    try:
        os.close(reader)
        with os.fdopen(writer, "wb") as pipe:
            pickle.dump(job(), pipe, pickle.HIGHEST_PROTOCOL)  # the reader unpickles as it arrives
    finally:
        os._exit(0)


def _finish(pid: int, reader: int) -> list[Any]:
    """The worker's result, or nothing if it failed."""
    import pickle

    try:
        with os.fdopen(reader, "rb") as pipe:
            return [pickle.load(pipe)]
    except (EOFError, pickle.UnpicklingError):
        return []
    finally:
        reap_workers()
        _ending.append(pid)


@atexit.register
def reap_workers() -> None:
    while _ending:
        with suppress(ChildProcessError):  # it is a child of the process that this one was forked from
            os.waitpid(_ending.pop(), 0)


def in_own_process(
    job: Callable[Parameters, Result], *args: Parameters.args, **kwargs: Parameters.kwargs
) -> Result:
    """Run a job in a new interpreter, for servers, which can't fork. A pool's idle worker would outlive a kill."""
    from multiprocessing import get_context

    context = get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_run_spawned, args=(sender, partial(job, *args, **kwargs)))
    process.start()
    sender.close()
    with receiver:
        outcome: Result | InputError = receiver.recv()
    process.join()
    if isinstance(outcome, InputError):
        raise outcome
    return outcome


def _run_spawned(sender: Any, job: Callable[[], object]) -> None:
    import signal

    gc.disable()  # as for a command
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C lets a job that writes files finish
    try:
        outcome = job()
    except InputError as error:
        outcome = error
    with suppress(BrokenPipeError):  # the server has ended
        sender.send(outcome)
