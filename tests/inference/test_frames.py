"""A model with no reader and no rule; `restart`, `animate` and `render_end`; in Python."""

import pytest

MODEL, LOG = "model/__init__.py", "recordings/a.jsonl"


def test_the_pixels_are_the_check(slide, check):
    found = check(slide).json
    assert (found["ok"], found["warnings"], found["rules"]) == (True, [], {})
    counts = [found["pixels"][key] for key in ("screens", "layers", "endings", "not_covered")]
    assert counts == [9, 10, 2, 0]
    assert (found["replay"]["attempts"], found["replay"]["steps"]) == (4, 7)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("w.x += 3", "w.x += 2", (3, "pixels", None)),
        ("w.x += 1", "w.x += 2", (3, "layers", 0)),
        ("range(2)", "range(1)", (3, "layers", None)),
        ("5 if action", "4 if action", (4, "pixels", None)),
        ("def restart", "def unused", (5, "pixels", None)),
        ("yield render(layout, w)", "yield 1 // 0", (3, "exception", None)),
    ],
)
def test_each_part_can_fail(slide, check, old, new, expected):
    slide.replace(MODEL, old, new)
    result = check(slide)
    failure = result.json["pixels"]["failures"][0]
    assert (result.status, failure["line"], failure["kind"], failure["layer"]) == (1, *expected)


def test_what_is_not_drawn_is_counted(slide, check):
    slide.replace(MODEL, "def animate", "def unused")
    slide.replace(MODEL, "def render_end", "def unused_too")
    pixels = check(slide).json["pixels"]
    assert (pixels["layers"], pixels["layers_not_covered"], pixels["not_covered"]) == (None, 10, 2)


def test_what_the_record_never_calls_is_named(slide, check):
    slide.write_lines(slide.read_lines(LOG)[:2], LOG)
    named = [warning.split()[0] for warning in check(slide).json["warnings"]]
    assert named == ["animate", "render_end", "restart"]


def test_the_page_credits_only_what_the_model_has(slide, cli, tmp_path):
    slide.replace(MODEL, "def animate", "def unused")
    page = tmp_path / "page.html"
    assert cli("report", "-C", slide.root, "-o", page).status == 0
    said = [f"{name}</code> predicts" in page.read_text() for name in ("animate", "render_end")]
    assert said == [False, True]


def test_layers_that_a_harness_does_not_keep_are_unknown(slide, flat, check):
    found = check(slide, flat).json
    assert (found["ok"], found["pixels"]["screens"], found["pixels"]["layers"]) == (True, 9, 0)
    assert ["layers of 7 steps are not compared" in one for one in found["warnings"]] == [True]
    slide.replace(MODEL, "from extract import", "from extract import choose,")
    slide.replace(MODEL, "3 - w.colour", "choose([7, 1, 2])")
    assert check(slide, flat).status == 0
    slide.replace(MODEL, "w.x += 3", "w.x += 2")
    assert check(slide, flat).status == 1


def test_with_no_reader_rules_get_the_worlds_that_are_drawn(slide, check):
    slide.write(
        "model/rules/stays.py",
        """
        def scope_(w, action, nw, ctx): return None
        def assert_(w, action, nw, ctx): return nw.colour == w.colour
        """,
    )
    assert [one["line"] for one in check(slide).json["rules"]["stays"]["failures"]] == [2, 8]


def test_a_record_that_is_never_replayed_is_no_evidence(slide, check):
    slide.write_lines(slide.read_lines(LOG)[1:7], LOG)
    result = check(slide)
    assert result.status == 2 and "nothing is checked" in result.err


def test_a_function_that_only_shares_a_new_name_is_left_alone(maze, check):
    maze.append(MODEL, "def restart(): ...")
    found = check(maze).json
    assert (
        found["ok"] and "restart must take 2 arguments, so it is not used" in found["warnings"][0]
    )


def test_chance_is_told_from_the_pixels(slide, check):
    slide.replace(MODEL, "from extract import", "from extract import choose,")
    slide.replace(MODEL, "3 - w.colour", "choose([7, 1, 2])")
    assert check(slide).json["inference"]["choices"] == 1
    slide.replace(MODEL, "[7, 1, 2]", "[7, 1]")
    failure = check(slide).json["pixels"]["failures"][0]
    assert failure["line"] == 2 and "no run explains" in failure["cause"]
