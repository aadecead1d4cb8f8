"""Spreads independent work over the computer's cores.

The process that wants the results does a share itself, since it has its libraries loaded already.
Each other core has a worker. loky starts those as new processes on every system and, unlike
`multiprocessing`, does not run the caller's script again in them. Work must not log, and must give
the same result anywhere.
"""

import atexit
import gc
import os
import pickle
import signal
import sys
import threading
import warnings
import weakref
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from contextvars import copy_context
from functools import cache, lru_cache
from importlib import import_module
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from pipeline.base.errors import GolfcardsError
from pipeline.base.messages import progress_listener

T = TypeVar("T")
R = TypeVar("R")

ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1")
"""Our matrices are small, so NumPy's own threads would only spin."""
MANY_GOLFERS = 60
"""Fewer are printed and played before workers could start."""
_SHARES_EACH = 8
_SWITCH_SECONDS = 0.0005
"""How often Python changes threads. A worker is idle until ours have taken its result."""
_idle_seconds = 30
_serials = count()
_unfinished: set[Future[Any]] = set()


def workers() -> int:
    """Return how many processes to use: `GOLFCARDS_WORKERS`, or else one for each core."""
    if wanted := os.environ.get("GOLFCARDS_WORKERS"):
        if not wanted.isdecimal() or not int(wanted):
            raise GolfcardsError(f"GOLFCARDS_WORKERS is {wanted!r}; it should be 1 or more.")
        return int(wanted)
    import loky

    return int(loky.cpu_count())


def spare_cores() -> int:
    """Count the cores that no unfinished job needs. One is always this process's own."""
    return max(workers() - len(_unfinished), 1)


