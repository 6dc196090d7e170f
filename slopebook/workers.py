"""Share a list of jobs among the machine's cores, when there are enough jobs to repay it."""

import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from slopebook.errors import Mistake

Item = TypeVar("Item")
Result = TypeVar("Result")

CAN_FORK = sys.platform == "linux"
# A spawned worker must import everything again, so it needs far more work to pay.
JOBS_PER_WORKER = 4 if CAN_FORK else 40
MOST_WORKERS = 8

_function: Callable[[Any], Any]


def each(function: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    """`map`, in order. `function` must pickle, for platforms that cannot fork."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    count = min(cores, MOST_WORKERS, len(items) // JOBS_PER_WORKER)
    if count < 2:
        yield from map(function, items)
        return
    if CAN_FORK:
        # The first job imports and warms what the rest need, and the workers inherit it.
        yield function(items[0])
        items = items[1:]
    yield from _in_parallel(function, items, count)


def _in_parallel(function: Callable[[Item], Result], items: Sequence[Item], count: int) -> Iterator[Result]:
    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    context = multiprocessing.get_context("fork" if CAN_FORK else "spawn")
    pool = ProcessPoolExecutor(count, context, _start, (function,))
    try:
        with _uninterrupted():
            results = pool.map(_call, items, chunksize=min(8, 1 + len(items) // (16 * count)))
        yield from results
    except BrokenProcessPool:
        raise Mistake("a worker process died, perhaps for lack of memory; nothing was written") from None
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Hold Ctrl-C back while workers start, since a half-started one would print a traceback."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start(function: Callable[[Any], Any]) -> None:
    import threading

    global _function
    _function = function
    # Ctrl-C is for the parent to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _call(item: object) -> Any:
    return _function(item)
