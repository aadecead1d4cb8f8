import shutil
from types import SimpleNamespace

import pytest
from hypothesis import settings
from support import DEMO

from golfcards._cli import run

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")


@pytest.fixture(scope="session", autouse=True)
def private_environment(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GOLFCARDS_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("GOLFCARDS_DEBUG", "1")
        patch.delenv("GOLFCARDS_PASSWORD", raising=False)
        yield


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
