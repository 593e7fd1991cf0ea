"""The page that `extract verify` makes, with none of the model's Python."""

import pytest

from extract._certificates import recheck
from tests.certificates.forgery import SAMPLES

pytestmark = pytest.mark.xdist_group("browser")


@pytest.fixture
def fresh_page(cli, browser, tmp_path, monkeypatch):
    def axioms(_, generated):
        return {theorem.name: ("propext",) for theorem in generated.theorems}

    monkeypatch.setattr(recheck.Recheck, "axioms", axioms)
    noise, context = [], browser.new_context(offline=True)

    def run(name):
        assert cli("verify", SAMPLES / name, "--write-fresh", tmp_path / "fresh").status == 0
        page = context.new_page()
        page.on("console", lambda message: noise.append(message.text))
        page.on("pageerror", lambda error: noise.append(str(error)))
        page.goto((tmp_path / "fresh" / "report.html").as_uri())
        page.click("#forward")
        return page

    yield run
    context.close()
    assert noise == []


def test_it_replays_screens(fresh_page):
    page = fresh_page("0.1.0-maze.zip")
    assert "8 theorems" in page.inner_text("#status")
    assert page.is_visible("#screen")
    assert page.inner_text("#explaining").startswith("walls_block A step into a wall")
    assert "27 hits" in page.inner_text("#rule-arrows_move_one_cell")


def test_it_replays_a_log(fresh_page):
    page = fresh_page("0.1.0-till-3.11.zip")
    assert "Sell" in page.inner_text("#action")
    assert "Mode.OPEN" in page.inner_text("#state")
    assert page.inner_text("#changes").split()[3:6] == ["total", "0.0", "0.9999999999999999"]
