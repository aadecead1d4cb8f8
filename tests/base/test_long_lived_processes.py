"""A process that outlives one piece of work does the next as a new process would."""

from functools import partial
from pathlib import Path

from pipeline.base.workers import in_parallel
from pipeline.printing.designer import Designer
from pipeline.printing.sizes import POKER


def test_workers_read_relative_paths_from_where_the_caller_is_now(
    leave_it_to_a_worker, monkeypatch, tmp_path
):
    leave_it_to_a_worker()
    for year in ("2018", "2019"):
        (tmp_path / year).mkdir()
        monkeypatch.chdir(tmp_path / year)
        Path("season").write_bytes(year.encode())
        assert [*in_parallel(Path.read_bytes, [Path("season")] * 2, True)] == [year.encode()] * 2


def test_the_same_work_begun_again_remembers_nothing_of_the_last(leave_it_to_a_worker):
    leave_it_to_a_worker()
    for text in ("first", "second"):
        assert [*in_parallel(partial({}.setdefault, "read"), [text], True)] == [text]


def test_a_design_that_is_added_to_a_folder_in_use_replaces_ours(tmp_path):
    def contents():
        return Designer("colour", tmp_path).art("contents", POKER, {"title": ""}, rows=0).html

    assert "My own" not in contents()
    (tmp_path / "contents.html").write_text("<p>My own</p>", encoding="utf-8")
    assert "My own" in contents()
