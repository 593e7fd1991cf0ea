"""Opening a page in headless Chromium. A console message or a request fails the test."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]


@pytest.fixture(scope="module")
def browser():
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    path = next(found, None)
    assert path, "these tests need Chromium on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def report(cli, browser, tmp_path):
    """Write a project's page, and open it."""
    file, noise, context = tmp_path / "report.html", [], browser.new_context(offline=True)
    context.set_default_timeout(60_000)

    def run(root, *paths, status=0):
        result = cli("report", "-C", root, *paths, "-o", file)
        assert result.status == status, result.err
        page = context.new_page()
        page.on("console", lambda message: noise.append(message.text))
        page.on("pageerror", lambda error: noise.append(str(error)))
        page.on("request", lambda r: r.url.startswith(file.as_uri()) or noise.append(r.url))
        page.goto(file.as_uri())
        return page

    run.file, run.noise = file, noise
    yield run
    context.close()
    assert noise == []
