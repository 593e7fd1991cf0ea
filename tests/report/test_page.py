import pytest

pytestmark = pytest.mark.xdist_group("browser")
PIXEL = """([canvas, x, y]) => {
    const found = document.querySelector(canvas), size = found.width / 64;
    const pen = new OffscreenCanvas(1, 1).getContext("2d");
    pen.drawImage(found, -Math.round(x * size), -Math.round(y * size));
    return [...pen.getImageData(0, 0, 1, 1).data].slice(0, 3);
}"""
BLUE, OUTLINE, RING, WRONG = [30, 147, 255], [0, 255, 213], [255, 106, 43], [240, 24, 44]


def step(page):
    return int(page.input_value("#scrub"))


def fits(page):
    page.set_viewport_size({"width": 340, "height": 700})
    page.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_player(report, maze):
    page = report(maze.root)
    assert page.evaluate(PIXEL, ["#screen", 12, 12]) == BLUE
    page.keyboard.press("ArrowLeft")
    assert step(page) == 0
    page.select_option("#marked", label="arrows_move_one_cell")
    page.click("#next-mark")
    moved = step(page)
    assert "player." in page.inner_text("#changes")
    assert page.locator("#explaining a").all_inner_texts() == ["arrows_move_one_cell"]
    assert page.locator(".rule.applies").get_attribute("id") == "rule-arrows_move_one_cell"
    assert page.evaluate(PIXEL, ["#screen", 12, 12]) != BLUE
    assert page.evaluate(PIXEL, ["#screen", 8, 12]) == OUTLINE
    page.keyboard.press("ArrowRight")
    assert step(page) == moved + 1
    page.keyboard.press("ArrowLeft")
    assert step(page) == moved
    page.select_option("#level", "1")
    assert "level 1" in page.inner_text("#position")
    assert page.inner_text("#outcome") == "wins the level"
    page.fill("#scrub", "39")
    page.keyboard.press("ArrowRight")
    assert page.inner_text("#position").startswith("Step 39 of 39")
    assert fits(page)


def test_space_plays_and_pauses(report, maze):
    page = report(maze.root)
    page.clock.install()
    page.clock.pause_at("2100-01-01")
    page.keyboard.press("Space")
    page.clock.run_for(1100)
    assert (step(page), page.inner_text("#toggle")) == (4, "Pause")
    page.keyboard.press("Space")
    page.clock.run_for(1100)
    assert (step(page), page.inner_text("#toggle")) == (4, "Play")


def test_jumps_and_links(report, maze):
    page = report(maze.root)
    page.click("#rule-walls_block summary")
    assert "def assert_" in page.inner_text("#rule-walls_block figure >> nth=0")
    assert "def walls_block.holds" in page.inner_text("#rule-walls_block figure >> nth=1")
    page.click("text=Show its 8 steps")
    visited = set()
    for _ in range(9):
        assert page.locator("#explaining a").all_inner_texts() == ["walls_block"]
        visited.add(step(page))
        page.click("#next-mark")
    assert len(visited) == 8
    here, other = step(page), page.context.new_page()
    other.goto(report.file.as_uri() + page.get_attribute("#link", "href"))
    assert step(other) == here
    other.click("#explaining a")
    other.click("#rule-walls_block .uses a")
    other.wait_for_selector("#def-ahead[open]")
    assert "structure World where" in other.text_content("#def-World")


def test_light_and_dark_are_both_legible_and_controls_have_names(report, maze):
    page = report(maze.root)
    contrast = """([ink, paper]) => {
        const light = (name) => getComputedStyle(document.body).getPropertyValue(name)
            .match(/\\w\\w/g)
            .map((hex) => ((parseInt(hex, 16) / 255 + 0.055) / 1.055) ** 2.4)
            .reduce((sum, part, n) => sum + part * [0.2126, 0.7152, 0.0722][n], 0.05);
        return light(`--${ink}`) / light(`--${paper}`);
    }"""
    pairs = [(ink, "well") for ink in ("ink", "quiet", "keyword", "string", "number", "title")]
    pairs += [(tone, f"{tone}-wash") for tone in ("good", "open", "bad", "accent")]
    page.emulate_media(color_scheme="dark")
    assert min(page.evaluate(contrast, pair) for pair in pairs) > 4.5
    page.emulate_media(color_scheme="light")
    assert max(page.evaluate(contrast, pair) for pair in pairs) < 1 / 4.5
    roles = ("- button", "- combobox", "- slider", "- img", "- link")
    lines = page.locator("#player").aria_snapshot().split("\n")
    controls = [line for line in lines if line.strip().startswith(roles)]
    assert len(controls) > 3
    assert all('"' in line for line in controls)


def test_tn36(report, repository):
    page = report(repository)
    assert report.file.stat().st_size < 3_000_000
    assert str(repository) not in report.file.read_text("utf-8")
    page.select_option("#recording", label="win.jsonl.gz")
    page.click("#forward")
    x, y = map(int, page.inner_text("#action").removeprefix("click:").split(","))
    assert page.evaluate(PIXEL, ["#screen", x + 0.5 - 48 / 15, y + 0.5]) == RING
    assert page.locator("#level option").count() == 7
    assert fits(page)


