"""Layers, contact sheets and frames as data, from `show` and from Python."""

import io

import jsonschema
import pytest
from PIL import Image

from extract import Click, ExtractError, Screen, Sprite
from extract._api import read_runs
from extract._recordings import limits
from extract._recordings.folders import load_record

GROUND = Screen.blank(64, 64, 5)


def block_at(x):
    return GROUND.fill(x, 20, 5, 5, 9)


@pytest.fixture
def run(folder, arc_line):
    frames = [
        [block_at(10)],
        [block_at(11), block_at(11), block_at(13), block_at(15)],
        [block_at(15).fill(1, 1, 1, 1, 8).fill(60, 60, 1, 1, 4)],
    ]
    lines = [
        arc_line(action, at=(1, 1), frame=[layer.rows() for layer in layers])
        for action, layers in zip((0, 4, 6), frames, strict=True)
    ]
    return folder.write_lines([*lines, arc_line(1, level=1, frame=[GROUND.rows()])], "run.jsonl")


def test_a_difference_is_cropped_and_told(run, cli):
    assert (
        "a 5×5 of colour 9 at (10, 20) moved 5 right" in cli("show", run, "--step", 1, "--diff").out
    )
    lines = cli("show", run, "--step", 2, "--diff").out.splitlines()
    assert len(lines) < 20
    assert [line.strip() for line in lines if " x " in line] == ["x 0-3, y 0-3", "x 58-62, y 58-62"]
    assert len(cli("show", run, "--step", 2, "--diff", "--whole").out.splitlines()) > 128


def test_a_winning_step_has_the_level_that_it_won(run, cli):
    assert "level 0, after up, won" in cli("show", run, "--step", 3).out


@pytest.mark.parametrize("option", ["--diff", "--layers"])
def test_nothing_is_told_to_move_into_the_next_level(option, run, cli):
    text = cli("show", run, "--step", 3, option).out
    assert ("level 1 begins" in text, "moved" in text) == (True, False)
    assert "begins" not in cli("show", run, "--step", 3, "--against", 1).out


@pytest.mark.parametrize(("action", "levels"), [(1, (0, 1)), (0, (1, 0))])
def test_another_level_is_one_change_in_every_form(action, levels, folder, arc_line, cli):
    lines = [
        arc_line(taken, level=level, frame=[block_at(x).rows()])
        for taken, level, x in zip((0, action), levels, (10, 30), strict=True)
    ]
    run, wanted = folder.write_lines(lines, "run.jsonl"), f"level {levels[1]} begins"
    assert wanted in cli("show", run, "--step", 1, "--diff").out
    (frame,) = cli("show", run, "--step", 1, "--diff", "--json").json["frames"]
    assert [(one["text"], one["after"]["width"]) for one in frame["changes"]] == [(wanted, 64)]
    assert read_runs(run)[0][1].changes == [wanted]


def test_layers_are_named_drawn_and_told(run, cli):
    assert "1 frame is animated, with up to 4 layers" in cli("show", run).out
    assert "4 layers (see --layers)" in cli("show", run, "--step", 1).out
    text = cli("show", run, "--step", 1, "--layers").out
    assert "layers 0-1  a 5×5 of colour 9 at (10, 20) moved 1 right" in text
    row = next(line for line in text.splitlines() if line.startswith(" 20"))
    assert [part.index("9") for part in row.split()[1:]] == [2, 3, 5, 7]
    text = cli("show", run, "--step", 1, "--layer", 2, "--diff").out
    assert "from line 2, layer 1\n  a 5×5 of colour 9 at (11, 20) moved 2 right" in text


def test_a_stretch_is_told_line_by_line(run, cli):
    lines = cli("show", run, "--line", "2-", "--diff").out.splitlines()
    assert lines[0] == "line 2, after right  a 5×5 of colour 9 at (10, 20) moved 5 right"
    assert lines[2:] == ["line 4, after up  level 1 begins"]


def test_a_contact_sheet_says_what_it_leaves_out(run, folder, cli, arc_line, tmp_path):
    assert cli("show", run, "--sheet", "--png", tmp_path / "a.png").status == 0
    with Image.open(tmp_path / "a.png") as image:
        assert (3 * 25 * 3 * 3, (30, 147, 255)) in image.getcolors(9999)
    long = folder.write_lines([arc_line(min(n, 1), n % 16) for n in range(200)], "long.jsonl")
    text = cli("show", long, "--sheet").out
    assert all(part in text for part in ("1: reset", "200: up", "12 of 200 screens"))
    assert "120 of 200" in cli("show", long, "--sheet", "--png", tmp_path / "a.png").out


