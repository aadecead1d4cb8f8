"""The shelf's states, builds in their own processes, downloads, and the report in its frame."""

import io
import os
import re
import shutil
import subprocess
import time
import zipfile

import pikepdf
import pytest
from support import DEMO, DEMO_PDF, FULL, edit, rows, snapshot

import golfcards
from golfcards._web.home import Home
from pipeline.base.errors import InvalidSetError
from pipeline.library.grid.sets import add_box
from pipeline.library.shelf import builds
from pipeline.library.shelf.background import Builder
from pipeline.library.shelf.endings import ending_of
from pipeline.workflow.build import Stage

HEADINGS = "action,table,who,page,copy,column,old,new,format\n"


@pytest.fixture(autouse=True)
def no_build_is_left():
    yield
    builds.stop_all()


@pytest.fixture
def season(folder):
    return Home(folder).season("demo")


def until(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("It never happened")


def states(client):
    tiles = re.findall(r"<header><h2>(.*?)</header>", client.get("/").text, re.DOTALL)
    tiles = [tile for tile in tiles if "badge" in tile]
    return dict(" ".join(re.sub("<.*?>", " ", tile).split()).split(" ", 1) for tile in tiles)


def test_an_empty_folder_offers_the_samples_and_is_untouched_until_one_is_built(
    client, folder, monkeypatch
):
    shutil.rmtree(folder)
    assert states(client) == dict.fromkeys(("demo", "full", "grid-sample"), "Not built")
    assert "Try the sample" in client.get("/").text
    assert "Not built yet" in client.get("/seasons/grid-sample/").text
    assert "No report yet" in client.get("/seasons/grid-sample/report").text
    assert not folder.exists()
    monkeypatch.setattr(builds, "start", lambda *_: None)
    assert client.post("/seasons/demo/build").location == "/seasons/demo/"
    assert (folder / "raw/demo.pdf").read_bytes() == DEMO_PDF.read_bytes()
    assert (folder / "raw/demo.stats.csv").exists()


def test_the_state_follows_the_files_whoever_builds_them(client, folder, season, monkeypatch):
    assert states(client)["demo"] == "Ready"
    for text in (client.get(address).text for address in ("/", "/seasons/demo/")):
        assert "Plays as printed: yes" in text and "True to life: no" in text
    report = client.get("/seasons/demo/report.html").text
    assert 'href="/seasons/demo/tune">Tune the cards</a>' in report
    wrong = HEADINGS + "change,golfers,Brooks Koepka,,,putt_gir,34,340,1\n"
    (folder / "raw/demo.corrections.csv").write_text(wrong)
    assert states(client)["demo"] == "Out of date"
    assert "from before the latest changes" in client.get("/seasons/demo/report").text

    with pytest.raises(InvalidSetError):
        golfcards.build(season.source.path, season.out)
    assert states(client)["demo"] == "Needs review" and not builds.is_out_of_date(season)
    overview = client.get("/seasons/demo/").text
    assert "340" in overview and "/seasons/demo/review" in overview and "cards.pdf" not in overview

    monkeypatch.setattr(builds, "start", lambda *_: None)
    assert "/seasons/demo/build-the-rest" in overview
    client.post("/seasons/demo/build-the-rest")
    assert (folder / "raw/demo.toml").read_text() == "[build]\nrounds = 20\nskip_invalid = true\n"
    assert builds.is_out_of_date(season)
    assert "Stop leaving them out" in client.get("/seasons/demo/").text
    client.post("/seasons/demo/leave-nothing-out")
    assert not builds.is_out_of_date(season)
    assert "Stop leaving them out" not in client.get("/seasons/demo/").text
    (folder / "raw/demo.toml").write_text("[build")
    assert states(client)["demo"] == "Out of date"


def test_half_way_through_a_review_the_shelf_counts_what_is_still_open(client, folder):
    source = shutil.copytree(DEMO, folder / "raw/scan")
    cards = rows(source / "golfers.csv")[:2]
    doubts = [
        f"golfers,{number},putt_gir,{card['name']},{card['putt_gir']},1,it is smudged\n"
        for number, card in enumerate(cards, 1)
    ]
    (source / "doubts.csv").write_text("table,row,column,who,value,page,reason\n" + "".join(doubts))
    (folder / "raw/scan.toml").write_text("[build]\nrounds = 20\n")
    golfcards.build(source, folder / "build/scan")
    assert "2 doubts to settle" in client.get("/").text

    answers = [f"confirm,golfers,{c['name']},,,putt_gir,{c['putt_gir']},,1\n" for c in cards]
    (corrections := folder / "raw/scan.corrections.csv").write_text(HEADINGS + answers[0])
    assert states(client)["scan"] == "Needs review"
    assert "1 doubt still to settle" in client.get("/").text
    assert "Go on with the review" in client.get("/seasons/scan/").text
    corrections.write_text(HEADINGS + "".join(answers))
    assert states(client)["scan"] == "Out of date"

    corrections.write_text(HEADINGS + answers[0])
    edit(source, "golfers", 2, putt_gir="40")  # so what was read says nothing of it now
    assert states(client)["scan"] == "Out of date"


def test_failures_are_told_in_cards_holes_and_pages(client, folder):
    box = add_box(folder / "raw", folder / "build", "Box")
    edit(box.path, "cards", 4, golfer="Zed")
    with pytest.raises(InvalidSetError, match=r"cards\.csv row 4"):
        golfcards.build(box.path, folder / "build/Box")
    for page in ("", "report"):
        said = client.get(f"/seasons/Box/{page}").text
        assert "Cards, Zed: the table of golfers has no" in said and ".csv row" not in said

    season = Home(folder).season("demo")
    (folder / "raw/demo.stats.csv").write_text("name,year,gir_pct\nKip,2018,60\nKip,2019,61\n")
    with pytest.raises(golfcards.GolfcardsError) as failure:
        golfcards.build(season.source.path, season.out)
    assert ending_of(failure.value).years == [2018, 2019]
    (folder / "raw/demo.toml").write_text("[rate]\nseason = 2017\n")
    with pytest.raises(golfcards.GolfcardsError) as failure:
        golfcards.build(season.source.path, season.out)
    assert "“Year” on the Rating page" in ending_of(failure.value).problem


def test_a_season_that_is_far_from_real_life_is_not_called_ready(client, folder, season):
    real = folder / "raw/demo.stats.csv"
    real.write_text(real.read_text().replace("61.83,69.97", "61.83,49.97"))
    assert golfcards.build(season.source.path, season.out)["passed"]
    assert states(client)["demo"] == "Worth a look"
    assert "read the report before you use them" in client.get("/seasons/demo/").text


def test_only_what_was_built_can_be_downloaded(client, folder, season):
    overview = client.get("/seasons/demo/").text
    assert "<dt>Golfers</dt><dd>4</dd>" in overview
    assert "8 golfers · 18 holes" in client.get("/").text
    for name in ("cards.pdf", "courses.pdf", "extras/index.pdf"):
        assert (address := f"/seasons/demo/files/{name}") in overview
        assert client.get(address).data == (season.out / name).read_bytes()
    tables = zipfile.ZipFile(io.BytesIO(client.get("/seasons/demo/set.zip").data))
    assert tables.read("golfers.csv") == (season.out / "set/golfers.csv").read_bytes()
    grid = zipfile.ZipFile(io.BytesIO(client.get("/seasons/grid-sample/set.zip").data))
    assert "putting.csv" in grid.namelist()

    (season.out / "link.pdf").symlink_to(folder / "raw/demo.pdf")
    for name in ("link.pdf", "../../raw/demo.pdf", ".source/golfers.csv", "review.html"):
        assert client.get(f"/seasons/demo/files/{name}").status_code == 404


def test_a_request_during_a_build_is_run_after_it_and_make_has_nothing_left_to_do(
    client, folder, season, monkeypatch
):
    requests, spawn = [], Builder._spawn
    monkeypatch.setattr(Builder, "_spawn", lambda *both: (requests.append(both[1]), spawn(*both)))
    edit(season.out / "set", "golfers", 1, rank="77")
    for edits in (None, "keep", "discard"):
        client.post("/seasons/demo/build", data={"edits": edits})
    assert states(client)["demo"] == "Building"
    assert "being built" in client.post("/seasons/demo/remove").text
    (folder / "raw/demo.corrections.csv").write_text(HEADINGS)  # so that every stage is held
    until(lambda: not builds.is_building(season))
    assert [request.edits for request in requests] == [None, "discard"]
    assert states(client)["demo"] == "Ready"
    assert not golfcards.build(season.source.path, season.out)["changed"]


def visible(out):
    return {
        path: data
        for path, data in snapshot(out).items()
        if "/." not in f"/{path.relative_to(out)}"
    }


def descendants(pid):
    """Those that are running, by their commands."""
    listing = subprocess.check_output(["ps", "-Awwo", "pid=,ppid=,stat=,args="], text=True)
    rows = [line.split(None, 3) for line in listing.splitlines()]
    running = {int(own): (int(up), line) for own, up, stat, line in rows if stat[0] != "Z"}

    def is_below(own):
        return own in running and (running[own][0] == pid or is_below(running[own][0]))

    return {own: line for own, (_, line) in running.items() if pid is None or is_below(own)}


@pytest.mark.skipif(not shutil.which("ps"), reason="needs ps")
def test_cancelling_leaves_the_earlier_build_whole_and_no_worker(page, folder, season, monkeypatch):
    monkeypatch.setenv("GOLFCARDS_WORKERS", "3")  # the build itself, and two more
    (folder / "raw/demo.toml").write_text("[build]\nrounds = 1000000\n")
    season.source.path.unlink()
    golfcards.check(shutil.copytree(FULL, folder / "raw/demo"))  # which the build will recall
    earlier, others = visible(season.out), descendants(os.getpid())
    page.reload()
    page.get_by_role("button", name="Build again demo").click()
    until(lambda: (run := builds.last_run(season)) and run.stage is Stage.PLAYING and run.progress)
    page.get_by_text("Playing: 0 of 260").wait_for()
    page.reload()
    assert page.locator("[aria-current=step]").inner_text() == "Test-playing the cards"
    new = descendants(os.getpid()).items() - others.items()
    workers = {pid for pid, line in new if "popen_loky" in line}
    assert len(workers) == 2

    page.get_by_role("button", name="Cancel").click()
    page.get_by_role("heading", name="Cancelled").wait_for()
    until(lambda: not workers & descendants(None).keys())
    assert visible(season.out) == earlier


def test_a_password_is_asked_for_and_not_kept_and_a_failure_is_explained(page, folder, client):
    with pikepdf.new() as blank:
        blank.add_blank_page()
        blank.save(locked := io.BytesIO(), encryption=pikepdf.Encryption(user="öpen", owner="x"))
    file = {"name": "locked.pdf", "mimeType": "application/pdf", "buffer": locked.getvalue()}
    page.get_by_label("Choose files").set_input_files(file)
    page.get_by_label("Password").fill("öpen")
    page.keyboard.press("Enter")
    page.get_by_role("heading", name="This could not be built").wait_for()
    said = page.locator(".state").inner_text()
    assert "locked.pdf" in said and "password" not in said and str(folder) not in said
    assert not any("öpen".encode() in content for content in snapshot(folder).values())

    builds.forget(Home(folder).season("locked"))  # as closing the app does
    page.reload()
    assert page.locator(".state .said").inner_text() in said
    shutil.copy(DEMO_PDF, folder / "raw/locked.pdf")
    assert states(client)["locked"] == "Not built"


def test_the_report_works_in_its_frame_and_runs_no_other_script(page, served, season, client):
    report = season.out / "report.html"
    link = '<a href="review.html">the review page</a>'
    report.write_text(report.read_text("utf-8").replace("</main>", f"{link}</main>"), "utf-8")
    page.goto(f"{served.url}seasons/demo/report#golfer-2")
    frame = page.frame_locator("iframe")
    frame.locator("#golfer-2").get_by_role("button", name="Close").click()
    frame.get_by_label("Find a golfer").fill("koep")
    assert frame.locator("#found").inner_text() == "1 found"
    frame.get_by_role("link", name="the review page").last.click()
    page.wait_for_url("**/seasons/demo/review")

    policy = client.get("/seasons/demo/report.html").headers["Content-Security-Policy"]
    report.write_text(report.read_text("utf-8") + "<script>alert(1)</script>", "utf-8")
    assert client.get("/seasons/demo/report.html").headers["Content-Security-Policy"] == policy
    assert "unsafe-inline" not in policy


def test_the_report_sorts_finds_and_opens_golfers_as_a_file(window, season):
    page = window.new_page()
    page.goto((season.out / "report.html").as_uri() + "#check")
    assert page.locator("#check").evaluate("fold => fold.open")

    def shown():
        rows = page.locator("#ranking tbody tr:visible")
        return rows.evaluate_all("rows => rows.map(row => row.dataset.golfer)")

    for backwards in (False, True):
        page.locator("#ranking thead th.text").first.get_by_role("button").press("Enter")
        assert len(shown()) == 4 and shown() == sorted(shown(), reverse=backwards)
    page.get_by_label("Find a golfer").fill("KÖEPKA br")
    assert shown() == ["Brooks Koepka"]
    page.locator("#ranking").get_by_role("link", name="Brooks Koepka").click()
    assert page.get_by_role("dialog", name="Brooks Koepka").is_visible()
    page.mouse.click(2, 2)
    assert page.locator("dialog[open]").count() == 0
    page.get_by_label("Find a golfer").fill("nobody at all")
    assert (shown(), page.locator("#found").inner_text()) == ([], "Nobody found")


def test_a_season_with_cards_but_no_courses_is_not_offered_for_play(client, monkeypatch):
    play, pages = "/games/new?season=demo", ("/", "/seasons/demo/")
    assert all(play in client.get(page).text for page in pages)
    monkeypatch.setattr("pipeline.library.shelf.status.counts", lambda *_: {"golfer": 4})
    assert not any(play in client.get(page).text for page in pages)
