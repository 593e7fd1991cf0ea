import io

import jsonschema
import pytest
from PIL import Image
from rich.console import Console

from extract import Screen
from extract._terminal.pictures import Panel, print_panels


@pytest.fixture
def run(folder, arc_line):
    changed = arc_line(6, at=(1, 0), frame=[[[9, 8], [9, 9]]])
    lines = [arc_line(0, 9), {"tokens": 1}, changed, arc_line(1, 2, level=1, state="WIN")]
    return folder.write_lines(lines, "run.jsonl")


def test_the_summary_needs_no_model(run, cli, schema):
    printed = cli("show", run, "--json").json
    jsonschema.validate(printed, schema("show"))
    (found,) = printed["recordings"]
    assert (found["games"], found["actions"]) == (["test-1"], {"click": 1, "up": 1})
    assert found["levels"] == {
        "0": {"first_line": 1, "attempts": 1, "moves": 2, "won": 1, "lost": 0}
    }
    assert "2 transitions: click (1), up (1)" in cli("show", run).out


def test_a_difference_is_drawn_by_line_or_by_step(run, cli):
    text = cli("show", run, "--line", 3, "--diff").out
    assert "after click:1,0" in text
    assert "1 pixel differs from line 1" in text
    assert text.splitlines()[-2].split() == ["0", "99", "98", ".#"]
    assert cli("show", run, "--step", 1, "--against", 1).out == text


def test_a_png_has_the_games_colours(run, cli, tmp_path):
    assert cli("show", run, "--line", 3, "--png", tmp_path / "a.png").status == 0
    with Image.open(tmp_path / "a.png") as image:
        assert [image.getpixel((x, 0)) for x in (0, 15)] == [(30, 147, 255), (249, 60, 49)]
    assert cli("show", run, "--line", 3, "--diff", "--png", tmp_path / "a.png").status == 0
    with Image.open(tmp_path / "a.png") as image:
        assert (64, (255, 32, 32)) in image.getcolors(9999)


def test_a_colour_terminal_gets_two_pixels_a_character():
    console = Console(file=io.StringIO(), color_system="truecolor", no_color=False, width=80)
    print_panels(console, [Panel("screen", Screen.parse("9 8 0"))])
    assert "\x1b[38;2;30;147;255;48;2;249;60;49m▀" in console.file.getvalue()
    assert console.file.getvalue().count("▀") == 2


def test_a_log_shows_its_states(folder, cli):
    lines = [{"state": {"n": 1, "m": 0}}, {"action": "grow", "state": {"n": 2, "m": 0}}]
    log = folder.write_lines(lines, "log.jsonl")
    assert '"n": 2' in cli("show", log, "--step", 1).out
    assert cli("show", log, "--step", 1, "--diff").out.split()[-3:] == ["state['n']", "1", "2"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--line 2", "the nearest that does is line 1"),
        ("--step 3", "the steps are 0 to 2"),
        ("--step 0 --diff", "none comes before it"),
        ("--diff", "say which frame"),
        ("--step 1 --line 1", "not both"),
        ("--step 1 --png run.jsonl", "must end in .png"),
        ("--step 1 --png absent/a.png", "cannot write"),
    ],
)
def test_bad_usage_is_explained(options, cause, run, cli, monkeypatch):
    monkeypatch.chdir(run.parent)
    result = cli("show", run, *options.split())
    assert result.status == 2
    assert cause in result.err