def test_frames_are_given_as_json(run, cli, schema):
    printed = cli("show", run, "--step", "0-2", "--layers", "--diff", "--json").json
    jsonschema.validate(printed, schema("frames"))
    first, second, third = printed["frames"]
    assert (first["action"], first["changes"], third["action"]) == ("reset", None, "click:1,1")
    assert (second["screen"], second["layers"][2]) == (block_at(15).rows(), block_at(13).rows())
    (change,) = second["changes"]
    assert (change["kind"], change["before"]["x"], change["after"]["x"]) == ("moved", 10, 15)


def test_a_log_is_shown_with_its_projects_fields(folder, cli):
    folder.write("model/__init__.py", 'LOG_FIELDS = {"state": "now", "action": "did"}')
    folder.write_lines([{"did": "go", "now": {"n": n}} for n in (1, 2)], "recordings/log.jsonl")
    (frame,) = cli("show", "-C", folder.root, "--step", 1, "--json").json["frames"]
    assert (frame["action"], frame["logged"], frame["screen"]) == ("go", {"n": 2}, None)
    assert "state['n']: 1 to 2" in cli("show", "-C", folder.root, "--sheet").out


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--step 1 --layer 4", "the layers are 0 to 3"),
        ("--step one", "is no number"),
        ("--step 9-12", "the steps are 0 to 3"),
        ("--sheet --layers", "for one frame"),
        ("--layers", "say which frame"),
        ("--step 1 --json --png a.png", "--png or --json"),
        ("--game other", "choose among test-1"),
    ],
)
def test_bad_usage_is_explained(options, cause, run, cli):
    result = cli("show", run, *options.split())
    assert (result.status, cause in result.err) == (2, True)


@pytest.mark.parametrize(
    ("layer", "cause"),
    [
        ([[1, 1]], "layer 0 is 2 by 1 pixels"),
        ([[1, 16]] * 2, "in layer 0: pixel"),
        (7, "in layer 0"),
    ],
)
def test_a_bad_layer_is_refused_only_where_it_is_read(layer, cause, folder, arc_line):
    path = folder.write_lines([arc_line(0), arc_line(1, frame=[layer, [[1, 1]] * 2])], "a.jsonl")
    assert [frame.layers for frame in load_record([path]).frames] == [(), ()]
    with pytest.raises(ExtractError, match=f"a.jsonl:2: {cause}"):
        load_record([path], with_layers=True)


def test_only_distinct_layers_count_towards_the_limit(run, monkeypatch):
    monkeypatch.setattr(limits, "LAYER_PIXELS", 2 * 64 * 64)
    layers = list(load_record([run], with_layers=True).frames)[1].layers
    assert layers == (block_at(11), block_at(11), block_at(13))
    assert layers[0] is layers[1]
    monkeypatch.setattr(limits, "LAYER_PIXELS", 64 * 64)
    with pytest.raises(ExtractError, match="layers so far have more than 4,096 pixels"):
        load_record([run], with_layers=True)


def test_a_program_reads_runs(run, folder):
    with run.open("a") as file:
        file.write('{"data": {"fra')
    with pytest.warns(UserWarning, match="cut short"):
        (read,) = read_runs(folder.root)
    assert (read.game, read.path, len(read)) == ("test-1", run, 4)
    assert (read[1].screen, len(read[1].layers), read[2].action) == (block_at(15), 3, Click(1, 1))
    assert read[1:][0].changes == ["a 5×5 of colour 9 at (10, 20) moved 5 right"]
    assert read[3].changes == ["level 1 begins"]
    with pytest.raises(ExtractError, match="no such file"):
        read_runs(folder.root / "absent")


def test_a_notebook_draws_screens_sprites_and_runs(run):
    def image(value):
        return Image.open(io.BytesIO(value._repr_png_())).convert("RGBA")

    (read,) = read_runs(run)
    assert image(read[0]).getpixel((10 * 6, 20 * 6)) == (30, 147, 255, 255)
    assert image(read).width > 3 * 64 * 3
    assert [image(Sprite.parse("9.")).getpixel((x, 0))[3] for x in (0, 16)] == [255, 0]
    assert Screen.blank(0, 0, 0)._repr_png_() is None
