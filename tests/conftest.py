import gc
import hashlib
import shutil
from pathlib import Path
from types import SimpleNamespace

import diskcache
import pytest
from hypothesis import settings
from support import DEMO, ROOT

from golfcards._cli import run
from pipeline.base import files
from pipeline.base.workers import tune_this_process
from pipeline.documents.pdf import proof
from pipeline.documents.scans import ocr, scan, transcript
from pipeline.percentile.qa.audit import run as audit
from pipeline.tables import cells

pytest_plugins = ["web_support"]

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")
tune_this_process()


@pytest.fixture(scope="module", autouse=True)
def short_collections():
    """The libraries and the tests are millions of objects, which every collection would walk."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session")
def common_folder(tmp_path_factory, worker_id):
    """New for each run, and the same for all of its processes."""
    own = tmp_path_factory.getbasetemp()
    return own if worker_id == "master" else own.parent


@pytest.fixture(scope="session", autouse=True)
def private_environment(tmp_path_factory, common_folder):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GOLFCARDS_CACHE", str(common_folder / "cache"))
        patch.setenv("GOLFCARDS_DATA", str(tmp_path_factory.mktemp("data")))
        patch.setenv("GOLFCARDS_DEBUG", "1")
        patch.setenv("GOLFCARDS_WORKERS", "1")  # workers would not see what a test patches
        patch.delenv("GOLFCARDS_PASSWORD", raising=False)
        yield


@pytest.fixture(scope="session", autouse=True)
def no_waiting_for_files():
    """No test cuts the power, and few let go of a file that they hold."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("os.fsync", lambda _: None)
        patch.setattr("pipeline.base.files.PATIENCE", 0)
        yield


@pytest.fixture(scope="session", autouse=True)
def remembered_readings(pytestconfig):
    """Many tests extract the same pages, and OCR of the same crops would be most of their time.

    Later runs share the readings too, for as long as nothing changes that makes them.
    """
    makers = Path(ocr.__file__), Path(cells.__file__), ROOT / "requirements.txt"
    folder = pytestconfig.cache.mkdir("readings") / files.digest(*makers)[:16]

    def remembering(crops, *how):
        keys = [f"{c.shape} {how} {hashlib.sha256(c.tobytes()).hexdigest()}" for c in crops]
        new = {key: crop for key, crop in zip(keys, crops, strict=True) if key not in known}
        for key, reading in zip(new, ocr.read_lines([*new.values()], *how), strict=True):
            known[key] = reading
        return [known[key] for key in keys]

    known = diskcache.Cache(folder, sqlite_synchronous=0)
    with known, pytest.MonkeyPatch.context() as patch:
        for reader in (proof, scan, transcript):
            patch.setattr(reader, "read_lines", remembering)
        patch.setattr(ocr, "let_go", lambda: None)  # the next test would load the model again
        yield


@pytest.fixture(scope="session", autouse=True)
def remembered_audit():
    """Likewise for the engine's play of the test cards. Gives the checks as they really are."""
    checks = audit.CHECKS
    known = {name: [*check()] for name, check in checks.items()}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(audit, "CHECKS", {name: points.copy for name, points in known.items()})
        yield checks


@pytest.fixture
def trusted_fonts(monkeypatch):
    """For PDFs whose fonts do not lie, where proving so would be most of a test's time."""
    monkeypatch.setattr(proof.Proof, "vouches_for", lambda proof, shapes: True)


@pytest.fixture
def leave_it_to_a_worker(monkeypatch):
    """Call this, and the test's own process takes no share of the work."""

    def leave():
        monkeypatch.setenv("GOLFCARDS_WORKERS", "2")
        monkeypatch.setattr("pipeline.base.workers._Job.do_here", lambda job: None)

    return leave


@pytest.fixture
def demo(tmp_path):
    """A copy of the demo set that a test may change."""
    return shutil.copytree(DEMO, tmp_path / "demo")


@pytest.fixture
def command(capsys):
    def command(*arguments):
        status = run([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return command
