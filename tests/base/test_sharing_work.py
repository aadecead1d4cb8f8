"""The process that asks for some work does a share of it, beside its workers."""

import os
import time
from functools import partial
from pathlib import Path

import pytest

from pipeline.base.errors import GolfcardsError
from pipeline.base.messages import progress, progress_listener
from pipeline.base.workers import are_idle, in_parallel, spare_cores, warm_up


@pytest.fixture
def gate(monkeypatch, tmp_path):
    """The one worker is busy until this file is made."""
    monkeypatch.setenv("GOLFCARDS_WORKERS", "2")
    began, gate = tmp_path / "began", tmp_path / "gate"

    def hold(_):
        began.touch()
        while not gate.exists():
            time.sleep(0.01)

    held = in_parallel(hold, [None], True)
    wait_for(began)
    yield gate
    gate.touch()
    list(held)


def wait_for(path):
    deadline = time.monotonic() + 60
    while not path.exists():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_the_caller_does_what_no_worker_is_free_for(gate):
    assert spare_cores() == 1
    done = in_parallel(lambda number: (number, os.getpid()), range(5), True)
    assert [*done] == [(number, os.getpid()) for number in range(5)]


def test_its_share_has_copies_and_shows_no_progress_of_its_own(gate):
    def work(item):
        item += progress("ab", "Inner")
        return item

    items, heard = [[]], []
    token = progress_listener.set(heard.append)
    try:
        assert [*in_parallel(work, items, True)] == [["a", "b"]]
    finally:
        progress_listener.reset(token)
    assert (items, heard) == ([[]], [])


def test_an_error_in_its_share_is_raised_in_its_turn(gate):
    def work(number):
        if number == 1:
            raise GolfcardsError("The second is wrong.")
        return number

    done = in_parallel(work, range(3), True)
    assert next(done) == 0
    with pytest.raises(GolfcardsError, match="second"):
        next(done)


def test_work_that_is_let_go_of_is_never_begun(gate):
    in_parallel(Path.touch, [unwanted := gate.with_name("unwanted")], True)
    gate.touch()
    assert are_idle(within=60)
    assert not unwanted.exists()


def test_warming_up_gives_way_to_later_work(gate):
    warm_up(partial(Path.touch, warm := gate.with_name("warm")))
    later = in_parallel(Path.exists, [warm], True)
    gate.touch()
    wait_for(warm)
    assert [*later] == [False]