def shared_out(items: Sequence[T], most: int) -> list[Sequence[T]]:
    """Cut items into a few runs for each core, so that none is left waiting on the last."""
    size = max(min(-(-len(items) // (_SHARES_EACH * workers())), most), 1)
    return [items[start : start + size] for start in range(0, len(items), size)]


def in_parallel(work: Callable[[T], R], items: Sequence[T], worth_it: bool) -> Iterator[R]:
    """Start some work on each item at once, and give the results in order.

    Work that is not `worth_it` is done here, as it is asked for. To let go of the iterator is to
    call off the work that has not begun. Items may share one copy of the work, so it must not
    change what it holds.
    """
    if not (worth_it and items) or workers() == 1:
        return map(work, items)
    pool, packed = _pool(), _packed_anew(work)
    jobs = deque(_Job(pool, packed, _packed(item)) for item in items)
    results = _results(pool, jobs)
    weakref.finalize(results, _call_off, jobs)
    return results


def warm_up(*steps: str | Callable[[], object]) -> None:
    """Have the workers get ready, whenever they have nothing else to do. Do not wait for them.

    A step is a module for `import_stage`, or else something to call. Of several workers, one may
    miss a step, so no work may depend on it.
    """
    for step in steps if workers() > 1 else ():
        pool, packed = _pool(), _packed(step)
        for _ in range(workers() - 1):
            _queue(workers() - 1).submit(_in_spare_time, pool, _queue(workers() - 1), packed)


def import_stage(name: str) -> None:
    """Import a module by its name within `pipeline`, which is inside `golfcards` in a wheel."""
    import_module(f"..{name}", __package__)


def keep_workers_for(seconds: int) -> None:
    """Let idle workers wait this long for more work, with their libraries loaded."""
    global _idle_seconds
    _idle_seconds = seconds


def are_idle(within: float) -> bool:
    """Say whether the workers have nothing left to do, after waiting at most so many seconds."""
    return not wait(_unfinished.copy(), within).not_done


class _Job:
    """Some work on one item. It waits its turn for a worker, unless its caller is free first."""

    def __init__(self, pool: Any, work: bytes, item: bytes) -> None:
        self._task, self._is_here, folder = (work, item), False, Path.cwd()
        queued = _queue(workers() - 1).submit(
            lambda: pool.submit(_do_in_worker, folder, work, item).result()
        )
        self.future = _counted(queued)

    def do_here(self) -> None:
        """Do it in this process, unless it has been begun. Its own loops show no progress."""
        if self.future.cancel():
            self.future, self._is_here, quiet = Future(), True, copy_context()
            quiet.run(progress_listener.set, lambda _: None)
            try:
                self.future.set_result(quiet.run(_do, *self._task))
            except Exception as error:  # it is raised in its turn
                self.future.set_exception(error)

    def result(self) -> Any:
        """Wait for its result, or raise its error."""
        return self.future.result() if self._is_here else pickle.loads(self.future.result())


def _in_spare_time(pool: Any, queue: ThreadPoolExecutor, step: bytes) -> None:
    """Give a worker a step of warming up, or put that behind the jobs which are waiting."""
    if all(job.running() or job.done() for job in _unfinished.copy()):
        _counted(pool.submit(_do_in_worker, Path.cwd(), _packed_anew(_take_step), step)).result()
    else:
        queue.submit(_in_spare_time, pool, queue, step)


def _take_step(step: str | Callable[[], object]) -> None:
    if isinstance(step, str):
        import_stage(step)
    else:
        step()


def _counted(future: Future[T]) -> Future[T]:
    """Count some work as unfinished until it is done."""
    _unfinished.add(future)
    future.add_done_callback(_unfinished.discard)
    return future


def _results(pool: Any, jobs: deque[_Job]) -> Iterator[Any]:
    """Give each result and let go of it. While the next is not ready, do what has not begun."""
    try:
        while jobs:
            for job in jobs:
                if jobs[0].future.done():
                    break
                job.do_here()
            yield jobs.popleft().result()
    except KeyboardInterrupt:
        _call_off(jobs)
        pool.shutdown(kill_workers=True)
        raise
    finally:
        _call_off(jobs)
        _unpacked.cache_clear()


def _call_off(jobs: deque[_Job]) -> None:
    for job in jobs:
        job.future.cancel()


def _pool() -> Any:
    """Give the workers, and start them if they are not running."""
    import loky

    warnings.filterwarnings("ignore", "A worker stopped while some jobs")  # loky starts another
    pool = loky.get_reusable_executor(
        workers() - 1,
        timeout=_idle_seconds,
        initializer=_start_worker,
        initargs=_lifeline()[:1],
        env=ONE_THREAD,
    )
    pool.submit(int)  # an empty job, since loky starts its processes only for one
    return pool


@cache
def _queue(workers: int) -> ThreadPoolExecutor:
    """Make the queue that gives each worker one job at a time.

    A job in loky's own queue cannot be cancelled, so its caller could not take it over.
    """
    return ThreadPoolExecutor(workers)


@cache
def _lifeline() -> tuple[Any, Any]:
    """Make a pipe that nothing is sent down. Workers find it closed if this process dies."""
    from multiprocessing import Pipe

    return Pipe(False)


def _packed(thing: object) -> bytes:
    """Pickle something now. loky would later, while the caller may be filling its caches."""
    from loky.backend.reduction import dumps

    return bytes(dumps(thing))


def _packed_anew(work: object) -> bytes:
    """Pickle some work with a serial number, so that `_unpacked` reuses no earlier call's copy."""
    return _packed((work, next(_serials)))


def _do(work: bytes, item: bytes) -> Any:
    return _unpacked(work)(pickle.loads(item))


@lru_cache(maxsize=1)
def _unpacked(work: bytes) -> Any:
    """Unpickle some work, once for all of its items that come in a row."""
    return pickle.loads(work)[0]


def _do_in_worker(folder: Path, work: bytes, item: bytes) -> bytes:
    """Do a job, and pack its result, so that the next job need not wait for that to be unpacked."""
    os.chdir(folder)  # the caller may have moved since this worker began, and paths may be relative
    modules = len(sys.modules)
    result = _packed(_do(work, item))
    if len(sys.modules) > modules:  # loky collects garbage each second, and need not sift these
        gc.collect()
        gc.freeze()
    return result


def tune_this_process() -> None:
    """Tune a process that is all ours: one thread for NumPy, and rarer collection of garbage."""
    os.environ.update(ONE_THREAD | os.environ)
    gc.set_threshold(50_000, 20, 20)
    sys.setswitchinterval(_SWITCH_SECONDS)
    atexit.register(gc.freeze)  # spares the last collection


def _start_worker(lifeline: Any) -> None:
    def leave_if_orphaned() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(0)

    threading.Thread(target=leave_if_orphaned, daemon=True).start()
    tune_this_process()
    os.environ["GOLFCARDS_WORKERS"] = "1"  # a worker starts none of its own
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):  # what is left to the main process cannot be shared, so goes first
        os.nice(4)
