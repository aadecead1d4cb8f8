"""Builds and other long jobs in processes of their own, so that they can be followed and stopped.

A process that has built a season is kept for the next build. One that is stopped is not.
"""

import gc
import logging
import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from multiprocessing import util
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import NoReturn

from pipeline.base.errors import (
    GolfcardsError,
    InvalidSetError,
    NoPangoError,
    message_of,
)
from pipeline.base.messages import Message, Progress, log, progress_listener
from pipeline.base.source import Source
from pipeline.base.workers import (
    are_idle,
    import_stage,
    keep_workers_for,
    tune_this_process,
    warm_up,
    workers,
)
from pipeline.library.shelf.endings import Ending, ending_of, for_the_shelf, remember
from pipeline.library.shelf.foreground import build
from pipeline.library.shelf.kept_process import IDLE_SECONDS, KeptProcess
from pipeline.library.shelf.shelving import take_out_stray
from pipeline.library.shelf.status import status_of
from pipeline.workflow.build import Stage, Watcher

Job = Callable[[Callable[[], object]], object]
"""Work that can be pickled. It calls its argument before it writes, and then cannot be stopped."""


@dataclass(frozen=True)
class Request:
    """What to build and where, with the answers to any questions that the last build asked."""

    source: Source
    out: Path
    password: str | None = field(default=None, repr=False)
    edits: str | None = None
    is_copy: bool = False
    """We have just copied the source into its folder, so put it aside if it is no season."""
    job: Job | None = None
    """What to do in place of a build."""


@dataclass(frozen=True)
class Run:
    """How far a build has come. `notes` are its warnings."""

    stage: Stage = Stage.READING
    progress: Progress | None = None
    notes: tuple[str, ...] = ()
    ending: Ending | None = None


@dataclass(frozen=True)
class _Preload:
    """A request only to import modules, in the process and in its workers."""

    own: Sequence[str]
    in_workers: Sequence[str]


@dataclass(frozen=True)
class _Done:
    """The last news of a request. A process that `stays` is fit for another."""

    ending: Ending
    stays: bool


_News = Stage | Progress | _Done | str
_MOST_NOTES = 200
_VANISHED = "The build ended without saying why. The computer may have run out of memory."


class Builder:
    """The builds of one folder, one at a time. `run` is the present one, or else the last."""

    def __init__(self) -> None:
        self.run: Run | None = None
        self._lock = threading.Lock()
        self._next: Request | None = None
        self._lifeline: Connection | None = None

    def start(self, request: Request) -> None:
        """Start a build. If one is running, the latest request is run after it."""
        with self._lock:
            if self.run and not self.run.ending:
                self._next = request
            else:
                self._spawn(request)

    def settled(self) -> Run | None:
        """Return `run`, after waiting for any move of its source that is under way."""
        with self._lock:
            return self.run

    def stop(self) -> None:
        """Stop the running build, and drop any that was to follow it."""
        with self._lock:
            self._next = None
            if self._lifeline:
                self._lifeline.close()

    def _spawn(self, request: Request) -> None:
        process = KeptProcess.take(_serve)
        process.ask(request)
        self.run, self._lifeline, self._next = Run(), process.lifeline, None
        threading.Thread(target=self._follow, args=(request, process), daemon=True).start()

    def _follow(self, request: Request, process: KeptProcess) -> None:
        run, ending, stays = Run(), None, False
        with suppress(EOFError, OSError):
            while not isinstance(item := process.news.recv(), _Done):
                self.run = run = _after(run, item)
            ending, stays = item.ending, item.stays
        if not stays:
            process.wait_for_end()
        with self._lock:
            is_stopped, self._lifeline = process.lifeline.closed, None
            ending = ending or (Ending("stopped") if is_stopped else Ending("failed", _VANISHED))
            if stays and not is_stopped:
                process.keep()
            else:
                process.end()
            if ending.kind == "no season" and request.is_copy and not self._next:
                with suppress(GolfcardsError):  # it stays, and is listed as no season
                    ending = replace(ending, kept_in=take_out_stray(request.source))
            try:
                if self._next:
                    self._spawn(self._next)
                    return
            except OSError as error:
                ending = Ending("failed", f"The build could not be started ({error.strerror}).")
            self.run = replace(run, ending=ending)


def preload(own: Sequence[str], in_workers: Sequence[str]) -> None:
    """Have a process import what a build will soon need, if there is a core to spare for that."""
    if workers() > 1:
        with suppress(OSError):  # the build will try again, and say why it cannot start
            process = KeptProcess.take(_serve)
            process.ask(_Preload(own, in_workers))
            process.keep()


def _after(run: Run, item: Stage | Progress | str) -> Run:
    if isinstance(item, Stage):
        return replace(run, stage=item, progress=None)
    if isinstance(item, Progress):
        return replace(run, progress=item)
    return replace(run, notes=(*run.notes, item)[:_MOST_NOTES])


def _serve(requests: Connection, telling: Connection, lifeline: Connection) -> None:
    """Do each request in this process, and tell the starter how it goes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    tune_this_process()
    keep_workers_for(2 * IDLE_SECONDS)
    writing = threading.RLock()

    def leave_when_dropped() -> None:
        wait([lifeline])
        with writing:
            _leave()

    def tell(item: _News) -> None:
        with suppress(OSError):  # nobody is listening, so we are about to leave
            telling.send(item)

    class Notes(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            tell(
                for_the_shelf(record.msg)
                if isinstance(record.msg, Message)
                else record.getMessage()
            )

    threading.Thread(target=leave_when_dropped, daemon=True).start()
    log.addHandler(Notes(logging.WARNING))
    progress_listener.set(tell)
    with suppress(EOFError, OSError):  # the starter has let go
        while True:
            _do(requests.recv(), Watcher(tell, writing), tell)
            gc.collect()
    _leave()


def _do(request: Request | _Preload, watcher: Watcher, tell: Callable[[_Done], None]) -> None:
    if isinstance(request, _Preload):
        with suppress(Exception):  # the build will say what is wrong
            warm_up(*request.in_workers)
            for name in request.own:
                import_stage(name)
        return
    ending = _attempt(request, watcher)
    # A job keeps hold of `writing`, and work that was called off may run on for minutes.
    stays = not request.job and ending.kind != "failed" and are_idle(within=1)
    with watcher.writing:
        is_stray = ending.kind == "no season" and request.is_copy
        if ending.problem and not (is_stray or request.job):
            remember(request.source, request.out, ending)
        tell(_Done(ending, stays))
        if not stays:
            _leave()


def _attempt(request: Request, watcher: Watcher) -> Ending:
    try:
        if request.job:
            return Ending("built", made=request.job(watcher.writing.__enter__))
        build(request.source, request.out, {}, None, request.password, request.edits, watcher)
    except NoPangoError:
        return Ending("built")
    except InvalidSetError as error:
        if (status := status_of(request.source, request.out)).refused and status.current:
            return Ending("built")
        return Ending("failed", for_the_shelf(message_of(error)))
    except GolfcardsError as error:
        return ending_of(error)
    except Exception as error:
        traceback.print_exc()
        fault = f"{type(error).__name__}: {str(error)[:200]}"
        return Ending("failed", f"{fault}. This may be a fault in golfcards.")
    return Ending("built")


def _leave() -> NoReturn:
    try:
        for worker in multiprocessing.active_children():
            worker.terminate()
        util._run_finalizers(0)  # type: ignore[attr-defined]  # gives back the semaphores
    finally:
        os._exit(0)