def test_a_system_with_no_screen(report, repository):
    page = report(repository / "examples" / "lease")
    page.select_option("#marked", label="tick_only_moves_clock")
    page.click("#next-mark")
    assert page.inner_text("#action") == "Tick()"
    assert page.locator("#state .changed th").all_inner_texts() == ["now"]
    assert not page.is_visible("#screen")


def test_a_model_with_no_recording(report, maze):
    (maze.root / "recordings" / "first-run.jsonl.gz").unlink()
    (maze.root / "recordings").rmdir()
    maze.append("model/__init__.py", "from .world import Cell")
    maze.append("model/__init__.py", "LAYOUTS = [Layout((), (), Cell(3, 1), Cell(1, 1))]")
    maze.write("model/claims.txt", "level 0 is winnable")
    page = report(maze.root)
    assert "There is no recording" in page.inner_text("#status")
    assert page.inner_text("#claims .badge") == "not proved"
    assert page.evaluate(PIXEL, ["#screen", 12, 12]) == BLUE


def test_rules_only_and_a_rule_that_stays_in_python(report, maze):
    maze.replace("model/__init__.py", "from .playing import actions, render, start, step", "")
    maze.replace("model/__init__.py", "__all__", "unused")
    maze.append("model/rules/walls_block.py", 'PYTHON_ONLY = "it is too clever"')
    page = report(maze.root)
    assert "1 in Lean" in page.inner_text(".figures")
    assert "Checked in Python only: it is too clever" in page.text_content("#rule-walls_block")
    assert page.locator(".theorem h3").all_inner_texts() == ["consistent", "guard_hits"]
    assert page.locator(".theorem .badge").all_inner_texts() == ["not proved"] * 2
    assert "the model has no step" in page.inner_text("#trust")


def test_a_model_that_the_compiler_refuses(report, maze):
    line = maze.replace("model/playing.py", "return LOST", "return eval('LOST')")
    page = report(maze.root)
    assert f"model/playing.py:{line}" in page.inner_text("#refusals")
    assert "0 in Lean" in page.inner_text(".figures")
    assert "player: model.world.Cell" in page.text_content("#def-World")
    assert page.is_visible("#screen")


def test_a_violated_rule(report, maze, cli):
    line = maze.replace("model/rules/walls_block.py", "== w.player", "== ahead(w.player, action)")
    first = cli("check", "-C", maze.root, "--json").json["rules"]["walls_block"]["failures"][0]
    page = report(maze.root, status=1)
    assert page.inner_text("#position").endswith(f"line {first['line']}")
    card = page.text_content("#failures")
    assert all(word in card for word in ("Expected", "Recorded", "Difference", f"block.py:{line}"))
    assert page.locator(".rule.violated").get_attribute("id") == "rule-walls_block"
    assert page.inner_text("#status").startswith("Fails.")
    assert fits(page)


def test_a_wrong_pixel(report, maze):
    lines = maze.read_lines()
    lines[5]["data"]["frame"][-1][60][2] = 9
    maze.write_lines(lines)
    page = report(maze.root, status=1)
    assert step(page) == 5
    canvases = [f".panels > :nth-child({n}) canvas" for n in (1, 2, 3)]
    shown = [page.evaluate(PIXEL, [canvas, 2.5, 60.5]) for canvas in canvases]
    assert shown == [[102, 102, 102], BLUE, WRONG]
    page.keyboard.press("ArrowRight")
    assert not page.is_visible("#failures")


def test_text_stays_text(report, folder):
    text = "</script></title><img src=x onerror=alert(1)> {{ 7 * 7 }} <!-- &amp; `<b>`"
    name = "<i onclick=alert(1)>\"'&%.jsonl"
    model = f"{text!r}\nfrom dataclasses import dataclass\n@dataclass(frozen=True)\n"
    folder.write("model/__init__.py", f"{model}class World:\n    note: str\nGAME = {text!r}\n")
    scope = f"def scope_(w, action, nw, ctx):\n    return {text!r} if ctx['k'] else None\n"
    holds = "def assert_(w, action, nw, ctx):\n    return nw.note == w.note\n"
    folder.write("model/rules/same.py", f"{text!r}\n{scope}# \u202e\n{holds}")
    moves = [{"action": "up", "state": {"note": text}}] * 2
    folder.write_lines([{"state": {"note": ""}}, *moves], f"recordings/{name}")
    page = report(folder.root, status=1)
    assert page.locator("img, b, i").count() == 0
    assert page.locator("script").count() == 2
    assert page.inner_text("h1") == text
    assert page.inner_text("#recording option") == name
    for place in ("#play", "#rule-same", "#state", "#changes", "#failures", "#explaining"):
        assert text[:60] in page.text_content(place)
    assert "\u202e" not in page.content()
    page.goto(report.file.as_uri() + page.get_attribute("#link", "href").replace("p=1", "p=2"))
    page.wait_for_selector("#position:has-text('Step 2')")


def test_the_policy_stops_a_script_that_got_in(report, maze):
    page = report(maze.root)
    html = report.file.read_text("utf-8")
    report.file.write_text(html.replace("<main>", "<main><script>window.ran = 1</script>"), "utf-8")
    page.reload()
    assert page.evaluate("window.ran") is None
    assert "Content Security Policy" in report.noise.pop()
