"""The report fails for a fault planted in any part of the engine."""

import inspect
import re
import textwrap

import pytest
from support import DEMO, EXPECTED, GOLFERS, KOEPKA, rows

from engine.percentile import bulk, chart, field, odds, play, quick, rules
from pipeline.percentile.qa.audit import run
from pipeline.percentile.qa.rulebook.chances import Reckoning
from pipeline.percentile.qa.rulebook.columns import column
from pipeline.percentile.qa.rulebook.shots import CUP, REFERENCE, Layout, follow, tee
from pipeline.percentile.set.season import row_of

FAULTS = {
    "a go-for-it throw costs a stroke": (rules._go_check, "par4), strokes=0", "par4), strokes=1"),
    "the solver flips difficulty": (chart.Chart._first_putt, "= np.array(", "= -np.array("),
    "the field's solver flips difficulty": (field._Solver._putting, "= np.array(", "= -np.array("),
    "the player flips difficulty": (play.Ball.__init__, "= hole.diff", "= -hole.diff"),
    "a green leads to the wrong putt": (rules._approach, "PuttKind.GIR", "PuttKind.SG"),
    "rough is played from the fairway": (rules._drive, "shot(Lie.ROUGH)", "shot(Lie.FAIRWAY)"),
    "out of bounds is free": (rules.offer, "again, strokes=1", "again, strokes=0"),
    "quick play counts no putts": (quick.QuickPlayer._row, "_PUTT * is_putt", "0 * is_putt"),
    "the dice favour low throws": (play.seeded_dice, ", _SKIPPED)", ")"),
    "a forecast draws a stroke too few": (odds.sample_scores, "[:-1]", "[1:-1]"),
    "a total of four rounds wraps round": (odds.round_odds, "(odds, size)", "(odds, 256)"),
    "a total has only one round": (odds.round_odds, "[rounds].prod", "[rounds[:, :18]].prod"),
    "bulk play ignores difficulty": (
        bulk.BulkPlayer._play,
        "100 * self.chart.levels",
        "0 * self.chart.levels",
    ),
}


@pytest.fixture
def plant(monkeypatch, remembered_audit, tmp_path):
    monkeypatch.setenv("GOLFCARDS_CACHE", str(tmp_path / "cache"))  # the code's digest is unchanged

    def plant(function, right, wrong):
        source, made = textwrap.dedent(inspect.getsource(function)), {}
        assert right in source
        exec(source.replace(right, wrong), function.__globals__, made)
        monkeypatch.setattr(function, "__code__", made[function.__name__].__code__)
        monkeypatch.setattr(run, "CHECKS", remembered_audit)
        play.turns_of.cache_clear()  # it holds what the sound rules said

    return plant


@pytest.mark.parametrize("courses", [True, False], ids=["demo", "golfers only"])
@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_fails_the_report(plant, command, demo, tmp_path, fault, courses):
    if not courses:
        (demo / "events.csv").unlink()
        (demo / "holes.csv").unlink()
    plant(*FAULTS[fault])
    assert command("qa", demo, "--out", tmp_path / "out", "--rounds", 2).status == 1
    table = rows(tmp_path / "out/accuracy.csv")
    assert {row["verdict"] for row in table if row["comparison"] == "second reading"} == {"fail"}


def test_a_fault_is_described_in_golf_words(plant, command, tmp_path):
    plant(*FAULTS["out of bounds is free"])
    command("qa", DEMO, "--out", tmp_path, "--rounds", 2)
    text = re.sub("<[^>]*>", "", (tmp_path / "report.html").read_text(encoding="utf-8"))
    assert "The rulebook says: out of bounds; one stroke." in text
    assert "golfcards says: out of bounds; no stroke." in text


def test_an_engine_that_cannot_play_a_test_card_fails(plant):
    plant(rules._chip, "return _no_throw(poor)", "return None")
    (failure,) = run.on_test_cards().failures
    assert failure.observed.startswith("stops with TypeError")


def test_a_fault_that_only_the_sets_own_card_meets_fails(plant, command, tmp_path):
    plant(rules._drive, "shot(Lie.BUNKER)", "shot(Lie.BAD if golfer.rank else Lie.BUNKER)")
    assert command("qa", DEMO, "--out", tmp_path, "--rounds", 2).status == 1
    failed = {row["golfer"] for row in rows(tmp_path / "accuracy.csv") if row["verdict"] == "fail"}
    assert KOEPKA.name in failed


@pytest.mark.parametrize(
    ("hole", "strategy", "throws", "strokes"),
    [
        (Layout(5, "", -10), "standard", [81, 40, 57, 61, 51, 30, 12], 6),
        (Layout(5), "standard", [80, 10, 40, 65, 97], 4),
        (Layout(4), "pin-hunt", [85, 46, 34, 29], 4),
        (Layout(4), "safe-play", [10, 80, 15, 50], 4),
        (Layout(4, "", 10), "standard", [99, 50, 0, 99, 44], 6),
        (Layout(3), "standard", [99, 51, 17, 39], 3),
    ],
)
def test_the_second_reading_plays_the_worked_examples(hole, strategy, throws, strokes):
    spot, dice = tee(hole), iter(throws)
    while spot != CUP:
        says = column(row_of(KOEPKA), spot, strategy, hole.difficulty)
        spot, cost, _ = follow(spot, says.results[next(dice) if says.thrown else 0], strategy)
        strokes -= cost
    assert (strokes, [*dice]) == (0, [])


def test_the_second_reading_gives_the_known_statistics():
    known = rows(EXPECTED / "statistics.csv")
    cards = [row_of(GOLFERS[row["set"], row["name"]]) for row in known]
    found = Reckoning(cards, "standard").statistics(REFERENCE)
    names = found.keys() & known[0].keys()
    assert len(names) == 8
    for name in names:
        expected = [float(row[name] or "nan") for row in known]
        assert found[name] == pytest.approx(expected, abs=1e-4, nan_ok=True)
