"""Fixtures for the app: a folder, a client without a browser, a server, and a browser."""

import os
import shutil
import subprocess
import sys
import threading
from functools import partial
from types import SimpleNamespace

import pytest
from flask import Flask
from jinja2 import FileSystemBytecodeCache
from support import DEMO_PDF, DEMO_STATS
from werkzeug.routing import Rule

import golfcards
from golfcards._web.app import create_app
from golfcards._web.guard import Guard

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
UNUSED = (
    # Each window would start processes for its own toolbar, which cost more than most tests do.
    "--disable-features=SpareRendererForSitePerProcess,PreloadTopChromeWebUI,InitialWebUI,"
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIReloadButton,RenderDocument,"
    # This flag replaces Playwright's own, which has these.
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,PaintHolding,MediaRouter,"
    "HttpsUpgrades,OptimizationHints,NetworkTimeServiceQuerying,PreconnectToSearch,AimEnabled"
)


@pytest.fixture(scope="session", autouse=True)
def compiled_once(common_folder):
    """Each test has a new app, for which Flask would compile every template and address again."""
    compile_builder, builders = Rule._compile_builder, {}

    def builder(rule, append_unknown):
        if (key := (rule.rule, repr(rule.defaults), append_unknown)) not in builders:
            builders[key] = compile_builder(rule, append_unknown)
        return builders[key]

    compiled = FileSystemBytecodeCache(str(common_folder))
    environment = partial(Flask.jinja_environment, bytecode_cache=compiled)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Flask, "jinja_environment", staticmethod(environment))
        patch.setattr(Rule, "_compile_builder", builder)
        yield


@pytest.fixture(scope="session")
def built_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    (folder / "raw").mkdir()
    for sample in (DEMO_PDF, DEMO_STATS):
        shutil.copy(sample, folder / "raw")
    (folder / "raw/demo.toml").write_text("[build]\nrounds = 20\n")
    golfcards.build(folder / "raw/demo.pdf", folder / "build/demo")
    return folder


@pytest.fixture
def folder(built_once, tmp_path):
    """With the demo in raw/, and built."""
    return shutil.copytree(built_once, tmp_path / "home")


@pytest.fixture
def client(folder):
    """It has the key."""
    app = create_app(folder, guard := Guard(80))
    app.testing = True
    client = app.test_client()
    client.get(f"/?key={guard.key}")
    return client


@pytest.fixture
def served(folder):
    """A server in this process, which is quicker than `launch`. `url` ends with a slash."""
    from werkzeug.serving import make_server

    server = make_server("127.0.0.1", 0, None, threaded=True)
    server.app = create_app(folder, guard := Guard(server.port))
    threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
    yield SimpleNamespace(address=guard.address(), url=f"http://127.0.0.1:{server.port}/")
    server.shutdown()


@pytest.fixture
def launch(folder):
    """Starts the real command, for tests that kill it."""
    started = []

    def launch(port=0):
        line = [sys.executable, "-m", "golfcards", "app", folder, "--no-browser", f"--port={port}"]
        started.append(process := subprocess.Popen(line, stdout=subprocess.PIPE, text=True))
        address = process.stdout.readline().strip()
        url = address.partition("?")[0]
        port = int(url.rstrip("/").rpartition(":")[2])
        return SimpleNamespace(address=address, url=url, port=port, process=process)

    yield launch
    for process in started:
        process.kill()
        process.communicate()


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    if firefox := os.environ.get("GOLFCARDS_FIREFOX"):
        with sync_playwright() as playwright:  # the channel drives a Firefox that is not patched
            yield playwright.firefox.launch(
                channel="moz-firefox",
                executable_path=firefox,
                firefox_user_prefs={"ui.useOverlayScrollbars": 1},  # which take no width
            )
        return
    program = os.environ.get("GOLFCARDS_CHROMIUM") or next(
        filter(None, map(shutil.which, BROWSERS)), None
    )
    if not program:
        pytest.skip("Chromium is not on the PATH, nor named in GOLFCARDS_CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=[*OFFLINE, UNUSED])


@pytest.fixture
def window(browser):
    """A browser's context. A script's error, or a breach of the content policy, fails the test."""
    faults = []
    context = browser.new_context(viewport={"width": 1280, "height": 900})
    context.set_default_timeout(60_000)
    context.on("weberror", lambda fault: faults.append(str(fault.error)))
    context.on("console", lambda m: "Content Security Policy" in m.text and faults.append(m.text))
    yield context
    context.close()
    assert faults == []


@pytest.fixture
def page(window, served):
    """A tab that is open at the shelf."""
    page = window.new_page()
    page.goto(served.address)
    return page
