"""Holes that are played ahead by workers are those that would have been played in turn."""

import pytest

import golfcards
from pipeline.grid.play import course


@pytest.mark.parametrize(
    ("contest", "holes_ahead"),
    [
        ({"top": 4, "rounds": 3}, [5, 5, 2]),
        ({"top": 8, "cut": 3}, [5, 5, 5, 2]),
        ({"top": 4, "rounds": 4, "teamwork": "alternating"}, [5, 5, 5, 2]),
    ],
)
def test_playing_ahead_changes_no_stroke(contest, holes_ahead, monkeypatch):
    def played():
        return golfcards.grid.play(seed=5, hole=[1, 2, 3, 4, 5], **contest)

    def counted(work, shares, worth_it):
        done = [*map(work, shares)]
        ahead.append(len(done[0][0].holes))
        return done

    in_turn, ahead = played(), []
    monkeypatch.setattr(course, "MANY_HOLES", 0)
    monkeypatch.setattr(course, "workers", lambda: 2)
    monkeypatch.setattr(course, "in_parallel", counted)
    assert played() == in_turn
    assert ahead == holes_ahead
